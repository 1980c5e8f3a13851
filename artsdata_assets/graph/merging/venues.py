"""Where a mention says that its event is, in the form by which two performances are told apart."""

from dataclasses import dataclass, field
from itertools import combinations

from artsdata_assets.compare.authorities import ARTSDATA, authority_of
from artsdata_assets.compare.coordinates import Point, are_far_apart
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.id_keys import id_key
from artsdata_assets.compare.names import name_key, name_words
from artsdata_assets.graph.merging.distinguishing_keys import DistinguishingKeys, KeyReader
from artsdata_assets.graph.merging.entities import identifiers_of
from artsdata_assets.graph.merging.mentions import Mentions, Value
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.model.graph import Link, Text

MAX_SPELLINGS = 6
"""More venues than this, for one title at one time, are a tour and not spellings of one hall."""


@dataclass(eq=False, slots=True, frozen=True)
class Venue:
    name: str
    """The key of its name as the site states it."""
    keys: DistinguishingKeys = field(default_factory=DistinguishingKeys)
    address_words: frozenset[str] = frozenset()
    id_names: frozenset[str] = frozenset()
    """The frozen keys of all its names. An event's id may once have been made from any of them."""
    point: Point | None = None

    def is_vaguer_than(self, other: "Venue") -> bool:
        """Returns whether this could be the other, less fully stated: "Le Quai" for "Le Quai, Rimouski"."""
        if self.keys.contradicts(other.keys) or ONLINE in (self, other) or are_sibling_rooms(self.name, other.name):
            return False
        if are_far_apart(self.point, other.point):
            return False
        words, other_words = set(self.name.split()), set(other.name.split())
        if words and other_words and not (words <= other_words or other_words <= words):
            return words <= other_words | other.address_words
        if not (words and other_words) or bool(self.address_words) != bool(other.address_words):
            return True
        return words ^ other_words <= self.address_words | other.address_words


ONLINE = Venue("online")


def are_sibling_rooms(name: str, other: str) -> bool:
    """Returns whether two names differ only by a number or a letter, as "Studio" and "Studio 2" or "Studio B" do."""
    difference = set(name.split()) ^ set(other.split())
    return bool(name and other and difference) and all(word.isdigit() or len(word) == 1 for word in difference)


class Venues:
    def __init__(self, mentions: Mentions, keys: KeyReader) -> None:
        self._mentions = mentions
        self._keys = keys
        self.language = mentions.language
        self._known: dict[Thing | Value, Venue] = {}
        self._id_names: dict[tuple[Thing | Mention, str], str] = {}

    def of(self, event: Mention) -> Venue | None:
        location = self._location(event)
        return self._of_location(location) if location else None

    def of_thing(self, event: Thing) -> Venue | None:
        return self.of(self.best_located(event))

    def best_located(self, event: Thing) -> Mention:
        """Returns the mention whose venue stands for the event's: the first by name, in the original language.

        That choice stays the same, as far as can be, whatever pages come and go.
        """

        def rank(mention: Mention) -> tuple[bool | str, ...]:
            venue, name = self.of(mention), self.id_name(mention)
            return venue is None, venue is ONLINE, not name, mention.language != self.language, name

        return min(event.mentions, key=rank) if len(event.mentions) > 1 else event.mentions[0]

    def id_name(self, event: Mention) -> str:
        """Returns the name of an event's venue, as the event's id is made from it.

        Another page's spelling of the same name is ignored: an event at "Centre Bell" has the same id whether or
        not another is at "Center Bell".
        """
        location = self._location(event)
        if not isinstance(location, Mention):
            return id_key(location.text, "Place") if isinstance(location, Text) else ""
        if self._of_location(location) is ONLINE:
            return ONLINE.name
        key = location.thing or location, location.stated_title
        if key not in self._id_names:
            self._id_names[key] = founding_name(_without_respellings(location, self._keys), self.language)
        return self._id_names[key]

    def _location(self, event: Mention) -> Value | None:
        """Returns an event's first physical location, or else its virtual one."""
        locations = self._mentions.linked(event, "location")
        if len(locations) > 1:
            locations.sort(key=lambda location: self._of_location(location) is ONLINE)
        return locations[0] if locations else None

    def _of_location(self, location: Value) -> Venue:
        key = (location.thing or location) if isinstance(location, Mention) else location
        if key not in self._known:
            self._known[key] = self._read(location)
        return self._known[key]

    def _read(self, location: Value) -> Venue:
        if isinstance(location, Text):
            return Venue(name_key(location.text, "Place"))
        if isinstance(location, Link):
            known = location.iri.rpartition("/")[2] if authority_of(location.iri) == ARTSDATA else ""
            return Venue("", DistinguishingKeys(artsdata=known, profile=location.iri))
        if "VirtualLocation" in location.types:
            return ONLINE
        mentions = location.thing.mentions if location.thing else [location]
        parts = {part for found in mentions for part in self._keys.address_of(found)}
        words = {word for part in parts for word in name_words(part)}
        keys = self._keys.of_thing(location.thing) if location.thing else self._keys.of(location)
        name = name_key(founding_name(mentions, self.language))
        id_names = frozenset(found.stated_title for found in mentions)
        return Venue(name, keys, frozenset(words), id_names, location.thing.point if location.thing else None)

    def group(self, events: list[Mention]) -> list[list[Mention]]:
        """Groups mentions by venue. Those that name none are with the others only if these name a single one."""
        by_venue = grouped(events, self.of)
        nowhere = by_venue.pop(None, [])
        if 1 < len(by_venue) <= MAX_SPELLINGS:
            _join_spellings({venue: found for venue, found in by_venue.items() if venue})
        groups = list(filter(None, by_venue.values()))
        return [groups[0] + nowhere] if len(groups) == 1 else list(filter(None, [*groups, nowhere]))


def _join_spellings(by_venue: dict[Venue, list[Mention]]) -> None:
    """Moves the mentions of a vague venue to the only one that it can be."""
    stated_by = {venue: {event.page_syntax for event in events} for venue, events in by_venue.items()}
    alike: dict[Venue, list[Venue]] = {venue: [] for venue in by_venue}
    for one, other in combinations(by_venue, 2):
        if stated_by[one].isdisjoint(stated_by[other]) and (one.is_vaguer_than(other) or other.is_vaguer_than(one)):
            alike[one].append(other)
            alike[other].append(one)
    for venue, others in alike.items():
        if all({*alike[other], other} == {*others, venue} for other in others):
            for other in others:
                by_venue[venue] += by_venue[other]
                by_venue[other].clear()


def _without_respellings(place: Mention, keys: KeyReader) -> list[Mention]:
    """Returns the mentions of a place, but for those that only spell this one's name in another way.

    One in another language that has the same id is a translation, and stays.
    """
    by_spelling = grouped(place.thing.mentions if place.thing else [place], lambda found: found.stated_title)
    own = by_spelling[place.stated_title]
    ids, languages = {iri for found in own for iri in identifiers_of(found)}, {found.language for found in own}
    spellings = {name.key for name in keys.venue_names(place)}

    def is_other_name(found: Mention) -> bool:
        is_respelled = any(name.key in spellings for name in keys.venue_names(found))
        return name_key(found.stated_title) != name_key(place.stated_title) and not is_respelled

    return [
        found
        for mentions in by_spelling.values()
        for found in mentions
        if mentions is own
        or is_other_name(found)
        or (found.language not in languages and not ids.isdisjoint(identifiers_of(found)))
    ]


def founding_name(mentions: list[Mention], language: str) -> str:
    """Returns the name that an id is made from: the first in this language, or else in any."""
    if len(mentions) == 1:
        return mentions[0].stated_title
    names = ((mention.language != language, mention.language, mention.stated_title) for mention in mentions)
    return min((name for name in names if name[-1]), default=("",))[-1]
