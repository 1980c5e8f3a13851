"""Two sources can use one IRI for different things, as when two sites share a platform's `/#venue`.

The union of their graphs would make one thing of the two, so all but the most widely used get a new IRI.
"""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import is_home_page, url_key
from artsdata_assets.knowledge.identifiers import issuer
from artsdata_assets.knowledge.intake.preparing import local_iri
from artsdata_assets.knowledge.records import Record
from artsdata_assets.model.moment import may_coincide
from artsdata_assets.vocabulary import DERIVED_FROM, iri

_PARTS = {f"<{iri(name)}>" for name in ("address", "geo", "offers", "identifier")}
_WEB_PAGES = {f"<{iri(name)}>" for name in ("url", DERIVED_FROM)}
"""Their values stay as they are: they name a page, even when a record has taken that URL as its IRI."""


def clashing(records: Iterable[Record]) -> dict[str, set[str]]:
    """Returns, by source, the IRIs that it must give up."""
    displaced = defaultdict(set)
    for stated, users in grouped(records, lambda record: record.id).items():
        if len(users) > 1 and not identifier_at(stated):
            meanings: list[list[Record]] = []
            for record in users:
                meaning = next((found for found in meanings if _agree(found[0], record)), None)
                if meaning is None:
                    meanings.append([record])
                else:
                    meaning.append(record)
            meanings.remove(max(meanings, key=len))
            for record in (record for meaning in meanings for record in meaning):
                displaced[record.source].add(stated)
    return displaced


def _agree(one: Record, other: Record) -> bool:
    """Returns whether two records with one IRI may describe the same thing."""
    if one.kind != other.kind or not may_coincide(one.moment, other.moment):
        return False
    if set(one.identifiers) & set(other.identifiers):
        return True
    if {*map(issuer, one.identifiers)} & {*map(issuer, other.identifiers)}:
        return False
    if one.postal_code and other.postal_code:
        return one.postal_code == other.postal_code
    if "Person" in (one.type, other.type) and _says_only_a_name(one.id):
        return False
    return not (one.names and other.names) or not _name_keys(one).isdisjoint(_name_keys(other))


def _name_keys(record: Record) -> set[str]:
    return {name_key(name, "Event" if record.is_dated else None) for name in record.names}


def _says_only_a_name(stated: str) -> bool:
    """Returns whether namesakes may share this IRI: a minted id, or a home page. That page's `#me` is one person."""
    is_page = stated.startswith("http") and not stated.partition("#")[2]
    return "/genid/" in stated or (is_page and is_home_page(url_key(stated)))


def renamed(
    source: str, lines: list[str], records: list[Record], displaced: set[str]
) -> tuple[list[str], list[Record]]:
    """Returns a source's lines and records under their new IRIs. Addresses and offers follow their owner."""
    triples = [line[:-2].split(" ", 2) for line in lines]
    subjects = {subject for subject, _, _ in triples}
    parts = {o[1:-1] for s, p, o in triples if p in _PARTS and s[1:-1] in displaced and o in subjects}
    names = {old: local_iri(source, old) for old in displaced | (parts - {record.id for record in records})}
    terms = {f"<{old}>": f"<{new}>" for old, new in names.items()}

    def moved(iris: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(old, old) for old in iris)

    return (
        [f"{terms.get(s, s)} {p} {o if p in _WEB_PAGES else terms.get(o, o)} ." for s, p, o in triples],
        [
            replace(r, id=names.get(r.id, r.id), locations=moved(r.locations), performers=moved(r.performers))
            for r in records
        ],
    )
