"""Questions for Artsdata's reconciliation API, which follows the W3C 1.0 draft."""

import json

import msgspec

from artsdata_assets.knowledge.identifiers import ARTSDATA, identifier_at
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
    match: bool = False


class _Result(msgspec.Struct):
    candidates: list[_Candidate]


class _Reply(msgspec.Struct):
    results: list[_Result]


def by_identifier(record: Record, identifier: str) -> str:
    """It holds no name, so that a match cannot rest on one."""
    return _query(record, _condition(f"{SCHEMA}sameAs", identifier, required=True))


def by_name(record: Record, name: str) -> str:
    conditions: list[dict[str, object]] = [{"matchType": "name", "propertyValue": name}]
    if code := record.postal_code:
        written = f"{code[:3]} {code[3:]}" if len(code) == 6 and not code.isdigit() else code
        conditions.append(_condition(f"<{SCHEMA}address>/<{SCHEMA}postalCode>", written, required=False))
    return _query(record, *conditions)


def _condition(property_id: str, value: str, *, required: bool) -> dict[str, object]:
    return {"matchType": "property", "propertyId": property_id, "propertyValue": value, "required": required}


def _query(record: Record, *conditions: dict[str, object]) -> str:
    return json.dumps({"type": _TYPES[record.sort], "limit": 5, "conditions": conditions}, ensure_ascii=False)


def _ask(client: Client, endpoint: str, queries: list[str]) -> Answers:
    url = f"{endpoint.rstrip('/').removesuffix('/match')}/match"
    body = client.post(url, json={"queries": [json.loads(query) for query in queries]})
    try:
        results = msgspec.json.decode(body, type=_Reply).results
        return {query: _matches(result) for query, result in zip(queries, results, strict=True)}
    except ValueError:
        raise Overwhelmed(f"{url} sent a reply that is cut off, or that does not answer each query.") from None


def _matches(result: _Result) -> list[Row]:
    """Scores have no fixed scale, so only the service's own verdict counts."""
    found = (ARTSDATA.identifier(one.id) or identifier_at(one.id) for one in result.candidates if one.match)
    return [{"id": identifier} for identifier in found if identifier]


MATCHES = Question("artsdata", "match", _ask, max_batch=25, trusts_silence=False)
"""Its subjects are queries, as `by_identifier` and `by_name` write them."""
