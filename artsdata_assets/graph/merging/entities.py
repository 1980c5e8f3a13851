"""Finds which mentions of places, organizations, people and other things are about the same one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import permutations

from artsdata_assets.compare.authorities import authority_of, identifier_at
from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.text import fold, is_cut_short, is_within
from artsdata_assets.graph.merging.distinguishing_keys import KeyReader, any_contradiction
from artsdata_assets.graph.merging.mentions import Mentions
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.namesakes import unite_namesakes
from artsdata_assets.graph.merging.things import Barriers, Thing, things_of, unite
from artsdata_assets.graph.merging.value_keys import value_key
from artsdata_assets.model.graph import Link
from artsdata_assets.vocabulary import is_a

# Alone at the top of a page, these describe nothing.
PART_TYPES = ("Offer", "StructuredValue", "ImageObject", "EntryPoint", "Rating", "ListItem", "ItemList", "Role")
DEFINING = (
    *("name", "url", "contentUrl", "streetAddress", "postalCode", "latitude"),
    *("price", "lowPrice", "highPrice", "availability"),
)
"""Two things of no family that differ in one of these are not the same, whatever id they share."""


def match_entities(mentions: Mentions, keys: KeyReader, barriers: Barriers) -> None:
    _infer_agent_families(mentions)
    by_family = grouped(mentions.others, lambda mention: mention.family or mention in mentions.agents)
    _match_others(by_family.pop(False, []), mentions)
    for members in by_family.values():
        for mention in members:
            thing = Thing.of(mention)
            thing.barriers = keys.of(mention).barriers | barriers(mention)
            thing.point = keys.point_of(mention) if mention.family == "Place" else None
        for identifier, sharing in filed(members, identifiers_of).items():
            _unite_if_one(sharing, keys, certain=bool(authority_of(identifier)))
        for names in (_names, _spellings):
            for namesakes in filed(members, partial(names, keys=keys)).values():
                if len(things := things_of(namesakes)) > 1:
                    unite_namesakes(things, keys)


def _infer_agent_families(mentions: Mentions) -> None:
    """Gives a performer that is mere text the family of the person or company of that name elsewhere on the site."""
    typed = (other for other in mentions.others if mentions.agents and other.family in ("Person", "Organization"))
    namesakes = filed(typed, lambda mention: mention.titles)
    families = {title: {mention.family for mention in found} for title, found in namesakes.items()}
    for agent in mentions.agents:
        if not agent.family and len(families.get(agent.title, ())) == 1:
            [agent.family] = families[agent.title]


def stands_alone(mention: Mention) -> bool:
    """Returns whether it belongs in the graph even if nothing refers to it."""
    return bool(mention.types) and not any(is_a(mention.types, part) for part in PART_TYPES)


def identifiers_of(mention: Mention) -> Iterable[str]:
    """Returns the ids that it may share with other mentions: its own, and those of the followed authorities."""
    links = (value.iri for value in mention.properties.get("sameAs", ()) if isinstance(value, Link))
    return dict.fromkeys(filter(None, (mention.id, *map(identifier_at, filter(authority_of, links)))))


def _names(mention: Mention, keys: KeyReader) -> Iterable[Hashable]:
    if titles := mention.titles:
        return titles
    street, town, postal_code = keys.address_of(mention)
    return [(fold(street), fold(town), fold(postal_code))] if street or postal_code else []


def _spellings(mention: Mention, keys: KeyReader) -> Iterable[Hashable]:
    return dict.fromkeys(name.key for name in keys.venue_names(mention)) if mention.family == "Place" else ()


def _unite_if_one(sharing: list[Mention], keys: KeyReader, *, certain: bool) -> None:
    """Unites mentions that share an id, unless their names or addresses show that the site reuses the id."""
    if len(sharing) == 1:
        return
    if _could_be_one(sharing, keys):
        unite(sharing, "an identifier", certain=certain)
        return
    for on_one_page in grouped(sharing, lambda mention: mention.page.url).values():
        if _could_be_one(on_one_page, keys):
            unite(on_one_page, "an identifier", certain=certain)


def _could_be_one(mentions: list[Mention], keys: KeyReader) -> bool:
    # "Studio" and "Studio 2" are two rooms, where "Les Violons" and "Les Violons du Roy" are one orchestra.
    strictly = mentions[0].family == "Place"
    return names_agree(mentions, strictly=strictly) and not any_contradiction(list(map(keys.of, mentions)))


def names_agree(mentions: Iterable[Mention], *, strictly: bool) -> bool:
    """Returns whether each language has one name or, less strictly, one that contains the others."""
    by_language: dict[str, set[str]] = defaultdict(set)
    for mention in mentions:
        if title := mention.title:
            by_language[mention.language].add(title if strictly else _whole_words(title, mention))
    untagged = by_language.pop("", set())
    if not untagged <= set().union(*by_language.values()):
        by_language = {language: titles | untagged for language, titles in by_language.items()} or {"": untagged}
    for titles in by_language.values():
        longest = max(titles, key=len)
        if len(titles) > 1 and (strictly or not all(is_within(title, longest) for title in titles)):
            return False
    return True


def _whole_words(title: str, mention: Mention) -> str:
    """Returns a title without its last word if it was cut short, as that word may be incomplete."""
    return (is_cut_short(mention.text("name")) and title.rpartition(" ")[0]) or title


def _match_others(others: list[Mention], mentions: Mentions) -> None:
    """Makes things of the mentions of no family that are referred to or have an id. The rest stay parts."""
    for sharing in filed(others, lambda mention: [mention.id] if mention.id else []).values():
        is_one = not _differ(sharing)
        if sharing[0].id in mentions.referenced or (is_one and sharing[0].site_id):
            for mention in sharing:
                Thing.of(mention)
            if is_one:
                unite(sharing, "an identifier")
    loose = [other for other in others if not other.thing and other in mentions.top_level and stands_alone(other)]
    for mention in loose:
        Thing.of(mention)
    for same in grouped(loose, lambda mention: (*mention.types, mention.title, mention.url_key)).values():
        if (same[0].title or same[0].url_key) and not _differ(same):
            unite(same, "a name and a URL")


def _differ(mentions: list[Mention]) -> bool:
    values = defaultdict(set)
    for mention in mentions:
        for name in DEFINING:
            for value in mention.properties.get(name, ())[:1]:
                if not isinstance(value, Mention):
                    values[name, getattr(value, "language", "")].add(value_key(value))
    return any(len(found) > 1 for found in values.values())


def match_translations(events: list[Thing], mentions: Mentions, keys: KeyReader) -> None:
    """Unites a hall's or a company's French and English names, if the translated events always pair them."""
    partners: dict[tuple[Thing, str], set[Thing]] = defaultdict(set)
    for event in events:
        if len(event.mentions) > 1:
            for thing, language, partner in _counterparts(event, mentions):
                partners[thing, language].add(partner)
    doubtful = {thing for (thing, _), found in partners.items() if len(found) > 1}
    pairs = [(thing, *found) for (thing, _), found in partners.items() if doubtful.isdisjoint((thing, *found))]
    for pair in [[thing.mentions[0] for thing in pair] for pair in pairs]:
        both = [mention for thing in things_of(pair) for mention in thing.mentions]
        # A translated profile has another URL, and so may a translated website.
        known = [keys.of(mention)._replace(profile="", website="") for mention in both]
        if names_agree(both, strictly=True) and not any_contradiction(known):
            unite(pair, "a role in translated events")


def _counterparts(event: Thing, mentions: Mentions) -> Iterator[tuple[Thing, str, Thing]]:
    """Yields a thing that one language's pages name, another language, and the thing that its pages name instead."""
    by_language = grouped(event.mentions, lambda mention: mention.language)
    by_language.pop("", None)
    if len(by_language) < 2:
        return
    for name in ("location", "organizer", "performer"):
        named = {language: _named_by(found, name, mentions) for language, found in by_language.items()}
        for language, other in permutations(named, 2):
            for role, (thing, *more) in named[language].items():
                partners = named[other].get(role, ())
                ours = [found for found in (thing, *more) if found not in partners]
                theirs = [found for found in partners if found not in named[language][role]]
                if len(ours) == len(theirs) == 1:
                    yield ours[0], other, theirs[0]


def _named_by(events: list[Mention], name: str, mentions: Mentions) -> dict[str, dict[Thing, None]]:
    """Returns the things that a property names, by family. People are by name, as theirs is not translated."""
    named: dict[str, dict[Thing, None]] = defaultdict(dict)
    for event in events:
        for value in mentions.linked(event, name):
            if isinstance(value, Mention) and value.thing and value.family:
                named[value.title if value.family == "Person" else value.family][value.thing] = None
    return named
