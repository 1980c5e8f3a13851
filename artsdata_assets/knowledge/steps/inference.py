"""What follows from the class and property hierarchies, so that a TheaterEvent is found as an Event."""

from collections.abc import Iterator

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import ArtsdataError, StoreError
from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.graph_store import SCOPE, store_graph
from artsdata_assets.knowledge.ontology import Axiom, Reasoner, read_axioms, schema_org_axioms
from artsdata_assets.knowledge.outside.documents import document
from artsdata_assets.knowledge.triples import unpack
from artsdata_assets.knowledge.versioned_map import VersionedMap
from artsdata_assets.vocabulary import SCHEMA

ONTOLOGIES = VersionedMap("ontologies", list[Axiom])


def make(build: Build) -> None:
    """Infers triples. Axioms come only from the settings, so that no site can change what others' data means."""
    build.used.add(SCHEMA)
    axioms = [*schema_org_axioms(), *_named_axioms(build)]
    reasoner, rules, store = Reasoner(axioms), fingerprint(axioms), build.edition.store
    reusable = build.reusable
    following: list[str] = []
    stated: set[str] = set()
    for _, graph in sorted(build.graphs_before().items()):
        # No rule joins two triples, so what follows from a graph can be reused until that graph changes.
        key = fingerprint(graph.blob, rules)
        if key not in reusable:
            new, inferable = reasoner.entailed(unpack(store.get_blob(SCOPE, graph.blob)))
            reusable[key] = store_graph(store, new, notes=sorted(inferable))
        share = build.outcome.reusable[key] = reusable[key]
        following += unpack(store.get_blob(SCOPE, share.blob))
        stated.update(share.read_notes(store, list[str]))
    build.replace_graph(line for line in following if line not in stated)


def _named_axioms(build: Build) -> Iterator[Axiom]:
    for ontology in build.config.ontologies:
        yield from _downloaded(build, ontology) if isinstance(ontology, str) else ontology


def _downloaded(build: Build, url: str) -> list[Axiom]:
    build.used.add(url)
    try:
        return document(build, ONTOLOGIES, url, lambda reply: read_axioms(reply.body, url, url, reply.content_type))
    except StoreError:
        raise
    except ArtsdataError as error:
        build.outcome.failures.append(f"An ontology is left out. {error}")
        return []


def after(*steps: Step) -> Step:
    return Step(
        "inferred_graph",
        "The RDFS closure (subclass, subproperty) under schema.org and the named ontologies: only the new triples.",
        make,
        after=tuple(step.name for step in steps),
    )
