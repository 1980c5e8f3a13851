"""A real PostgreSQL server."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from tests.support.programs import free_port, require, serving, wait_until

PASSWORD = uuid4().hex


@contextmanager
def postgres():
    """Yields the URL of its one database."""
    programs, port = _programs(), free_port()
    # It refuses to run as root, and another user cannot enter pytest's folders.
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    with TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        for path in (folder, Path(folder, "password")) if user else ():
            shutil.chown(path, **user)
        create = "--pgdata data --username artsdata --pwfile password --auth scram-sha-256 --encoding UTF8 --no-sync"
        subprocess.run([programs / "initdb", *create.split()], cwd=folder, check=True, capture_output=True, **user)
        serve = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with serving(serve, port, cwd=folder, **user) as server:
            ask = [programs / "pg_isready", "--quiet", "--host=127.0.0.1", f"--port={port}"]
            wait_until(lambda: subprocess.run(ask).returncode == 0)
            try:
                yield f"postgresql://artsdata:{PASSWORD}@127.0.0.1:{port}/postgres"
            finally:
                # On SIGTERM it would wait for every client to leave.
                server.send_signal(signal.SIGINT)
                server.wait()


def _programs():
    """Debian keeps them off PATH."""
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(shutil.which("initdb") or debian or require("initdb")).resolve().parent
