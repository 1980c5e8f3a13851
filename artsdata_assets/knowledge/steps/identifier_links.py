"""The identifiers that a record lacks, found from those that it has."""

from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import Literal

from artsdata_assets.compare.text import fold
from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.candidates import Candidate, keep_candidates
from artsdata_assets.knowledge.config import Service
from artsdata_assets.knowledge.identifiers import ARTSDATA, AUTHORITIES, ISNI, WIKIDATA, Authority, issued_by
from artsdata_assets.knowledge.names import TERM, WDT
from artsdata_assets.knowledge.outside import artsdata
from artsdata_assets.knowledge.outside.replies import Question, answers
from artsdata_assets.knowledge.outside.sparql import one_of, sparql_question
from artsdata_assets.knowledge.reconcile.rulings import Rulings
from artsdata_assets.knowledge.records import Record
from artsdata_assets.knowledge.steps import ingest
from artsdata_assets.knowledge.triples import triple

_BY_PROPERTY = {WDT + found.wikidata_property: found for found in AUTHORITIES if found.wikidata_property}
_CODES = sparql_question(
    "wikidata identifiers",
    f"""SELECT ?key ?property ?code WHERE {{
      $SUBJECTS
      {one_of("property", _BY_PROPERTY)}
      ?subject ?property ?code
    }}""",
)


class Found(NamedTuple):
    record: str
    """Its key."""
    identifiers: list[str]


def make(build: Build) -> None:
    linker = _Linker(build)
    suggestions = linker.ask_artsdata(build.config.artsdata) if build.config.artsdata else []
    if build.config.wikidata:
        linker.find_items(build.config.wikidata)
        linker.complete_from_items(build.config.wikidata)
    added = [(record, new) for record in linker.records if (new := linker.added(record))]
    links = [triple(record.id, "sameAs", identifier) for record, identifiers in added for identifier in identifiers]
    suggestions = [(record, match) for record, match in suggestions if linker.is_unsettled(record, match)]
    if not build.is_past:
        backed = [(record, iri) for record, identifiers in added for iri in identifiers if iri in linker.names]
        build.lease.confirm()
        keep_candidates(
            build.store,
            (
                Candidate(record.source, record.stated_id, iri, linker.names[iri])
                for record, iri in backed + suggestions
                if linker.can_be_linked(record, iri)
            ),
        )
    build.outcome.findings += [f"{record} may be {match}: only the name matches." for record, match in suggestions]
    build.outcome.counts = {"links": len(links), "suggestions": len(suggestions)}
    build.replace_graph(
        links + [triple(record.id, f"{TERM}suggestedMatch", match) for record, match in suggestions],
        notes=[Found(record.key, identifiers) for record, identifiers in added],
    )


class _Linker:
    """Gathers the identifiers that the services give for each record."""

    def __init__(self, build: Build) -> None:
        self._build, self._rulings = build, Rulings(build.settings.decisions)
        config = build.config
        has_work = (
            config.wikidata or config.artsdata or any(decision.identifiers for decision in build.settings.decisions)
        )
        self.records = list(build.notes_of(ingest.STEP.name, list[Record])) if has_work else []
        self._found: dict[str, set[str]] = defaultdict(set)
        self.names: dict[str, str] = {}
        """What Artsdata calls each thing that it has proposed."""

    def known(self, record: Record) -> list[str]:
        return self._rulings.identifiers(record, self._found.get(record.key, ()))

    def added(self, record: Record) -> list[str]:
        return [identifier for identifier in self.known(record) if identifier not in record.identifiers]

    def is_unsettled(self, record: Record, match: str) -> bool:
        """Returns whether a suggestion is still open: neither a link nor the steward has settled it."""
        return not issued_by(ARTSDATA, self.known(record)) and match in self._rulings.identifiers(record, [match])

    def can_be_linked(self, record: Record, match: str) -> bool:
        """Returns whether to propose this Artsdata id in the inbox: neither the source nor a decision gives one."""
        return bool(issued_by(ARTSDATA, [match])) and not issued_by(ARTSDATA, self._rulings.identifiers(record))

    def ask_artsdata(self, service: Service) -> list[tuple[Record, str]]:
        """Links what an identifier, a postal code or a town backs. Returns the other matches, as suggestions."""
        unknown = [r for r in self.records if not r.is_dated and not issued_by(ARTSDATA, self.known(r))]
        queries = [(r, artsdata.by_identifier(r, name), True) for r in unknown for name in self.known(r)]
        queries += [(r, artsdata.by_name(r, name), bool(r.postal_code)) for r in unknown for name in r.names]
        in_town = [(r, artsdata.by_name(r, name, town=r.town)) for r in unknown if r.town for name in r.names]
        replies = answers(self._build, service, artsdata.MATCHES, (query for _, query, *_ in queries + in_town))
        self.names = {row["id"]: row["name"] for rows in replies.values() for row in rows}
        backed: dict[str, set[str]] = defaultdict(set)
        unbacked: dict[str, set[str]] = defaultdict(set)
        for record, query, is_backed in queries:
            (backed if is_backed else unbacked)[record.key].update(row["id"] for row in replies.get(query, ()))
        for record, query in in_town:
            for row in replies.get(query, ()):
                # The service ignores digits and takes near names, which a town is too large to tell apart.
                is_same_name = fold(row["name"]) in map(fold, record.names)
                (backed if is_same_name else unbacked)[record.key].add(row["id"])
        for key, matches in backed.items():
            (self._found if len(matches) == 1 else unbacked)[key] |= matches
        return [(record, match) for record in unknown for match in sorted(unbacked[record.key])]

    def find_items(self, service: Service) -> None:
        """Looks up Wikidata items, including stated ones, so that a contradicting identifier is noticed."""
        known = {record.key: found for record in self.records if (found := self.known(record))}
        for authority in _BY_PROPERTY.values():
            wanted = {key: issued_by(authority, identifiers) for key, identifiers in known.items()}
            replies = answers(self._build, service, _items(authority), (n for names in wanted.values() for n in names))
            for key, names in wanted.items():
                items = [row.get("item", "") for name in names for row in replies.get(name, ())]
                self._found[key].update(filter(None, (WIKIDATA.identifier(WIKIDATA.code_of(item)) for item in items)))

    def complete_from_items(self, service: Service) -> None:
        """Adds the other identifiers that each record's one Wikidata item has."""
        items = {r.key: found[0] for r in self.records if len(found := issued_by(WIKIDATA, self.known(r))) == 1}
        replies = answers(self._build, service, _CODES, items.values())
        for key, item in items.items():
            rows = (row for row in replies.get(item, ()) if row.get("property") in _BY_PROPERTY)
            codes = (_BY_PROPERTY[row["property"]].identifier(row.get("code", "")) for row in rows)
            self._found[key].update(filter(None, codes))


def _items(authority: Authority) -> Question:
    def spellings(identifier: str) -> list[Literal]:
        code = authority.code_of(identifier)
        # Wikidata once stored an ISNI in groups of four, and some copies still do.
        spaced = [" ".join(code[n : n + 4] for n in range(0, 16, 4))] if authority is ISNI else []
        return [Literal(spelling) for spelling in (code, *spaced)]

    query = f"SELECT DISTINCT ?key ?item WHERE {{ $SUBJECTS ?item wdt:{authority.wikidata_property} ?subject }}"
    return sparql_question(f"wikidata item by {authority.name}", query, spellings)


STEP = Step(
    "identifier_links",
    "Identifiers that Wikidata and Artsdata add to each record, and suggestions where only a name matches.",
    make,
    after=(ingest.STEP.name,),
)
