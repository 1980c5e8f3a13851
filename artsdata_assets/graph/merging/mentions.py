"""Reads the nested entities of all pages into mentions, and finds what a reference points to."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from artsdata_assets.compare.authorities import ARTSDATA, authority_of
from artsdata_assets.graph.integrity import PAGE_LINKS
from artsdata_assets.graph.merging.languages import LANGUAGE_IMPLIED, implied_languages, original_language, tagged
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.multi_date_events import (
    complete_performances,
    gather_nights,
    locate_events,
    split_run,
)
from artsdata_assets.graph.merging.run_offers import share_repeated_offers
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.model.graph import Entity, Link, RepairedPage, Text
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import Syntax
from artsdata_assets.vocabulary import RANGES, is_a

Value = Text | Link | Mention

AGENT_PROPERTIES = frozenset(name for name, ranges in RANGES.items() if {"Person", "Organization"} <= set(ranges))


class Mentions:
    """Pages are read in the order of their URLs, so the order of the crawl never shows in a result."""

    def __init__(self, pages: Sequence[RepairedPage], issues: list[Issue]) -> None:
        self.language = original_language(pages)
        self._implied_languages = implied_languages(pages)
        self.events: list[Mention] = []
        self.others: list[Mention] = []
        self.top_level: dict[Mention, list[str]] = defaultdict(list)
        """Mentions that nothing contains, with their pages."""
        self.agents: set[Mention] = set()
        """Performers, organizers and the like that have a name and no type."""
        self.referenced: set[str] = set()
        self.by_id: dict[str, list[Mention]] = defaultdict(list)
        self._by_page_and_id: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        self._nested: dict[tuple[int, Value], list[Entity]] = defaultdict(list)
        self._by_content: dict[Hashable, Mention] = {}
        self._targets: dict[Hashable, Mention | None] = {}
        self.issues = issues
        for page in sorted(pages, key=lambda page: page.url):
            self._read_page(page)
        self._by_content.clear()
        self._settle_untyped()

    def resolve(self, value: Value, name: str, holder: Mention) -> Value:
        """Returns a mention of the thing that a link names. Where an id names several, the holder's page decides."""
        if not isinstance(value, Link) or name in PAGE_LINKS or value.iri not in self.by_id:
            return value
        local = (holder.page.url, value.iri)
        key = (local if local in self._by_page_and_id else value.iri, name)
        if key not in self._targets:
            self._targets[key] = _only_fitting(self._by_page_and_id.get(local) or self.by_id[value.iri], name)
        return self._targets[key] or value

    def linked(self, holder: Mention, name: str) -> list[Value]:
        return [self.resolve(value, name, holder) for value in holder.properties.get(name, ())]

    def nested_in(self, holders: Sequence[Entity], mention: Mention) -> list[Entity]:
        """Returns the entities of a mention that are nested directly in these ones."""
        return [entity for holder in holders for entity in self._nested.get((id(holder), mention), ())]

    def add_event(self, event: Mention) -> None:
        event.thing = event.thing or Thing([event])
        self.events.append(event)
        if event.id:
            self.by_id[event.id].append(event)
            self._by_page_and_id[event.page.url, event.id].append(event)
            self._targets.clear()

    def _read_page(self, page: RepairedPage) -> None:
        if language := self._implied_languages.get(page.url):
            page = replace(page, language=language)
            self.issues.append(LANGUAGE_IMPLIED.at(page.url, "", language))
        first_event = len(self.events)
        for entity in page.entities:
            for value in self._read(entity, page, entity.origin.reader):
                if isinstance(value, Mention) and value.family != "Event":
                    self.top_level[value].append(page.url)
        for event in self.events[first_event:]:
            complete_performances(event, self.issues)
        share_repeated_offers(self.events[first_event:], self.issues)

    def _read(self, entity: Entity, page: RepairedPage, syntax: Syntax) -> Sequence[Value]:
        entity_id = global_id(entity.id, page.url) if entity.id else None
        if entity_id and not entity.properties:
            return (self._link(Link(entity_id, entity.origin)),)
        properties = {name: self._read_values(entity, name, page, syntax) for name in entity.properties}
        if entity_id and authority_of(entity_id) == ARTSDATA:
            properties["sameAs"] = (*properties.get("sameAs", ()), Link(entity_id, entity.origin))
        kind = entity.family
        mention = Mention(entity.types, kind, properties, entity_id, page, syntax, [entity])
        if kind != "Event":
            mention = self._shared(mention)
            self.agents.update(_untyped_agents(mention))
            if kind == "Place":
                locate_events(mention, self.issues)
            return (mention,)
        self.agents.update(_untyped_agents(mention))
        gather_nights(mention, self.issues)
        events = split_run(mention, f"_:run {len(self.events)}", self.issues)
        for event in events:
            self.add_event(event)
        return events

    def _read_values(self, holder: Entity, name: str, page: RepairedPage, syntax: Syntax) -> tuple[Value, ...]:
        read: list[Value] = []
        for value in holder.properties[name]:
            if isinstance(value, Text):
                read.append(tagged(value, name, self._implied_languages.get(page.url)))
            elif isinstance(value, Link):
                read.append(self._link(Link(global_id(value.iri, page.url), value.origin)))
            else:
                for found in self._read(value, page, syntax):
                    read.append(found)
                    self._nested[id(holder), found].append(value)
        return tuple(read)

    def _link(self, link: Link) -> Link:
        self.referenced.add(link.iri)
        return link

    def _shared(self, new: Mention) -> Mention:
        """Returns the first mention that says exactly the same, so that a venue on every page is matched once."""
        mention = self._by_content.setdefault((new.id, *new.types, *new.properties.items()), new)
        if mention is new:
            self.others.append(new)
        else:
            mention.entities += new.entities
        if new.id:
            self._by_page_and_id[new.page.url, new.id].append(mention)
            if mention is new:
                self.by_id[new.id].append(new)
        return mention

    def _settle_untyped(self) -> None:
        """Gives a mention with an id and no type the family of the typed ones that have its id."""
        for mentions in self.by_id.values():
            families = {mention.family for mention in mentions if mention.types}
            if len(families) == 1:
                for mention in (mention for mention in mentions if not mention.types):
                    [mention.family] = families
        for mention in self.others:
            if mention.family == "Event":
                Thing.of(mention)
                self.events.append(mention)
        self.others = [mention for mention in self.others if mention.family != "Event"]


def _untyped_agents(holder: Mention) -> list[Mention]:
    named = (agent for name in holder.properties.keys() & AGENT_PROPERTIES for agent in holder.nested(name))
    return [agent for agent in named if not agent.types and agent.title]


def global_id(iri: str, page: str) -> str:
    """Returns an id as the whole graph spells it. A page's own label is made unique to that page."""
    if iri.startswith("_:"):
        return f"{iri} {page}"
    return iri.replace("https:", "http:", 1) if authority_of(iri) is ARTSDATA else iri


def _only_fitting(mentions: list[Mention], name: str) -> Mention | None:
    """Returns the one of these that the property can mean: an id may be on a venue and on its operator."""
    ranges = RANGES.get(name, ["Thing"])
    fitting = [mention for mention in mentions if any(is_a(mention.types, expected) for expected in ranges)]
    candidates = fitting or ([] if "URL" in ranges else mentions)
    if "Thing" in ranges:
        candidates = [mention for mention in candidates if mention.family] or candidates
    candidates = [mention for mention in candidates if mention.groups_others] or candidates
    return candidates[0] if len({mention.thing for mention in candidates}) == 1 else None
