"""Rebuilds the table of schema.org facts from a release.

python scripts/make_vocabulary.py schemaorg-current-http.ttl schemaorgcontext.jsonld
"""

import json
import sys
from pathlib import Path

from rdflib import RDF, RDFS, Graph, Namespace

SCHEMA = Namespace("http://schema.org/")
TABLE = Path(__file__).parent.parent / "artsdata_assets/vocabulary/schemaorg.json"


def names(terms):
    return sorted(term.removeprefix(SCHEMA) for term in terms if term.startswith(SCHEMA))


def facts(graph: Graph, context: dict) -> dict:
    def related(subjects, predicate):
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


def one_fact_per_line(tables: dict) -> str:
    def rows(table):
        return ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())

    return "{\n" + ",\n".join(f'"{name}": {{\n{rows(table)}\n}}' for name, table in tables.items()) + "\n}\n"


if __name__ == "__main__":
    vocabulary, context = map(Path, sys.argv[1:])
    TABLE.write_text(one_fact_per_line(facts(Graph().parse(vocabulary), json.loads(context.read_bytes())["@context"])))
