"""`custom-sparql`: a steward's own SPARQL Update, run last on each page, with no reach beyond that page."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.model.entities import innermost_first, spelled
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.origins import Origin
from artsdata_assets.repairs.stand_in_ids import StandInIds
from artsdata_assets.repairs.triples import PageTriples, Rebuilder
from artsdata_assets.repairs.update_process import UpdateFailed, UpdateProcess
from artsdata_assets.repairs.values import read_text
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import is_web_url
from artsdata_assets.sources.settings.repairs import checked_update
from artsdata_assets.vocabulary import RANGES

MAX_UPDATE_BYTES = 1_000_000

UPDATED = IssueKind(
    "custom-sparql",
    "repair",
    "The source’s own SPARQL update changed this page’s data.",
    "La mise à jour SPARQL propre à cette source a modifié les données de cette page.",
)

_DATES = frozenset(name for name, types in RANGES.items() if types and set(types) <= {"Date", "DateTime", "Time"})


@dataclass(frozen=True)
class CustomUpdate:
    text: str
    """As `checked_update` returned it."""

    @cached_property
    def _process(self) -> UpdateProcess:
        return UpdateProcess(self.text)

    def apply(self, entities: list[Entity], url: str) -> tuple[list[Entity], list[Issue]]:
        page, stand_ins = PageTriples(entities, url), StandInIds(self.text, url)
        try:
            updated = self._process.run(list(stand_ins.given_to([*page.quads, *page.hints])))
        except UpdateFailed as error:
            message = f"The custom-sparql update failed on {url}: {error}. Correct the update, or remove the key."
            raise ArtsdataError(Category.CUSTOM_SPARQL, message) from None
        after = stand_ins.taken_from(updated) - page.hints
        removed, added = page.quads.keys() - after, after - page.quads.keys()
        if not removed and not added:
            return entities, []
        names = sorted({quad.predicate.value.rpartition("/")[2].rpartition("#")[2] for quad in removed | added})
        issues = [UPDATED.at(url, ", ".join(names), f"−{len(removed)}, +{len(added)}")]
        reader = entities[0].origin.reader if entities else ""
        entities = Rebuilder(page, after, UPDATED, Origin("derived", (url,), reader)).entities()
        for entity in list(innermost_first(entities)):
            issues += _retype_dates(entity, url)
        return entities, issues


def load_custom_update(source: Source) -> CustomUpdate | None:
    text = source.custom_sparql
    if text is None:
        return None
    if is_web_url(text):
        text = _downloaded(text)
    try:
        return CustomUpdate(checked_update(text, source.site or ""))
    except ValueError as error:
        raise ArtsdataError(Category.CUSTOM_SPARQL, f"Correct custom-sparql: {error}") from None


def _downloaded(url: str) -> str:
    from artsdata_assets.fetch import FetchError, download

    try:
        reply = download(url, max_bytes=MAX_UPDATE_BYTES)
    except FetchError as error:
        message = f"The custom-sparql update could not be downloaded: {error}"
        raise ArtsdataError(Category.CUSTOM_SPARQL, message, http_status=error.http_status) from None
    return reply.text


def _retype_dates(entity: Entity, url: str) -> list[Issue]:
    """Gives dates XML Schema's types again, since updates write them as strings or as schema:Date."""
    issues = []
    for name in sorted(_DATES & entity.properties.keys()):
        dates: dict[Text, None] = {}
        for stated in entity.properties.pop(name):
            text = spelled(stated)
            value, kinds = read_text(name, text, "", url)
            result = spelled(value) if value else ""
            issues += [kind.at(url, text, result, entity=entity.key, property=name) for kind in kinds]
            if isinstance(value, Text):
                dates[replace(value, origin=stated.origin.after(*kinds, raw=text) if kinds else stated.origin)] = None
        if dates:
            entity.properties[name] = [*dates]
    return issues
