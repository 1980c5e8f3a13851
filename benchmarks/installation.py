"""A large installation, made without crawling.

Versions, questions and statements are made by the product's own functions, from generated graphs. The results of the
stages are copies of those of one real run, so no page is stored and a source cannot be rebuilt.
"""

import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from artsdata_assets.graph.filling.register_fills import OwnWord
from artsdata_assets.graph.serialize import to_jsonld
from artsdata_assets.model.event_days import last_day
from artsdata_assets.model.graph import Graph, Link, Node, Text, events
from artsdata_assets.pipeline.attempts import JOURNALS, Journal
from artsdata_assets.pipeline.decisions import DecisionsInForce
from artsdata_assets.pipeline.results import CACHED_RESULTS, LAST_CRAWLS, StageResult, results_of
from artsdata_assets.pipeline.stages import STAGES
from artsdata_assets.publish.history import History
from artsdata_assets.publish.knowledge_gates import SAVED_GATES, gate_of
from artsdata_assets.publish.versions import save_version
from artsdata_assets.questions.asking import ask
from artsdata_assets.questions.build import Build
from artsdata_assets.questions.stored import keep_questions
from artsdata_assets.register import entries
from artsdata_assets.register.model import Ref, Statement
from artsdata_assets.register.statements import statements_of
from artsdata_assets.register.updating import contents_of, source_digests
from artsdata_assets.scheduling.cron import last_firing
from artsdata_assets.scheduling.polling import POLLS, Poll
from artsdata_assets.sources.catalog import load_catalog, parse_source
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.file_stamps import SETTLING_SECONDS
from artsdata_assets.store import Store, open_store
from artsdata_assets.store.leases import hold
from benchmarks import venue
from benchmarks.crawls import by_sitemap
from benchmarks.knowledge import HALLS, World
from benchmarks.measuring import new_installation
from tests.support.command import write_source
from tests.support.stages import run_stages

EVENTS_PER_SOURCE = 100
TOWNS = ["Rimouski", "Gaspé", "Sept-Îles", "Moncton", "Sudbury", *(f"Canton {number}" for number in range(95))]
SYLLABLES = [consonant + vowel for consonant in "bdfglmnprstv" for vowel in "aeiou"]
NEVER_POLLED = Poll(datetime(2999, 1, 1, tzinfo=UTC))
"""The sites do not exist, so their turn must never come."""


class Country(World):
    """One hall in ten has one of five common names. One artist in five has a namesake, and one in fifty an agency."""

    def hall_name(self, venue: int) -> str:
        return HALLS[venue // 10 % 5] if venue % 10 == 0 else f"{HALLS[venue % 5]} {_word(venue)}"

    def artist_name(self, artist: int) -> str:
        named_after = artist - 1 if artist % 10 == 1 else artist
        return f"{super().artist_name(named_after)} {_word(named_after // 132)}"

    def artist_pages(self, artist: int) -> list[str]:
        agency = [f"https://agency.example/{artist // 1000}"] if artist % 50 == 7 else []
        return agency or [f"https://social.example/{artist}"]


def _word(number: int) -> str:
    return "".join(SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3)).title()


@dataclass
class Fleet:
    store: Store
    sources: int

    def build(self) -> None:
        holders: dict[int, list[Ref]] = defaultdict(list)
        for number in range(self.sources):
            source, graph = Source(artifact=f"site-{number}"), self.graph(number)
            self._publish(source, graph)
            self._file(source.artifact, statements_in(source.artifact, graph), holders)
            self._leave_questions(source, graph)
            write_source(source.artifact, page_url=f"https://site{number}.example/")
        entries.HOLDERS.put_many(self.store, entries.SCOPE, {str(key): refs for key, refs in holders.items()})

    def graph(self, number: int, edition: int = 0) -> Graph:
        """In edition 1, a fifth of a source's events are gone, and as many are new."""
        graph = Country(self.sources, EVENTS_PER_SOURCE).graph(number, edition)
        for node in graph.values():
            if code := node.text("postalCode"):
                town = random.Random(code.replace(" ", "").upper()).choice(TOWNS)
                node.properties["addressLocality"] = [Text(town)]
        return graph

    @property
    def town(self) -> str:
        """One that has events, whatever the size."""
        return next(filter(None, (node.text("addressLocality") for node in self.graph(1).values())))

    def versions(self, number: int) -> int:
        return len(History(self.store, f"site-{number}").versions())

    def change(self, number: int) -> Graph:
        """Saves a source's other edition as its next version, and returns it."""
        graph = self.graph(number, self.versions(number) % 2)
        self._publish(Source(artifact=f"site-{number}"), graph)
        return graph

    def bring_up_to_date(self) -> None:
        """Gives each source the state of one that was crawled on schedule by this code, and has nothing to do."""
        results, journal = _one_real_run()
        decisions, digests = DecisionsInForce.read(self.store), source_digests(self.store)
        usable = Counter(filter(None, map(last_day, events(self.graph(0)))))
        figures = replace(journal.figures, events=EVENTS_PER_SOURCE, usable_events=usable)
        now = datetime.now(UTC)
        for name, source in load_catalog().sources.items():
            if not source.is_automated:
                continue
            for stage in STAGES:
                result = replace(results[stage.name], inputs=stage.inputs(source, results, decisions.stored(name)))
                result.register = None if result.register is None else digests.get(name, "")
                table, key = (LAST_CRAWLS, "") if stage.durable else (CACHED_RESULTS, stage.name)
                table.put(self.store, name, result, key)
            crawled = last_firing(source, now) + timedelta(seconds=1)
            JOURNALS.put(self.store, name, replace(journal, crawl_started=crawled, succeeded=crawled, figures=figures))
            POLLS.put(self.store, name, NEVER_POLLED)
        time.sleep(SETTLING_SECONDS)

    def _publish(self, source: Source, graph: Graph) -> None:
        with hold(self.store, source.artifact) as lease:
            SAVED_GATES.put(self.store, source.artifact, gate_of(source))
            save_version(self.store, source, to_jsonld(graph), graph, lease, forced=True)
        source.output_file.unlink()

    def _file(self, name: str, statements: list[Statement], holders: dict[int, list[Ref]]) -> None:
        """Unlike a run, it does not work out what each source gains, and gives each a made-up digest of that."""
        own = {found.ref: entries.Filed(found, sorted(entries.keys_of(found))) for found in statements}
        for ref, found in own.items():
            for key in found.keys:
                holders[key].append(ref)
        entries.STATEMENTS.put_many(self.store, entries.SCOPE, {" ".join(ref): found for ref, found in own.items()})
        entries.CONTENTS.put(self.store, entries.SCOPE, contents_of(own), name)
        entries.DIGESTS.put(self.store, entries.SCOPE, "0" * 16, name)

    def _leave_questions(self, source: Source, graph: Graph) -> None:
        """For its questions, each site has a few halls of its own that are known only by name."""
        for at, event in enumerate(events(graph)[:20]):
            hall = Node(f"{event.id}/hall", ["Place"], {"name": [Text(f"Grange {source.artifact} {'ABCD'[at % 4]}")]})
            graph[hall.id], event.properties["location"] = hall, [Link(hall.id)]
        keep_questions(self.store, source.artifact, ask(Build(source, graph, [], [], None, source.today())), [])


def statements_in(name: str, graph: Graph) -> list[Statement]:
    return statements_of(name, OwnWord(graph, graph, []))


def _one_real_run() -> tuple[dict[str, StageResult], Journal]:
    with venue.venues(20) as [origin], new_installation(), open_store() as store:
        run_stages(store, parse_source(by_sitemap(origin) | {"artifact": "venue"}, origin="venue"))
        return results_of(store, "venue"), JOURNALS.get(store, "venue")
