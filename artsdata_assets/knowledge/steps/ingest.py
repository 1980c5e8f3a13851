"""Each source's last good version, in a named graph of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import ArtsdataError, StoreError
from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.graph_store import SCOPE, NamedGraph, store_graph
from artsdata_assets.knowledge.intake import shex
from artsdata_assets.knowledge.intake.clashes import clashing, renamed
from artsdata_assets.knowledge.intake.preparing import valid_lines, without_blank_nodes
from artsdata_assets.knowledge.names import SOURCE_GRAPH
from artsdata_assets.knowledge.outside.documents import document
from artsdata_assets.knowledge.records import Record, records_of
from artsdata_assets.knowledge.triples import unpack
from artsdata_assets.knowledge.versioned_map import VersionedMap
from artsdata_assets.model.graph import Graph
from artsdata_assets.publish import History, last_good_versions
from artsdata_assets.publish.knowledge_gates import Gate
from artsdata_assets.sources.settings.fields import is_web_url, suggestion
from artsdata_assets.sources.settings.validation import ValidationSettings
from artsdata_assets.validation import check, load_shapes


@dataclass(frozen=True)
class Admission:
    """Which of a source's versions is in the graph, and why a newer one is not."""

    digest: str | None = None
    """Of the last version that passed the gate."""
    prepared: str = ""
    """The key of its graph among the step's reusable work."""
    judged: str = ""
    """The fingerprint of the last version offered, and of the schema that it met."""
    refusal: str = ""
    left_out: int = 0
    """How many of its triples are not valid RDF."""


ADMISSIONS = VersionedMap("admissions", Admission)
SCHEMAS = VersionedMap("shex schemas", str)


def make(build: Build) -> None:
    _Intake(build).run()


class _Intake:
    def __init__(self, build: Build) -> None:
        self._build, self._edition_store, self._outcome = build, build.edition.store, build.outcome
        self._reusable = build.reusable
        self._schema = cache(self._read_schema)

    def run(self) -> None:
        admissions = self._build.recall(ADMISSIONS)
        graphs = {}
        for source, digest in sorted(self._offered().items()):
            admission = admissions[source] = self._admit(source, digest, admissions.get(source, Admission()))
            if admission.prepared in self._reusable:
                graphs[source] = self._outcome.reusable[admission.prepared] = self._reusable[admission.prepared]
            if admission.refusal:
                self._outcome.held.append(f"{source}: its graph stays as it was, because {admission.refusal}")
            if admission.left_out:
                self._outcome.findings.append(f"{source}: {admission.left_out} malformed triples are left out.")
        self._build.remember(ADMISSIONS, admissions)
        displaced = clashing(
            record for graph in graphs.values() for record in graph.read_notes(self._edition_store, list[Record])
        )
        graphs |= {source: self._set_apart(source, graphs[source], iris) for source, iris in displaced.items()}
        self._outcome.graphs = {SOURCE_GRAPH + source: graph for source, graph in graphs.items()}
        self._outcome.counts = {"sources": len(graphs), "renamed": sum(map(len, displaced.values()))}

    def _offered(self) -> dict[str, str]:
        """Returns the digest of the last good version of each source that is not excluded."""
        store, day = self._build.store, self._build.edition.as_of
        latest, excluded = last_good_versions(store), self._build.config.exclude
        if not latest:
            self._outcome.findings.append("No source has a good version yet. Start with `artsdata run`.")
        self._outcome.findings += [
            f'`exclude` names "{name}", which has no version.{suggestion(name, latest)}'
            for name in excluded
            if name not in latest
        ]
        latest = {name: version for name, version in latest.items() if name not in excluded}
        versions = {name: History(store, name).as_of(day) for name in latest} if day else latest
        return {name: version.digest for name, version in versions.items() if version}

    def _admit(self, source: str, digest: str, last: Admission) -> Admission:
        """Returns which version enters the graph: the new one if it passes its gate, or else the last that did."""
        gate = self._build.settings.gates.get(source, Gate())
        read = cache(lambda digest: self._read(source, digest, gate))
        admission = last
        with self._noting_failure(source):
            admission = self._judge(digest, gate, last, read)
        if admission.digest is None or (gate.broken_file and admission.prepared in self._reusable):
            return admission
        with self._noting_failure(source):
            key, left_out = fingerprint(source, admission.digest, gate.drop_under), last.left_out
            if key not in self._reusable:
                lines, left_out = valid_lines(read(admission.digest))
                records = records_of(source, read(admission.digest))
                self._reusable[key] = store_graph(
                    self._edition_store, lines, [f"urn:sha256:{admission.digest}"], records
                )
            return replace(admission, prepared=key, left_out=left_out)
        return last

    def _judge(self, digest: str, gate: Gate, last: Admission, read: Callable[[str], Graph]) -> Admission:
        if gate.broken_file:
            return replace(last, judged="", refusal=f"its gate may be in {gate.broken_file}, which is broken.")
        schema = self._schema(gate.shex) if gate.shex else None
        judged, refusal = fingerprint(digest, schema, gate.drop_under), last.refusal
        if judged != last.judged:
            refusal = shex.refusal(read(digest), schema) if schema else ""
        return Admission(last.digest if refusal else digest, judged=judged, refusal=refusal)

    @contextmanager
    def _noting_failure(self, source: str) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except ArtsdataError as error:
            self._outcome.failures.append(f"{source}: its graph stays as it was. {error}")

    def _read(self, source: str, digest: str, gate: Gate) -> Graph:
        history = History(self._build.store, source)
        version = next((version for version in history.versions() if version.digest == digest), None)
        if version is None:
            return {}
        graph = without_blank_nodes(source, history.graph(version))
        return _without_violations(graph, gate) if gate.drop_under else graph

    def _read_schema(self, schema: str) -> str:
        return document(self._build, SCHEMAS, schema, lambda reply: reply.text) if is_web_url(schema) else schema

    def _set_apart(self, source: str, graph: NamedGraph, displaced: set[str]) -> NamedGraph:
        """Returns a source's graph with new names for the IRIs that clash with another source's."""
        key = fingerprint(graph, sorted(displaced))
        if key not in self._reusable:
            lines = unpack(self._edition_store.get_blob(SCOPE, graph.blob))
            lines, records = renamed(source, lines, graph.read_notes(self._edition_store, list[Record]), displaced)
            self._reusable[key] = store_graph(self._edition_store, lines, graph.used, records)
        self._outcome.findings.append(
            f"{source}: {len(displaced)} of its IRIs, such as {min(displaced)}, may mean something else in another "
            "source, and are renamed here."
        )
        return self._outcome.reusable.setdefault(key, self._reusable[key])


def _without_violations(graph: Graph, gate: Gate) -> Graph:
    return check(graph, load_shapes(ValidationSettings.model_validate(gate.drop_under)), "drop").graph


STEP = Step(
    "knowledge_graph",
    "Each source's last good version, in a named graph of its own. One that fails its ShEx gate keeps its last graph.",
    make,
    always=True,
)
