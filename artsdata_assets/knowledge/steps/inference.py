"""What follows from the class and property hierarchies, so that a TheaterEvent is found as an Event."""

from collections.abc import Iterator

from artsdata_assets.errors import ArtsdataError, StoreError
from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.journal import Journal
from artsdata_assets.knowledge.ontology import Axiom, entailed, read_axioms, schema_org_axioms
from artsdata_assets.knowledge.outside.documents import document
from artsdata_assets.knowledge.shelf import SCOPE
from artsdata_assets.knowledge.triples import unpack
from artsdata_assets.vocabulary import SCHEMA

ONTOLOGIES = Journal("ontologies", list[Axiom])


def make(build: Build) -> None:
    """Axioms come only from the settings, so that no site can change what the other sites' data means."""
    build.used.add(SCHEMA)
    axioms = [*schema_org_axioms(), *_named_axioms(build)]
    graphs = build.graphs_before().values()
    lines = (line for graph in graphs for line in unpack(build.edition.shelf.get_blob(SCOPE, graph.blob)))
    build.replace_graph(entailed(lines, axioms))


def _named_axioms(build: Build) -> Iterator[Axiom]:
    for ontology in build.config.ontologies:
        yield from _downloaded(build, ontology) if isinstance(ontology, str) else ontology


def _downloaded(build: Build, url: str) -> list[Axiom]:
    build.used.add(url)
    try:
        return document(build, ONTOLOGIES, url, lambda reply: read_axioms(reply.body, url, reply.content_type))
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
