"""A spreadsheet of sites: what each row would do, and then doing it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct

from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.errors import SettingsError
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.onboarding.drafts import Drafts
from artsdata_assets.onboarding.sites import plan_site
from artsdata_assets.sources.adding import SourceAdder
from artsdata_assets.sources.spreadsheets.reading import Row, read_sheet

MAX_ROWS = 10_000
MAX_TITLE_LENGTH = 200
SAFE_KEYS = frozenset(
    {"artifact", "group", "timezone", "schedule", "schedule-timezone", "disabled", "report-language", "max-pages"}
    | {"entity-identifier", "urls-are-entities", "is-paginated", "offset", "next-page", "delay"}
)
"""The others can name a file, a host or a variable of the server, and so are the administrator's to set."""
NO_URL = Sentence("This row has no web address.", "Cette ligne n’a pas d’adresse Web.")
WRONG_CELL = Sentence(
    "A cell of this row cannot be used. Correct or empty it, and add the list again.",
    "Une cellule de cette ligne est inutilisable. Corrigez-la ou videz-la, puis ajoutez de nouveau la liste.",
)


class ListedSite(Struct, omit_defaults=True):
    row: int
    url: str
    title: str
    keys: dict[str, Any] = {}
    name: str = ""
    """Of the source that it has or gets."""
    is_new: bool = False
    problem: Sentence | None = None
    detail: str = ""


class SiteList(Struct):
    sites: list[ListedSite]
    """The rows with a problem come first."""
    ignored_columns: list[str]
    sheet: str = ""
    """The one that was read, if others have URLs too."""
    is_saved: bool = False

    @property
    def new(self) -> list[ListedSite]:
        return [site for site in self.sites if site.is_new]

    @property
    def refused(self) -> list[ListedSite]:
        return [site for site in self.sites if site.problem]


LISTS = Drafts("site_list", SiteList)


def review_list(name: str, data: bytes) -> SiteList:
    """Returns what adding a CSV file or a workbook would do. Nothing is written."""
    sheet = read_sheet(Path(name), data)
    if len(sheet.rows) > MAX_ROWS:
        raise Refusal(f"A list may have up to {MAX_ROWS:,} rows.", f"Une liste peut compter jusqu’à {MAX_ROWS} lignes.")
    ignored = [*sheet.columns.ignored, *(key for key in sheet.columns.keys if key not in SAFE_KEYS)]
    return SiteList(_planned(map(_listed, sheet.rows), write=False), ignored, sheet.name if sheet.others else "")


def save_list(listed: SiteList) -> None:
    """Makes a source of each new site, and notes in the list what became of it. The daemon then crawls them."""
    if not listed.is_saved:
        listed.sites, listed.is_saved = _planned(sorted(listed.sites, key=lambda site: site.row), write=True), True


def _listed(row: Row) -> ListedSite:
    site = ListedSite(row.number, row.url, row.title[:MAX_TITLE_LENGTH])
    try:
        site.keys = row.settings(only=SAFE_KEYS)
    except SettingsError as error:
        site.problem, site.detail = (WRONG_CELL, str(error)) if row.url else (NO_URL, "")
    return site


def _planned(sites: Iterable[ListedSite], *, write: bool) -> list[ListedSite]:
    """Notes each site's source or problem, and returns them with the problems first. `write` saves the new ones."""
    adder, sites = SourceAdder(), list(sites)
    for site in (site for site in sites if not site.problem):
        site.is_new = False
        try:
            plan = plan_site(adder, site.url, site.keys)
        except Refusal as refusal:
            site.problem = Sentence(refusal.en, refusal.fr)
        except SettingsError as error:
            site.problem, site.detail = WRONG_CELL, " ".join(str(error).split())
        else:
            site.name, site.is_new = plan.name, plan.source is not None
            if write:
                plan.write([site.title])
    return sorted(sites, key=lambda site: (not site.problem, not site.is_new, site.row))
