"""One lasting code server for the daemon, as `dagster dev` has.

The server that Dagster's daemon starts for itself is replaced every minute, and with it all that was preloaded.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import yaml

MODULE = "artsdata_assets.definitions"
LOCATION = "artsdata"
"""As workspace.yaml names it."""
SOCKET = "socket"
LOADING_SECONDS = 180
PAUSE_SECONDS = 5


def start_code_server() -> Path:
    """Starts a server that lasts as long as this process, and returns a workspace file that points to it."""
    folder = Path(tempfile.mkdtemp(prefix="artsdata-"))
    workspace = folder / "workspace.yaml"
    location = {"grpc_server": {"socket": str(folder / SOCKET), "location_name": LOCATION}}
    workspace.write_text(yaml.safe_dump({"load_from": [location]}), "utf-8")
    subprocess.Popen([sys.executable, "-m", __name__, folder, str(os.getpid())])
    # A daemon that finds no server looks again only after a minute.
    deadline = time.monotonic() + LOADING_SECONDS
    while not (folder / SOCKET).exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    return workspace


def _keep_serving(folder: Path, parent: int) -> None:
    """Starts the server again whenever it dies. Once the parent has ended, the server finishes its runs and stops."""
    command = [sys.executable, "-m", "dagster", "api", "grpc", "--socket", str(folder / SOCKET)]
    command += ["--module-name", MODULE, "--empty-working-directory", "--location-name", LOCATION]
    command += ["--inject-env-vars-from-instance", "--log-level", "warning"]
    while os.getppid() == parent:
        with subprocess.Popen(command) as server:
            try:
                while server.poll() is None and os.getppid() == parent:
                    time.sleep(1)
            finally:
                server.terminate()
        if os.getppid() == parent:
            time.sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _keep_serving(Path(sys.argv[1]), int(sys.argv[2]))
    shutil.rmtree(sys.argv[1], ignore_errors=True)
