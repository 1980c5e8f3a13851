"""A real MongoDB server."""

from contextlib import contextmanager

from tests.support.programs import free_port, require, serving


@contextmanager
def mongod(folder, port=None):
    """Yields the server's URI, to which a database's name can be added."""
    port = port or free_port()
    command = [require("mongod"), "--dbpath", folder, "--bind_ip", "127.0.0.1", "--port", port, "--nounixsocket"]
    with serving([*command, "--setParameter", "diagnosticDataCollectionEnabled=false"], port):
        yield f"mongodb://127.0.0.1:{port}/"
