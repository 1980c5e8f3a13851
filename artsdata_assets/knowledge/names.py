"""The IRIs that the knowledge graph makes up, and the prefixes that every query may use."""

import re

from artsdata_assets.vocabulary import PROV, SCHEMA, XSD

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
DCTERMS = "http://purl.org/dc/terms/"
WD = "http://www.wikidata.org/entity/"
WDT = "http://www.wikidata.org/prop/direct/"
GVP = "http://vocab.getty.edu/ontology#"
ADR = "http://kg.artsdata.ca/resource/"

TERM = "urn:artsdata:term:"
ENTITY = "urn:artsdata:entity:"
RECORD = "urn:artsdata:record:"
GRAPH = "urn:artsdata:graph:"
SOURCE_GRAPH = "urn:artsdata:graph:source:"

PREFIXES = {
    "schema": SCHEMA,
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "prov": PROV,
    "dcterms": DCTERMS,
    "wd": WD,
    "wdt": WDT,
    "gvp": GVP,
    "adr": ADR,
    "kg": TERM,
    "entity": ENTITY,
    "graph": GRAPH,
    "source": SOURCE_GRAPH,
}


def in_our_spelling(text: str) -> str:
    """The graph has schema.org under `http` alone, so a query or a schema under `https` would match nothing."""
    return re.sub(r"(^|<)https://schema\.org/", rf"\1{SCHEMA}", text)
