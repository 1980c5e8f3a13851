"""Takes the site's name off titles. The name of a series or of an artist stays, however often it comes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.notices import ANY_NOTICE, SUBJECT
from artsdata_assets.compare.text import fold, letters
from artsdata_assets.graph.site_repairs.own_names import GAP, OwnNames, compact_key
from artsdata_assets.graph.site_repairs.revision import revised
from artsdata_assets.model.entities import entities_of, innermost_first, listed, literals, nested
from artsdata_assets.model.graph import Entity, Link, RepairedPage, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.text import plain
from artsdata_assets.repairs.titles import strip_site_name

MAYBE_SITE_NAME = IssueKind(
    "title-maybe-site-name",
    "doubt",
    "Nearly every title has the same start or end. If it is the site’s name, give it in strip-site-name.",
    "Presque tous les titres ont le même début ou la même fin. "
    "Si c’est le nom du site, indiquez-le dans strip-site-name.",
)

MIN_SHOWS = 3
MIN_SHARE = 0.8
MAX_ROUNDS = 3
"""Each takes off one name, as in "Brume | Spectacles | Salle du Quai"."""
_LONGEST_TITLE = 300
_BARS = frozenset("|•·»")
_ONLY_A_MARK = re.compile(f"{SUBJECT}(?:{ANY_NOTICE})", re.IGNORECASE)
_SERIES = re.compile(r"\b(?:series?|festival|fest|saison|season|tour|tournee|cycle|edition|presents?|presente|\d+)\b")
_VENUE = re.compile(
    r"\b(?:theatre|salle|centre|hall|maison de la culture|musee|museum|galerie|gallery|bibliotheques?|library"
    r"|playhouse|auditorium|arena|cabaret|diffusions?|ville de|city of|billetterie)\b"
)


class Affix(NamedTuple):
    """A way to cut a title in two."""

    text: str
    rest: str
    is_last: bool
    gap: str

    @property
    def key(self) -> tuple[str, bool]:
        return compact_key(self.text), self.is_last

    @property
    def has_bar(self) -> bool:
        """Whether it is set apart as page titles are, and as a person seldom writes a show's."""
        return not _BARS.isdisjoint(self.gap) or "::" in self.gap


def strip_site_names(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    for _ in range(MAX_ROUNDS):
        site = _Site(pages)
        if not (named := site.pages_with_its_name()):
            doubted = site.pages_in_doubt()
            return [revised(page, MAYBE_SITE_NAME, site.doubt) if page.url in doubted else page for page in pages]
        pages = [
            revised(page, strip_site_name.kind, partial(site.strip, page)) if page.url in named else page
            for page in pages
        ]
    return pages


class _Site:
    """What the titles of a site have in common, by language, and what it says of its own name."""

    def __init__(self, pages: Sequence[RepairedPage]) -> None:
        self._pages = pages
        self._entities = [(page, entity) for page in pages for entity in entities_of(page)]
        self._events = [(page, entity) for page, entity in self._entities if entity.family == "Event"]
        self._titles = {title for _, event in self._events for title in literals(event, "name")}
        self._affixes = {title: found for title in self._titles if (found := list(_affixes(title.text)))}
        self._shows = Counter(language for language, _ in {(t.language, fold(t.text)) for t in self._titles})
        self._bearers: dict[tuple[str, str, bool], set[str]] = defaultdict(set)
        """The shows whose titles have an affix, by its language and its key."""
        for title, affixes in self._affixes.items():
            for affix in affixes:
                self._bearers[title.language, *affix.key].add(fold(affix.rest))
        # A listing gives a title without the name that the show's own page adds.
        bare = {(title.language, fold(title.text)) for title in self._titles}
        self._twins = {key: sum((key[0], rest) in bare for rest in rests) for key, rests in self._bearers.items()}

    @cached_property
    def _own(self) -> OwnNames:
        return OwnNames(self._pages)

    @cached_property
    def _venues(self) -> set[str]:
        return self._names_of("location")

    @cached_property
    def _organizers(self) -> set[str]:
        return self._names_of("organizer")

    @cached_property
    def _billed(self) -> set[str]:
        return self._names_of("performer", "superEvent")

    def pages_with_its_name(self) -> set[str]:
        return {page.url for page, event in self._events if self._affixes and self.strip(page, event)}

    def pages_in_doubt(self) -> set[str]:
        return {page.url for page, event in self._events if self._affixes and self.doubt(event)}

    def strip(self, page: RepairedPage, entity: Entity) -> RuleResult | None:
        stated = self._titles_of(entity)
        titles = [Text(self._without_name(title, entity, page), title.language) for title in stated]
        return None if titles == stated else RuleResult(listed(stated), listed(titles), {"name": titles})

    def doubt(self, entity: Entity) -> RuleResult | None:
        for title in self._titles_of(entity):
            for affix in self._affixes.get(title, ()):
                is_explained = affix.key[0] in self._billed or _SERIES.search(fold(affix.text)) or ":" in affix.gap
                if self._is_common(affix, title.language) and not is_explained:
                    return RuleResult(title.text, affix.text, about="name")
        return None

    def _names_of(self, *properties: str) -> set[str]:
        """Returns the keys of the names of all that has one of these roles, be it nested or referred to."""
        entities = [entity for _, entity in self._entities]
        held = [value for entity in entities for name in properties for value in entity.properties.get(name, ())]
        ids = {value.iri for value in held if isinstance(value, Link)}
        named = [value for value in held if isinstance(value, Entity)] + [e for e in entities if e.id in ids]
        return {compact_key(name) for name in {name.text for entity in named for name in literals(entity, "name")}}

    def _titles_of(self, entity: Entity) -> list[Text]:
        return literals(entity, "name") if entity.family == "Event" else []

    def _without_name(self, title: Text, event: Entity, page: RepairedPage) -> str:
        found = (affix for affix in self._affixes.get(title, ()) if self._is_name(affix, title.language, event, page))
        return next((affix.rest for affix in found), title.text)

    def _is_name(self, affix: Affix, language: str, event: Entity, page: RepairedPage) -> bool:
        key, is_common = affix.key[0], self._is_common(affix, language)
        first_part = GAP.split(affix.text)[0]
        # What follows the site's name on every title is its town or its slogan.
        is_own = affix.text in self._own or (is_common and affix.is_last and first_part in self._own)
        if not (is_own or is_common or key in self._venues) or _names_no_show(affix.rest, event):
            return False
        is_off_the_heading = fold(affix.rest) == fold(plain(page.tags.get("heading", ""))[0])
        if key in self._billed and key not in self._venues:
            return is_own and affix.is_last and (affix.has_bar or is_off_the_heading)
        if not (affix.is_last or affix.has_bar):
            # A title that opens with a name is usually an artist's or a series', even on their own site.
            return (is_own and is_off_the_heading) or (key in self._venues and (is_own or is_common))
        if is_own:
            return ":" not in affix.gap or affix.has_bar or key in self._venues
        if key in self._venues:
            return is_common or (affix.has_bar and self._share(affix, language) >= MIN_SHARE)
        if _SERIES.search(fold(affix.text)) or not affix.is_last or first_part != affix.text:
            return False
        return (
            affix.has_bar or key in self._organizers or is_off_the_heading or bool(_VENUE.search(name_key(affix.text)))
        )

    def _is_common(self, affix: Affix, language: str) -> bool:
        return len(self._bearers[language, *affix.key]) >= MIN_SHOWS and self._share(affix, language) >= MIN_SHARE

    def _share(self, affix: Affix, language: str) -> float:
        """Returns the share of the site's shows that have an affix. One that also comes without it counts once."""
        key = language, *affix.key
        return len(self._bearers[key]) / max(self._shows[language] - self._twins[key], 1)


def _affixes(title: str) -> Iterator[Affix]:
    """Yields the ends of a title, the longest first, and then its starts."""
    if len(title) > _LONGEST_TITLE:
        return
    gaps = [gap for gap in GAP.finditer(title) if gap.start() and gap.end() < len(title)]
    gaps = [gap for gap in gaps if not ("»" in gap[0] and "«" in title)]
    yield from (Affix(title[gap.end() :], title[: gap.start()], True, gap[0]) for gap in gaps)
    yield from (Affix(title[: gap.start()], title[gap.end() :], False, gap[0]) for gap in reversed(gaps))


def _names_no_show(rest: str, event: Entity) -> bool:
    """Returns whether only a place or a mark would be left, as of "Odile Varech | Rimouski"."""
    places = nested(event, "location")
    towns = {compact_key(town.text) for found in innermost_first(places) for town in literals(found, "addressLocality")}
    halls = {compact_key(name.text) for place in places for name in literals(place, "name")}
    return (
        not letters(rest) or compact_key(rest.partition(",")[0]) in towns | halls or bool(_ONLY_A_MARK.fullmatch(rest))
    )
