"""An event with no image or description takes them from the tags of a page that is about it alone."""

from collections import defaultdict
from collections.abc import Sequence

from artsdata_assets.compare.text import fold
from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.filling.supplied import Values
from artsdata_assets.graph.labels import described
from artsdata_assets.model.graph import Entity, Node, RepairedPage, Text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import PageContext
from artsdata_assets.model.origins import PAGE_TAGS, Origin
from artsdata_assets.repairs import repair_values

FROM_TAGS = IssueKind(
    "page-tag-used",
    "note",
    "The event's markup gives no value here, so it was taken from the tags of its page.",
    "Le balisage de l'événement ne donne aucune valeur ici : elle a été tirée des métadonnées de sa page.",
)

TAGS = {
    "description": ("og:description", "twitter:description", "description"),
    "image": ("og:image", "twitter:image"),
}
MAX_USES = 2
"""A tag on more pages than its show's and the home page is the site's logo or slogan."""


def fill_from_tags(assembly: Assembly, pages: Sequence[RepairedPage]) -> list[Issue]:
    graph, issues = assembly.graph, []
    wanting = [graph[key] for key, own in assembly.sole_pages.items() if own and TAGS.keys() - graph[key].properties]
    generic = _generic_tags(assembly, pages) if wanting else set()
    offered: dict[tuple[str, str], Values] = {}
    for event in wanting:
        for name in sorted(TAGS.keys() - event.properties):
            for page in assembly.sole_pages[event.id]:
                if (page.url, name) not in offered:
                    offered[page.url, name] = _offered(page, name, generic)
                if values := [value for value in offered[page.url, name] if _is_welcome(value, event, name)]:
                    event.properties.setdefault(name, []).extend(values)
                    result = described(graph, values)
                    issues.append(FROM_TAGS.at(page.url, event.text("name"), result, entity=event.id, property=name))
    return issues


def _generic_tags(assembly: Assembly, pages: Sequence[RepairedPage]) -> set[str]:
    subject = {page.url: assembly.graph[key].text("name") for key, own in assembly.sole_pages.items() for page in own}
    uses = defaultdict(set)
    for page in pages:
        for text in page.tags.values():
            uses[text].add(subject.get(page.url) or page.url)
    return {text for text, subjects in uses.items() if len(subjects) > MAX_USES}


def _offered(page: RepairedPage, name: str, generic: set[str]) -> Values:
    text = next((text for tag in TAGS[name] if (text := page.tags.get(tag)) and text not in generic), None)
    origin, context = Origin("page", (page.url,), PAGE_TAGS), PageContext(page.url, page.language)
    values = repair_values({name: text}, name, origin, context)[0] if text else []
    return [value for value in values if not isinstance(value, Entity)]


def _is_welcome(value: object, event: Node, name: str) -> bool:
    """Allows one image, and one description per language, which must say more than the title."""
    present = event.properties.get(name, [])
    if not isinstance(value, Text):
        return not present
    languages = {other.language for other in present if isinstance(other, Text)}
    return value.language not in languages and fold(value.text) not in map(fold, event.texts("name"))
