"""A graph as sorted lines of N-Triples.

Lines keep literals exactly as they were written, which Oxigraph's store does not. Equal graphs are equal bytes,
and the change between two graphs is quick to find.
"""

import re
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode

from artsdata_assets.model.ntriples import spell
from artsdata_assets.vocabulary import RDF_TYPE

Term = NamedNode | Literal
TYPE = RDF_TYPE
_STRETCH_BYTES = 8_000


def triple(subject: str, predicate: str, value: str | Term) -> str:
    """Returns one line. A string is an IRI, or a bare schema.org term; one that is not valid raises ValueError."""
    return f"{NamedNode(subject)} {spell(predicate)} {spell(value) if isinstance(value, str) else value} ."


def pack(lines: Iterable[str]) -> bytes:
    # Sorting comes first, as it is quick on lines that are mostly in order already.
    return "\n".join([*dict.fromkeys(sorted(lines)), ""]).encode()


def unpack(data: bytes) -> list[str]:
    # Not `splitlines`, which also breaks at characters that a literal may hold.
    return data.decode().split("\n")[:-1]


def pieces(data: bytes, size: int) -> Iterator[bytes]:
    """Cuts a packed graph at the first end of a line after every `size` bytes."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + size) + 1 or len(data)
        yield data[start:end]
        start = end


def difference(old: bytes, new: bytes) -> tuple[set[str], set[str]]:
    """Returns the lines removed from a packed graph, and those added. Only the stretches that differ are unpacked."""
    removed: set[str] = set()
    added: set[str] = set()
    start = 0
    for before in pieces(old, _STRETCH_BYTES):
        if new.startswith(before, start):
            start += len(before)
            continue
        last, end = before[:-1].rpartition(b"\n")[2], start
        while end < len(new) and new[end : (line_end := new.index(b"\n", end))] <= last:
            end = line_end + 1
        were, are = set(unpack(before)), set(unpack(new[start:end]))
        removed |= were - are
        added |= are - were
        start = end
    return removed, added.union(unpack(new[start:]))


def for_sparql(text: str) -> str:
    r"""Makes terms safe in a query. Some servers expand `\\u0022` before they parse, which would end a literal."""
    return re.sub(r"\\\\([uU]?)", lambda found: (found[1] and rf"\\\u{ord(found[1]):04X}") or found[0], text)


def as_quads(data: bytes, graph: str) -> bytes:
    return data.replace(b" .\n", f" {NamedNode(graph)} .\n".encode())
