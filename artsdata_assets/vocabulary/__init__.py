"""Facts about the terms of schema.org 30.0, by their bare names. `scripts/make_vocabulary.py` makes the table."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

SCHEMA = "http://schema.org/"
XSD = "http://www.w3.org/2001/XMLSchema#"
PROV = "http://www.w3.org/ns/prov#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
WD = "http://www.wikidata.org/entity/"
ADR = "http://kg.artsdata.ca/resource/"
RDF_TYPE = f"{RDF}type"
DERIVED_FROM = f"{PROV}wasDerivedFrom"

_HOST = r"(?:(?:https?:)?//)?(?:[\w-]+\.)?schema\.org"
_NAMESPACE = re.compile(f"^(?:{_HOST}[/#]*|schema:)", re.IGNORECASE)
_TERM = re.compile(rf"{_HOST}[/#]*(\w[\w-]*)/?", re.IGNORECASE)
_CONTEXT = re.compile(rf"\s*{_HOST}(?:[/#]\S*)?\s*", re.IGNORECASE)
_FACTS = json.loads(files(__name__).joinpath("schemaorg.json").read_bytes())

PARENTS: dict[str, list[str]] = _FACTS["parents"]
"""Every type, with its direct supertypes."""
DOMAINS: dict[str, list[str]] = _FACTS["domains"]
RANGES: dict[str, list[str]] = _FACTS["ranges"]
"""Every property, with the types that its values may have."""
SUPERPROPERTIES: dict[str, list[str]] = _FACTS["superproperties"]
SUCCESSORS: dict[str, str] = _FACTS["successors"]
"""Retired terms, with the term that replaces each."""
MEMBERS: dict[str, list[str]] = _FACTS["members"]
"""Every enumeration member, with its enumerations."""
COERCIONS: dict[str, str] = _FACTS["coercions"]
"""How schema.org's JSON-LD context reads a property's strings: `@id` or `Date`."""

Family = Literal["Event", "Place", "Organization", "Person"]
# Place comes before Organization: Artsdata reads a LocalBusiness, which is both, as a place.
FAMILIES: tuple[Family, ...] = ("Event", "Place", "Organization", "Person")


def is_a(types: Iterable[str], ancestor: str) -> bool:
    return ancestor in _ancestors(tuple(types))


def family(types: Iterable[str]) -> Family | None:
    """Returns which of the four things that Artsdata collects a node with these types is."""
    return _family(tuple(types))


@lru_cache(maxsize=1024)
def _family(types: tuple[str, ...]) -> Family | None:
    return next((kind for kind in FAMILIES if kind in _ancestors(types)), None)


@lru_cache(maxsize=1024)
def _ancestors(types: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(lineage(name) for name in types if name in PARENTS))


@cache
def lineage(name: str) -> frozenset[str]:
    """Returns a schema.org type and all its supertypes."""
    return frozenset([name]).union(*(lineage(parent) for parent in PARENTS.get(name, ())))


def iri(term: str) -> str:
    """Returns the IRI of a bare schema.org term. Terms of other vocabularies are written in full already."""
    return term if ":" in term else SCHEMA + term


def bare(name: str) -> str:
    """Returns a name without schema.org's namespace, however that is spelled. Other names are only trimmed."""
    return _NAMESPACE.sub("", name.strip())


def term_of(iri: str) -> str:
    """Returns the bare term, if an IRI is a well-formed term of schema.org's. Any other IRI stays as it is."""
    return found[1] if (found := _TERM.fullmatch(iri)) else iri


def is_schema_context(url: str) -> bool:
    return bool(_CONTEXT.fullmatch(url))


def over_http(text: str) -> str:
    """Returns an IRI, a query or a schema with schema.org under `http`, which is where our graphs have it."""
    return re.sub(r"(^|<)https://schema\.org/", rf"\1{SCHEMA}", text) if "https://schema" in text else text
