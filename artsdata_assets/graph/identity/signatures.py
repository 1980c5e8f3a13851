"""The facts by which a thing is named, and later recognized. Prices, text and images are never among them."""

from dataclasses import dataclass, field
from enum import IntEnum

from artsdata_assets.compare.id_keys import id_key
from artsdata_assets.compare.text import fold
from artsdata_assets.compare.titles import main_parts
from artsdata_assets.extract.reader import Trust
from artsdata_assets.extract.registry import trust_of
from artsdata_assets.graph.identity.minting import short_hash
from artsdata_assets.graph.merging.detail_pages import DetailPages
from artsdata_assets.graph.merging.distinguishing_keys import DistinguishingKeys, KeyReader, address_keys
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.graph.merging.venues import Venues, founding_name
from artsdata_assets.model.moment import Moment, moment_of
from artsdata_assets.model.utc_times import local_clocks
from artsdata_assets.repairs.addresses import split_line
from artsdata_assets.repairs.dates import FROM_PAGE

MAX_KEYS = 8
"""For each rule and thing."""


class MatchRule(IntEnum):
    """Ways to recognize a thing, from the surest."""

    EXACT = 0
    SAME_FACTS = 1
    """One of its names, with its time and venue: a translation came or went."""
    SAME_SITE_ID = 2
    MOVED = 3
    """Its name and time on its page, in any venue."""
    RETITLED = 4
    """Its time, on a page that no other show has."""
    RETIMED = 5
    """Its name and day, on such a page."""
    RESCHEDULED = 6
    """Its name, on a page that no other performance has."""
    SAME_END = 7
    """The name, venue and last day of something that lasts, whose start a site moves as the days pass."""
    READ_BEFORE = 8
    """Its title or page with its time or day, for an event that was read without markup, and so vaguely."""
    ONLY_SHOWING = 9
    """Its name, day and venue, on a page that lists many, if the show has no other time that day."""
    AS_PUBLISHED = 10
    """Its name with its corrected time and its venue, or with its coordinates. This one is tried first."""


@dataclass(slots=True)
class Signature:
    basis: tuple[str, ...]
    """What its id is made from. Names in it, and in `keys`, are frozen keys: see `compare.id_keys`."""
    detail: tuple[str, ...]
    """Added when two things have the same basis."""
    keys: dict[MatchRule, list[str]] = field(default_factory=dict)
    former: list[tuple[MatchRule, *tuple[str, ...]]] = field(default_factory=list)
    """Facts that it may have had: another start, a vaguer one, or another of its venue's names."""
    as_read: list[tuple[str, ...]] = field(default_factory=list)
    """Facts by which it may have been known while it was read without markup."""
    day: str = ""
    town: str = ""
    postal_code: str = ""
    announces_change: bool = False
    start: Moment = field(default_factory=Moment)
    """A performance's, as the site states it."""
    show: tuple[str, str] = ("", "")
    """A performance's title and venue."""
    position: str = ""
    """A place's coordinates, to about a kilometre."""

    @property
    def clock(self) -> str:
        return self.start.clock

    def key_at(self, offset: str | None) -> str:
        """Returns the key of a performance's facts, had its time been written with this offset. None is its own."""
        start = self.start if offset is None else moment_of(self.clock + offset)
        return _key(MatchRule.SAME_FACTS, "Event", self.show[0], start.key, self.show[1])

    def key_as_only_one(self) -> str:
        """Returns the key that it would have with no namesake."""
        return _key(MatchRule.EXACT, *self.basis)

    def add(self, rule: MatchRule, *facts: str) -> None:
        keys = self.keys.setdefault(rule, [])
        key = _key(rule, *facts)
        if len(keys) < MAX_KEYS and key not in keys:
            keys.append(key)

    def former_keys(self) -> list[str]:
        return [_key(*facts) for facts in self.former]

    def keys_as_read(self) -> list[str]:
        return [_key(MatchRule.READ_BEFORE, *facts) for facts in self.as_read]


def _key(rule: MatchRule, *facts: str) -> str:
    return short_hash(rule.name, *facts)[:12]


def signature_of(thing: Thing, keys: KeyReader, venues: Venues, detail_pages: DetailPages) -> Signature:
    signature = (
        _of_event(thing, venues, detail_pages) if thing.family == "Event" else _of_entity(thing, keys, venues.language)
    )
    for mention in thing.mentions[:MAX_KEYS]:
        # An id that the site puts on one show after another must not pass the first one's identity on.
        if mention.site_id:
            signature.add(MatchRule.SAME_SITE_ID, mention.site_id, mention.stated_title, signature.day)
    return signature


def _titles(thing: Thing) -> list[str]:
    return [title for title in dict.fromkeys(mention.stated_title for mention in thing.mentions) if title]


def _of_entity(thing: Thing, reader: KeyReader, language: str) -> Signature:
    first, keys = thing.mentions[0], reader.of_thing(thing)
    kind: str = thing.family or min(first.types, default="Thing")
    name = founding_name(thing.mentions, language) or first.url_key or first.text("contentUrl")
    town, postal_code = (keys.town, keys.postal_code) if kind == "Place" else ("", "")
    where = postal_code or town
    signature = Signature((kind, name, where), (*keys, first.url_key), town=town, postal_code=postal_code)
    if not name:
        line, stated_where = _address_facts(reader.address_of(first, Mention.stated_text))
        signature.basis = (kind, line or first.page.url, where and (stated_where or where))
        # Its address may have stayed on one line, as long as its province was not understood.
        signature.former.append((MatchRule.EXACT, kind, *_address_facts(reader.address_of(first, _before_splitting))))
    if thing.point:
        signature.position = f"{thing.point.latitude:.2f} {thing.point.longitude:.2f}"
        signature.add(MatchRule.AS_PUBLISHED, *signature.basis, signature.position)
    for title in _titles(thing):
        signature.add(MatchRule.SAME_FACTS, kind, title, keys.postal_code, keys.artsdata, keys.wikidata, keys.profile)
        signature.add(MatchRule.MOVED, kind, title)
    return signature


def _address_facts(address: tuple[str, str, str]) -> tuple[str, str]:
    """Returns what stands for the name of a thing that has none, and for where it is."""
    keys = address_keys(*address)
    return " ".join(map(fold, address)).strip(), keys.postal_code or keys.town


def _before_splitting(address: Mention, name: str) -> str:
    part = next(iter(address.literals(name)), None)
    if part and split_line.kind.code in part.origin.repairs:
        return part.origin.raw if name == "streetAddress" else ""
    return address.stated_text(name)


def _of_event(event: Thing, venues: Venues, detail_pages: DetailPages) -> Signature:
    located = venues.best_located(event)
    venue, hall = venues.of(located), venues.id_name(located)
    keys = venue.keys if venue else DistinguishingKeys()
    moment = min((mention.stated_start for mention in event.mentions), key=_plainness)
    first, title = event.mentions[0], founding_name(event.mentions, venues.language)
    # A series keeps its id while its first nights drop off the site.
    kind, when, day = ("EventSeries", "", "") if first.groups_others else ("Event", moment.key, moment.day)
    page = first.url_key or first.page_key
    signature = Signature(
        basis=(kind, title or page, when, hall),
        detail=(keys.postal_code or keys.town, keys.profile, moment.key, "" if venue and when else page),
        day=day,
        town=keys.town,
        postal_code=keys.postal_code,
        announces_change=any(map(_announces_change, event.mentions)),
        start=moment if when else Moment(),
        show=(title or page, hall),
    )
    if when and (corrected := min((mention.start for mention in event.mentions), key=_plainness)).instant:
        signature.add(MatchRule.AS_PUBLISHED, *signature.show, *corrected)
    for mention in event.mentions[:MAX_KEYS]:
        name, start = mention.stated_title, when and mention.stated_start.key
        own_hall = hall if mention is located else venues.id_name(mention)
        signature.add(MatchRule.SAME_FACTS, kind, name or page, start, own_hall)
        signature.add(MatchRule.MOVED, kind, name, start, mention.url_key or mention.page_key)
        if when and mention.is_span:
            signature.add(MatchRule.SAME_END, name, mention.end.day, hall)
    _add_former_facts(signature, event, title, sorted(venue.id_names - {hall})[:MAX_KEYS] if venue else [])
    own_urls = detail_pages.own_url_keys(event)
    for url, is_only in own_urls.items():
        signature.add(MatchRule.RETITLED, kind, url, when)
        for name in _titles(event)[:MAX_KEYS] if day else ():
            signature.add(MatchRule.RETIMED, url, name, day)
            if is_only:
                signature.add(MatchRule.RESCHEDULED, url, name)
    if day and not own_urls:
        signature.add(MatchRule.ONLY_SHOWING, page, title, day, hall)
    if when:
        _add_facts_as_read(signature, event, moment, list(own_urls))
    return signature


def _add_former_facts(signature: Signature, event: Thing, title: str, other_halls: list[str]) -> None:
    """Adds the facts by which an event may have been known before the site, or a repair, changed them."""
    first, (kind, _, when, hall) = event.mentions[0], signature.basis
    page = first.url_key or first.page_key
    earlier = (
        *(moment_of(mention.text("previousStartDate")).key for mention in event.mentions),
        signature.clock,
        signature.day,
    )
    starts = [start for start in dict.fromkeys(earlier) if when and start and start != when]
    signature.former = [(MatchRule.SAME_FACTS, kind, title, start, hall) for start in starts]
    signature.former += [(MatchRule.SAME_FACTS, kind, title, when, other) for other in other_halls]
    # Before it was found to be a night of its show, it had no name, and maybe no venue.
    if when and "name" not in first.entities[0].properties:
        urls = dict.fromkeys((page, first.page_key))
        signature.former += [(MatchRule.SAME_FACTS, kind, url, when, name) for url in urls for name in ("", hall)]
    # Before its page supplied its dates, it had none. If they are several, their series stands for it.
    stated = first.entities[0].properties.get("startDate", ())
    if any(FROM_PAGE.code in start.origin.repairs for start in stated) and (len(stated) == 1 or first.groups_others):
        signature.former += [(MatchRule.SAME_FACTS, "Event", name, "", hall) for name in (*_titles(event), page)]
    # Before its nights were matched to it, a series was an event: one that lasts, or one with no date.
    if first.groups_others and first.is_span:
        signature.former.append((MatchRule.SAME_END, title, first.end.day, hall))
    elif first.groups_others:
        signature.former.append((MatchRule.SAME_FACTS, "Event", title, "", hall))


def _plainness(moment: Moment) -> tuple[object, ...]:
    return moment.doubtfulness, moment


def _add_facts_as_read(signature: Signature, event: Thing, start: Moment, urls: list[str]) -> None:
    """Markup that arrives may add a venue, an offset or a subtitle all at once. Only read events hold these keys."""
    first = event.mentions[0]
    names = [*_titles(event)[:1], id_key(main_parts(first.stated_text("name"))[0], "Event"), *urls[:1]]
    marks = [mark for mark in dict.fromkeys(names) if mark]
    signature.as_read = [(mark, time) for time in (*local_clocks(start), start.day) for mark in marks]
    if all(trust_of(mention.syntax) < Trust.DECLARED for mention in event.mentions):
        for mark in marks:
            signature.add(MatchRule.READ_BEFORE, mark, start.clock or start.day)


def _announces_change(event: Mention) -> bool:
    return "previousStartDate" in event.properties or event.text("eventStatus").endswith(("Rescheduled", "Postponed"))
