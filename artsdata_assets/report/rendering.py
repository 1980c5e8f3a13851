"""The report as a JSON file, and as one HTML page that needs no other file and no script."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

import msgspec

from artsdata_assets.report.change_summary import summarize
from artsdata_assets.report.model import Occurrence, Report
from artsdata_assets.report.score import ITEMS
from artsdata_assets.sources.settings.validation import Language

if TYPE_CHECKING:
    from jinja2 import Environment

# The file stays light enough to send by email, but names every page. The JSON has everything.
LIMITS = {
    "improvements": 6,
    "causes": 60,
    "examples": 10,
    "changes": 100,
    "next_events": 15,
    "snippets": 50,
    "events": 2500,
}
EXPLAINED_IN_ENGLISH = ("crawl-listing-failed",)
"""Their value is our English, not the site's text. A page in another language tells the cause with the lost pages."""


def render_json(report: Report) -> bytes:
    return msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n"


def render_html(report: Report, language: Language = "en") -> str:
    from artsdata_assets.report.wording import Wording

    return _environment().get_template("report.html").render(report=report, say=Wording(language), language=language)


def compile_templates() -> None:
    """Does now what the first report of this process, and of any forked from it, would have to do."""
    for name in _environment().list_templates():
        _environment().get_template(name)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from artsdata_assets.report.compiled_templates import CompiledTemplates

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"ITEMS": ITEMS, "LIMITS": LIMITS, "EXPLAINED_IN_ENGLISH": EXPLAINED_IN_ENGLISH}
    environment.filters |= {"path": _path, "pages_named": _pages_named, "summary": summarize}
    environment.tests["web_url"] = _is_web_url
    return environment


def _pages_named(occurrences: Iterable[Occurrence]) -> list[str]:
    return sorted({occurrence.page for occurrence in occurrences if occurrence.page})


def _is_web_url(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def _path(url: str, site: str | None) -> str:
    """Shortens a URL for display: to its path, if it is on the site."""
    return unquote(url.removeprefix(site) if site and url.startswith(f"{site}/") else url.partition("://")[2])
