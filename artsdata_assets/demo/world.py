"""Three sample sites and a stand-in Databus on loopback, and the source files that point at them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import yaml

from artsdata_assets import environment
from artsdata_assets.demo.databus import StandInDatabus
from artsdata_assets.demo.server import LoopbackServer
from artsdata_assets.errors import SettingsError
from artsdata_assets.files import write_atomically

SITES = Path(__file__).parent / "sites"
# The same ports each time give the same ids, and so an unchanged version.
SITE_PORTS = {"theatre": 38461, "tickets": 38462, "hall": 38463}
DATABUS_PORT = 38460
HEADER = "# `artsdata demo` and `artsdata dev` serve this site and rewrite this file. Delete it when you are done.\n"
Server = TypeVar("Server", bound=LoopbackServer)


def source_file(site: str) -> Path:
    return environment.sources_folder() / f"demo-{site}.yml"


def installed_sites() -> list[str]:
    return [site for site in SITE_PORTS if source_file(site).is_file() and _is_ours(source_file(site))]


@contextmanager
def serving(sites: list[str]) -> Iterator[list[Path]]:
    """Serves these sites and the Databus, writes their source files, and yields the paths."""
    with ExitStack() as stack:
        folder = environment.home() / "demo-versions"
        databus = stack.enter_context(_on_free_port(lambda port: StandInDatabus(folder, port=port), DATABUS_PORT))
        for site in sites:
            server = stack.enter_context(_on_free_port(lambda port: LoopbackServer(port=port), SITE_PORTS[site]))
            server.routes |= _pages(site)
            _write_source(site, {"page-url": server.url(), "disabled": True, "use-defaults": False} | databus.keys())
        yield [source_file(site) for site in sites]


def _on_free_port(start: Callable[[int], Server], preferred: int) -> Server:
    try:
        return start(preferred)
    except OSError:
        return start(0)


def _pages(site: str) -> dict[str, str]:
    """Returns a site's pages by path. The season is always next year's, so that its events are upcoming."""
    year = str(datetime.now(UTC).year + 1)
    files = {file.relative_to(SITES / site).with_suffix("").as_posix(): file for file in (SITES / site).rglob("*.html")}
    return {
        f"/{path.removesuffix('index')}": file.read_text("utf-8").replace("YEAR", year) for path, file in files.items()
    }


def _write_source(site: str, urls: dict[str, object]) -> None:
    path = source_file(site)
    if path.exists() and not _is_ours(path):
        raise SettingsError(f"{path} is not the demo's own file, and the demo needs that name. Rename it.")
    keys = yaml.safe_load((SITES / f"{site}.yml").read_bytes())
    write_atomically(path, (HEADER + yaml.safe_dump(urls | keys, allow_unicode=True, sort_keys=False)).encode())


def _is_ours(path: Path) -> bool:
    return path.read_bytes().startswith(HEADER.strip().encode())
