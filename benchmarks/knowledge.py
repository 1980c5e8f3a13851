"""The knowledge graph at full size, and the accuracy of its reconciliation.

Sources are generated from one invented world, so the right answers are known. The world is full of near misses.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from math import comb

from stdnum.iso7064.mod_11_2 import calc_check_digit

from artsdata_assets.graph.serialize import to_jsonld
from artsdata_assets.knowledge.reconcile.matching import match
from artsdata_assets.knowledge.reconcile.rulings import Rulings
from artsdata_assets.knowledge.records import records_of
from artsdata_assets.model.graph import Graph, Link, Node, Text
from artsdata_assets.publish.versions import save_version
from artsdata_assets.sources.model import Source
from artsdata_assets.store import open_store
from artsdata_assets.store.leases import hold
from artsdata_assets.vocabulary import DERIVED_FROM, SCHEMA, XSD
from benchmarks.measuring import artsdata, new_installation, row

GIVEN = ["Anaïs", "Benoît", "Chloé", "Dev", "Élise", "Farid", "Grace", "Hugo", "Inès", "Jun", "Kateri", "Léo"]
FAMILY = ["Arsenault", "Boivin", "Côté", "Diallo", "Evans", "Fortin", "Gill", "Huang", "Iqbal", "Joly", "King"]
HALLS = ["Théâtre du Quai", "Salle St-Denis", "The Old Mill", "Arts & Letters Hall", "Le Petit Studio"]
SHOWS = ["Les Marées", "Winter Light", "Symphony No.", "Contes du nord", "The Long Table"]
EASTERN = timezone(timedelta(hours=-4))
EVENTS_PER_SOURCE = 246


@dataclass(frozen=True)
class Show:
    title: str
    venue: int
    start: datetime
    artist: int


@dataclass
class World:
    """Many people share a name, each hall's name is used in many towns, and two halls share each postal code."""

    sources: int
    events: int = EVENTS_PER_SOURCE
    truth: dict[str, tuple[str, object]] = field(default_factory=dict)
    """What each record really is, by IRI."""

    def hall_name(self, venue: int) -> str:
        return HALLS[venue % 5]

    def artist_name(self, artist: int) -> str:
        return f"{GIVEN[artist % 12]} {FAMILY[artist // 12 % 11]}"

    def artist_pages(self, artist: int) -> list[str]:
        """Returns pages that a site may link an artist to. Other artists have them too."""
        return [f"https://{FAMILY[artist // 12 % 11]}.example/".replace("ôté", "ote"), "https://agency.example/roster"]

    def graph(self, number: int, edition: int = 0) -> Graph:
        """Four sources in five are a venue's site. The fifth sells some of the tickets of the four before it."""
        chance = random.Random(f"{number} {edition}")
        site = _Site(f"https://site{number}.example", chance, self, is_seller=number % 5 == 4)
        if site.is_seller:
            shows = chance.sample([s for venue in range(number - 4, number) for s in self._season(venue)], self.events)
        else:
            shows = self._season(number, skipped=20 * edition)
        for show in shows:
            site.add_event(show)
            if site.is_seller and chance.random() < 0.05:
                site.add_event(Show(f"Parking: {show.title}", show.venue, show.start, show.artist))
        return site.graph

    def _season(self, venue: int, skipped: int = 0) -> list[Show]:
        """Each day has a matinee and an evening of one show, which the other venues have on that day too."""
        first = datetime(2044, 5, 1, 14, tzinfo=EASTERN)
        return [
            Show(
                f"{SHOWS[day % 5]} {day}",
                venue,
                first + timedelta(days=day, hours=6.5 * evening),
                random.Random(f"{venue} {day}").randrange(self.sources * self.events // 6),
            )
            for day, evening in (divmod(n, 2) for n in range(skipped, skipped + self.events))
        ]


@dataclass
class _Site:
    origin: str
    chance: random.Random
    world: World
    is_seller: bool
    graph: Graph = field(default_factory=dict)

    def add_event(self, show: Show) -> None:
        path = f"events/{show.venue}-{show.start:%m%d%H}-{len(show.title)}"
        page = Link(f"{self.origin}/{path}.html")
        offer = {"price": Text("25.00", datatype=f"{XSD}decimal"), "priceCurrency": Text("CAD")}
        event = self._add(
            path,
            self.chance.choice(["Event", "TheaterEvent", "MusicEvent"]),
            name=Text(self._title(show), "en"),
            description=Text(f"{show.title} comes to town, on {show.start:%B %d}. " * 4, "en"),
            startDate=self._start(show.start),
            endDate=Text((show.start + timedelta(hours=2)).isoformat(), datatype=f"{XSD}dateTime"),
            eventStatus=Link(f"{SCHEMA}EventScheduled"),
            eventAttendanceMode=Link(f"{SCHEMA}OfflineEventAttendanceMode"),
            image=Link(f"{self.origin}/{path}.jpg"),
            url=page,
            location=self._place(show.venue),
            performer=self._person(show.artist),
            offers=self._add(f"{path}/offer", "Offer", availability=Link(f"{SCHEMA}InStock"), url=page, **offer),
            **{DERIVED_FROM: page},
        )
        self.world.truth[event.iri] = "performances", show

    def _title(self, show: Show) -> str:
        """The last spelling is one that no rule recognizes."""
        spellings = ["{}", "{} Tickets", "{} – On tour", "Radio Nord presents {}", "An evening with {}"]
        return self.chance.choices(spellings, [5, 2, 2, 1, 1])[0].format(show.title) if self.is_seller else show.title

    def _start(self, start: datetime) -> Text:
        moments = [start, start.astimezone(UTC), start.replace(tzinfo=None)] if self.is_seller else [start]
        return Text(self.chance.choice(moments).isoformat(), datatype=f"{XSD}dateTime")

    def _place(self, venue: int) -> Link:
        if (known := f"{self.origin}/places/{venue}") in self.graph:
            return Link(known)
        name, code = self.world.hall_name(venue), f"G{venue // 200}R {venue // 20 % 10}X{venue // 2 % 10}"
        if self.is_seller:
            name = self.chance.choice([name.upper(), name.replace("&", "and").replace("St-", "Saint-")])
            code = code.replace(" ", "").lower()
        address = self._add(f"places/{venue}/address", "PostalAddress", postalCode=Text(code))
        self.world.truth[known] = "places", venue
        return self._add(f"places/{venue}", "Place", name=Text(name), address=address)

    def _person(self, artist: int) -> Link:
        """Most have one identifier, in some spelling; a few have another, or both, or nothing but a name."""
        if (known := f"{self.origin}/people/{artist}") in self.graph:
            return Link(known)
        person = self._add(f"people/{artist}", "Person", name=Text(self.world.artist_name(artist)))
        item = self.chance.choice(["http://www.wikidata.org/entity/Q", "https://www.wikidata.org/wiki/Q"])
        code = f"{artist + 1:015}"
        wikidata, isni = f"{item}{artist + 1}", f"https://isni.org/isni/{code}{calc_check_digit(code)}"
        stated = self.chance.choices([[wikidata], [wikidata, isni], [isni], []], [58, 35, 4, 3])[0]
        misleading = self.chance.choice(self.world.artist_pages(artist))
        self.graph[known].properties["sameAs"] = [*map(Link, [*stated, misleading])]
        self.world.truth[known] = "people", artist
        return person

    def _add(self, path: str, type: str, **values: Text | Link) -> Link:
        node = Node(f"{self.origin}/{path}", [type], {name: [value] for name, value in values.items()})
        self.graph[node.id] = node
        return Link(node.id)


def accuracy(world: World) -> dict[str, tuple[int, int, int]]:
    """By sort of thing: how many pairs of records are the same, were merged rightly, and were merged wrongly."""
    records = [record for n in range(world.sources) for record in records_of(f"site{n}", world.graph(n))]
    true, right, merged = Counter[str](), Counter[str](), Counter[str]()
    for (sort, _), size in Counter(world.truth[record.id] for record in records).items():
        true[sort] += comb(size, 2)
    for group in match(records, Rulings([])).groups:
        merged[world.truth[group[0].id][0]] += comb(len(group), 2)
        for (sort, _), size in Counter(world.truth[record.id] for record in group).items():
            right[sort] += comb(size, 2)
    return {sort: (true[sort], right[sort], merged[sort] - right[sort]) for sort in sorted(true)}


def _save(number: int, graph: Graph) -> int:
    source = Source.model_validate({"artifact": f"site{number}", "page_url": f"https://site{number}.example/"})
    with open_store() as store, hold(store, source.artifact) as lease:
        save_version(store, source, to_jsonld(graph), graph, lease, forced=True)
    return sum(len(node.types) + sum(map(len, node.properties.values())) for node in graph.values())


def knowledge(sources: int = 200) -> None:
    world = World(sources)
    with new_installation():
        triples = sum(_save(number, world.graph(number)) for number in range(sources))
        first = artsdata("knowledge")
        row(f"Knowledge graph of {sources} sources and {triples:,} triples", first)
        _save(0, world.graph(0, edition=1))
        changed = artsdata("knowledge")
        row("The same, one source changed", f"{changed}; {changed.wall / first.wall:.2f} of the first build")
        row("The same, nothing changed", artsdata("knowledge"))
        row("`artsdata query shared-venues` on it", artsdata("query", "shared-venues"))
    for sort, (true, right, wrong) in accuracy(world).items():
        row(f"Reconciled {sort}", f"{right / true:.1%} of {true:,} true pairs, {wrong} wrong merges")
