"""Rebuilds the table of schema.org facts from a release.

python scripts/make_vocabulary.py schemaorg-current-http.ttl schemaorgcontext.jsonld
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rdflib import RDF, RDFS, Graph, Namespace, Node, URIRef

SCHEMA = Namespace("http://schema.org/")
TABLE = Path(__file__).parent.parent / "artsdata_assets/vocabulary/schemaorg.json"


def names(terms: Iterable[Node]) -> list[str]:
    """Returns the names of the terms that are schema.org's."""
    return sorted(iri.removeprefix(SCHEMA) for iri in map(str, terms) if iri.startswith(SCHEMA))


def facts(graph: Graph, context: dict[str, Any]) -> dict[str, dict[str, Any]]:
    def related(subjects: list[str], predicate: URIRef) -> dict[str, list[str]]:
        return {name: names(graph.objects(SCHEMA[name], predicate)) for name in subjects}

    types = names(graph.subjects(RDF.type, RDFS.Class))
    properties = names(graph.subjects(RDF.type, RDF.Property))
    enumerations = set(graph.transitive_subjects(RDFS.subClassOf, SCHEMA.Enumeration))
    members = names({member for kind in enumerations for member in graph.subjects(RDF.type, kind)})
    terms = {name: term for name, term in context.items() if isinstance(term, dict)}
    return {
        "parents": related(types, RDFS.subClassOf),
        "domains": related(properties, SCHEMA.domainIncludes),
        "ranges": related(properties, SCHEMA.rangeIncludes),
        "superproperties": {k: v for k, v in related(properties, RDFS.subPropertyOf).items() if v},
        "successors": {k: v[0] for k, v in related(types + properties, SCHEMA.supersededBy).items() if v},
        "members": related(members, RDF.type),
        "coercions": {name: term["@type"] for name, term in sorted(terms.items()) if "@type" in term},
    }


def one_fact_per_line(tables: dict[str, dict[str, Any]]) -> str:
    def rows(table: dict[str, Any]) -> str:
        return ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())

    return "{\n" + ",\n".join(f'"{name}": {{\n{rows(table)}\n}}' for name, table in tables.items()) + "\n}\n"


if __name__ == "__main__":
    vocabulary, context = map(Path, sys.argv[1:])
    TABLE.write_text(one_fact_per_line(facts(Graph().parse(vocabulary), json.loads(context.read_bytes())["@context"])))
