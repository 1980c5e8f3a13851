"""Questions for Artsdata's reconciliation API, which follows the W3C 1.0 draft."""

import json
from contextlib import suppress

import msgspec

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.knowledge.identifiers import ARTSDATA
from artsdata_assets.knowledge.outside.client import Client, Overwhelmed
from artsdata_assets.knowledge.outside.replies import Answers, Question, Row
from artsdata_assets.knowledge.records import Record
from artsdata_assets.vocabulary import SCHEMA

_TYPES = {
    "Person": "schema:Person",
    "Organization": "schema:Organization",
    "Place": "schema:Place",
    "Agent": "dbo:Agent",
}


class _Candidate(msgspec.Struct):
    id: str
    name: str | None = None
    description: str | None = None
    match: bool = False

    @property
    def identifier(self) -> str | None:
        return ARTSDATA.identifier(self.id) or identifier_at(self.id)


class _Result(msgspec.Struct):
    candidates: list[_Candidate]


class _Reply(msgspec.Struct):
    results: list[_Result]


def by_identifier(record: Record, identifier: str) -> str:
    """Returns a query for the things that have this identifier. It holds no name, so that no match can rest on one."""
    return _query(record, _condition(f"{SCHEMA}sameAs", identifier, required=True))


def by_name(record: Record, name: str, *, town: str = "") -> str:
    """Returns a query by name. The service matches a place only if its postal code or its town agrees too."""
    code = record.postal_code
    written = f"{code[:3]} {code[3:]}" if len(code) == 6 and not code.isdigit() else code
    address = [
        _condition(f"<{SCHEMA}address>/<{SCHEMA}{part}>", value, required=False)
        for part, value in (("postalCode", written), ("addressLocality", town))
        if value
    ]
    return _query(record, {"matchType": "name", "propertyValue": name}, *address)


def _condition(property_id: str, value: str, *, required: bool) -> dict[str, object]:
    return {"matchType": "property", "propertyId": property_id, "propertyValue": value, "required": required}


def _query(record: Record, *conditions: dict[str, object]) -> str:
    return json.dumps({"type": _TYPES[record.type], "limit": 5, "conditions": conditions}, ensure_ascii=False)


def search(client: Client, endpoint: str, record_type: str, name: str) -> list[tuple[str, str, str]]:
    """Returns each candidate's identifier, name and description, for a person to choose among."""
    query = {"type": _TYPES[record_type], "limit": 10, "conditions": [{"matchType": "name", "propertyValue": name}]}
    [result] = _results(client, endpoint, [query])
    return [(one.identifier, one.name or "", one.description or "") for one in result.candidates if one.identifier]


def _ask(client: Client, endpoint: str, queries: list[str]) -> Answers:
    results = _results(client, endpoint, [json.loads(query) for query in queries])
    return {query: _matches(query, result) for query, result in zip(queries, results, strict=True)}


def _results(client: Client, endpoint: str, queries: list[object]) -> list[_Result]:
    url = f"{endpoint.rstrip('/').removesuffix('/match')}/match"
    body = client.post(url, json={"queries": queries})
    with suppress(ValueError):
        if len(results := msgspec.json.decode(body, type=_Reply).results) == len(queries):
            return results
    raise Overwhelmed(f"{url} sent a reply that is cut off, or that does not answer each query.")


def _matches(query: str, result: _Result) -> list[Row]:
    """Returns the candidates that are matches. Scores have no fixed scale, so they play no part.

    A required condition filters the candidates, so each has the identifier that was asked for. The service's own
    `match` would miss most: it knows only Wikidata's and, but for places, ISNI's.
    """
    is_filtered = any(condition.get("required") for condition in json.loads(query)["conditions"])
    return [
        {"id": one.identifier, "name": one.name or ""}
        for one in result.candidates
        if (is_filtered or one.match) and one.identifier
    ]


MATCHES = Question("artsdata", "match", _ask, max_batch=25, trusts_silence=False)
"""Its subjects are queries, as `by_identifier` and `by_name` write them."""
