"""A graph as sorted lines of N-Triples.

Lines keep literals exactly as they were written, which Oxigraph's store does not. Equal graphs are equal bytes,
and the change between two graphs is the difference of two sets.
"""

import re
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode

from artsdata_assets.knowledge.names import RDF
from artsdata_assets.vocabulary import iri

Term = NamedNode | Literal
TYPE = f"{RDF}type"


def triple(subject: str, predicate: str, value: str | Term) -> str:
    """One line. A string is an IRI, or a bare schema.org term; one that is not valid raises ValueError."""
    term = NamedNode(iri(value)) if isinstance(value, str) else value
    return f"{NamedNode(subject)} {NamedNode(iri(predicate))} {term} ."


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def pack(lines: Iterable[str]) -> bytes:
    return "\n".join([*sorted(set(lines)), ""]).encode()


def unpack(data: bytes) -> list[str]:
    # Not `splitlines`, which also breaks at characters that a literal may hold.
    return data.decode().split("\n")[:-1]


def for_sparql(text: str) -> str:
    r"""Makes terms safe in a query. Some servers expand `\\u0022` before they parse, which would end a literal."""
    return re.sub(r"\\\\([uU]?)", lambda found: (found[1] and rf"\\\u{ord(found[1]):04X}") or found[0], text)


def as_quads(data: bytes, graph: str) -> bytes:
    return data.replace(b" .\n", f" {NamedNode(graph)} .\n".encode())
