"""Questions for SPARQL services."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import msgspec
from pyoxigraph import Literal, NamedNode

from artsdata_assets.knowledge.names import PREFIXES
from artsdata_assets.knowledge.outside.client import Client, Overwhelmed
from artsdata_assets.knowledge.outside.replies import Answers, Question, Row
from artsdata_assets.knowledge.triples import Term, for_sparql

_PROLOGUE = "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in ("schema", "rdfs", "wd", "wdt", "gvp"))


class _Term(msgspec.Struct):
    value: str


class _Results(msgspec.Struct):
    bindings: list[dict[str, _Term]]


class _Reply(msgspec.Struct):
    results: _Results


def sparql_question(
    name: str, query: str, terms: Callable[[str], Iterable[Term]] = lambda s: [NamedNode(s)]
) -> Question:
    """Returns a question whose `query` selects `?key`, and has `$SUBJECTS` where `?subject` is to be bound.

    A subject is an IRI, unless `terms` says how the service writes it. It enters the query only as an escaped term.
    """

    def ask(client: Client, endpoint: str, subjects: list[str]) -> Answers:
        pairs = " ".join(f"({Literal(subject)} {term})" for subject in subjects for term in terms(subject))
        values = for_sparql(f"VALUES (?key ?subject) {{ {pairs} }}")
        found = defaultdict(list)
        for row in select(client, endpoint, query.replace("$SUBJECTS", values)):
            found[row.pop("key", "")].append(row)
        return found

    return Question(name, query, ask)


def one_of(variable: str, iris: Iterable[str]) -> str:
    """Returns the clause that binds a variable to each of these IRIs."""
    return f"VALUES ?{variable} {{ {' '.join(str(NamedNode(iri)) for iri in iris)} }}"


def select(client: Client, endpoint: str, query: str) -> list[Row]:
    body = client.post(
        endpoint, data={"query": _PROLOGUE + query}, headers={"Accept": "application/sparql-results+json"}
    )
    try:
        bindings = msgspec.json.decode(body, type=_Reply).results.bindings
    except (msgspec.DecodeError, UnicodeDecodeError):
        # A query that times out while streaming still has status 200.
        raise Overwhelmed(f"{endpoint} sent a reply that is cut off, or that is not SPARQL results.") from None
    return [{name: term.value for name, term in binding.items()} for binding in bindings]
