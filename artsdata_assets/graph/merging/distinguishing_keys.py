"""What tells namesakes apart: two halls by their addresses, two people by their identifiers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from artsdata_assets.compare.authorities import FOLLOWED, authority_of, identifier_at
from artsdata_assets.compare.clustering import Labels
from artsdata_assets.compare.coordinates import Point, point_at
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import town_key
from artsdata_assets.compare.text import fold
from artsdata_assets.compare.urls import host_of, url_key
from artsdata_assets.compare.venue_names import VenueName, venue_name
from artsdata_assets.graph.merging.mentions import Mentions
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.model.graph import Link, Text
from artsdata_assets.repairs.geography import is_large_town

_POSTAL_CODE = re.compile(r"\b[a-z]\d[a-z] ?\d[a-z]\d\b")
"""In folded text. Ids are minted from what it finds, so it does not follow the repairs' own pattern."""
_NUMBER = re.compile(r"\d+")
_PLATFORMS = frozenset({"facebook.com", "instagram.com", "youtube.com", "x.com", "twitter.com", "linktr.ee"})


class DistinguishingKeys(NamedTuple):
    """From the surest to the least sure. An empty key is unknown, and never the same as another."""

    artsdata: str = ""
    wikidata: str = ""
    isni: str = ""
    profile: str = ""
    postal_code: str = ""
    door: str = ""
    """The street number with the town. Street names are spelled in too many ways to compare."""
    address_line: str = ""
    town: str = ""
    street_number: str = ""
    website: str = ""

    @property
    def barriers(self) -> Labels:
        """Its surest id. No chain of shared names and links may make one thing of two that differ in it."""
        return {"artsdata": self.artsdata} if self.artsdata else {"wikidata": self.wikidata} if self.wikidata else {}

    def contradicts(self, other: "DistinguishingKeys") -> bool:
        """Returns whether the surest key that both have differs."""
        for mine, theirs in zip(self, other, strict=True):
            if mine and theirs:
                return mine != theirs
        return False


def combined(keys: Iterable[DistinguishingKeys]) -> DistinguishingKeys:
    distinct = list(dict.fromkeys(keys))
    if len(distinct) == 1:
        return distinct[0]
    return DistinguishingKeys(*(next(filter(None, values), "") for values in zip(*distinct, strict=True)))


def any_contradiction(keys: list[DistinguishingKeys]) -> bool:
    known = DistinguishingKeys()
    for one in sorted(set(keys), reverse=True):
        if one.contradicts(known):
            return True
        known = combined((known, one))
    return False


def address_keys(street: str, town: str, postal_code: str) -> DistinguishingKeys:
    street, town = fold(street), town_key(town)
    in_street = _POSTAL_CODE.search(street)
    number = found[0] if (found := _NUMBER.search(street)) else ""
    return DistinguishingKeys(
        postal_code=(fold(postal_code) or (in_street[0] if in_street else "")).replace(" ", ""),
        door=f"{number} {town}" if number and town else "",
        address_line="" if town else street,
        town=town,
        street_number=number,
    )


class KeyReader:
    """Reads each mention's keys, and each venue's names, once."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._known: dict[Mention, DistinguishingKeys] = {}
        self._venue_names: dict[tuple[str, str], VenueName] = {}

    def of_thing(self, thing: Thing) -> DistinguishingKeys:
        return combined(map(self.of, thing.mentions))

    def of(self, mention: Mention) -> DistinguishingKeys:
        if mention not in self._known:
            self._known[mention] = self._read(mention)
        return self._known[mention]

    def venue_names(self, place: Mention) -> list[VenueName]:
        """Returns a place's names. A town after one must be its own, if it has one: rooms are named after towns too."""
        own = self.of(place).town
        for name in place.names:
            if (name.text, own) not in self._venue_names:
                self._venue_names[name.text, own] = venue_name(name.text, own.__eq__ if own else self._is_town)
        return [self._venue_names[name.text, own] for name in place.names]

    def point_of(self, place: Mention) -> Point | None:
        holders = (value for value in (*self._mentions.linked(place, "geo"), place) if isinstance(value, Mention))
        return next(filter(None, (point_at(geo.text("latitude"), geo.text("longitude")) for geo in holders)), None)

    def _is_town(self, key: str) -> bool:
        return key in self._towns or is_large_town(key)

    @cached_property
    def _towns(self) -> set[str]:
        return {self.of(mention).town for mention in self._mentions.others if mention.family} - {""}

    def address_of(self, mention: Mention, read: Callable[[Mention, str], str] = Mention.text) -> tuple[str, str, str]:
        """Returns the street, the town and the postal code."""
        addresses = [mention] if "PostalAddress" in mention.types else self._mentions.linked(mention, "address")
        for address in addresses:
            if isinstance(address, Mention):
                return read(address, "streetAddress"), read(address, "addressLocality"), read(address, "postalCode")
            if isinstance(address, Text):
                return address.text, "", ""
        return "", "", ""

    def _read(self, mention: Mention) -> DistinguishingKeys:
        links = [value.iri for value in mention.properties.get("sameAs", ()) if isinstance(value, Link)]
        known = {authority_of(iri): iri for iri in filter(None, map(identifier_at, (*links, mention.site_id or "")))}
        artsdata, wikidata, isni = (authority.code_of(known.get(authority, "")) for authority in FOLLOWED.values())
        address = address_keys(*self.address_of(mention))
        if mention.family not in ("Person", "Organization"):
            return address._replace(artsdata=artsdata, wikidata=wikidata, isni=isni)
        website = host_of(mention.text("url"))
        return DistinguishingKeys(
            artsdata,
            wikidata,
            isni,
            profile=_profile(mention),
            town=address.town,
            website="" if website in _PLATFORMS or website == host_of(mention.page.url) else website,
        )


def _profile(mention: Mention) -> str:
    """Returns a person's own id, unless it is made from the page's URL, and so differs on every page."""
    own = mention.site_id
    if mention.family != "Person" or not own or authority_of(own):
        return ""
    return "" if "#" in own and url_key(own) == mention.page_key else own


def told_apart(namesakes: dict[Thing, DistinguishingKeys]) -> list[list[Thing]]:
    """Groups things by their surest key. One with less to go on joins a group only when no other would do."""
    groups: list[list[Thing]] = []
    having: dict[tuple[int, str], set[int]] = defaultdict(set)
    by_level = grouped(namesakes, lambda thing: next((at for at, key in enumerate(namesakes[thing]) if key), -1))
    keyless = by_level.pop(-1, [])
    for level in sorted(by_level):
        by_key = grouped(by_level[level], lambda thing, level=level: namesakes[thing][level])  # type: ignore[misc]
        for things in by_key.values():
            keys = combined(namesakes[thing] for thing in things)
            known = [(at, key) for at, key in enumerate(keys) if key]
            sharing = next((having[entry] for entry in known if having[entry]), None)
            candidates = sharing or ({0} if len(groups) == len(by_key) == 1 else set())
            home = min(candidates) if len(candidates) == 1 else len(groups)
            if home == len(groups) or keys.contradicts(namesakes[groups[home][0]]):
                home = len(groups)
                groups.append([])
            groups[home] += things
            for entry in known:
                having[entry].add(home)
    return [groups[0] + keyless] if len(groups) == 1 else [*groups, keyless] if keyless else groups
