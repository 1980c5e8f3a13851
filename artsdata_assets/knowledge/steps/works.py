"""The works of linked people and companies, from Wikidata, as schema.org."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.identifiers import WIKIDATA
from artsdata_assets.knowledge.names import RDFS, WDT
from artsdata_assets.knowledge.outside.replies import Question, Row, answers
from artsdata_assets.knowledge.outside.sparql import one_of, sparql_question
from artsdata_assets.knowledge.steps import entities
from artsdata_assets.knowledge.triples import TYPE, Term, triple
from artsdata_assets.model.iris import is_iri
from artsdata_assets.vocabulary import SCHEMA, WD, XSD

ROLES = {
    f"{WDT}P170": "creator",
    f"{WDT}P86": "composer",
    f"{WDT}P50": "author",
    f"{WDT}P87": "lyricist",  # librettist
    f"{WDT}P676": "lyricist",
    f"{WDT}P1809": "creator",  # choreographer
    f"{WDT}P57": "director",
    f"{WDT}P175": "contributor",  # performer
    f"{WDT}P272": "productionCompany",
}
"""Wikidata's property is written too, as it is often more exact than schema.org's."""
TEXTS = {f"{RDFS}label": "name", f"{WDT}P1476": "name", f"{SCHEMA}description": "description"}
DATES = {f"{WDT}P571": "dateCreated", f"{WDT}P577": "datePublished"}
LINKS = {
    f"{WDT}P31": "additionalType",
    f"{WDT}P136": "genre",
    f"{WDT}P18": "image",
    f"{WDT}P1071": "locationCreated",
    f"{WDT}P180": "about",
    f"{WDT}P921": "about",
    f"{WDT}P186": "material",
    f"{WDT}P195": "isPartOf",
    f"{WDT}P361": "isPartOf",
    f"{WDT}P527": "hasPart",
}

_CREDITS = sparql_question(
    "wikidata works",
    f"""SELECT ?key ?role ?work WHERE {{
      $SUBJECTS
      {one_of("role", ROLES)}
      ?work ?role ?subject
    }}""",
)


def _details(languages: list[str]) -> Question:
    """Returns the question about a work's details. Many names exist only under `mul`, which means any language."""
    tags = ", ".join(str(Literal(language.lower())) for language in (*languages, "mul"))
    return sparql_question(
        "wikidata work details",
        f"""SELECT ?key ?property ?value (LANG(?value) AS ?language) WHERE {{
          $SUBJECTS
          {one_of("property", TEXTS | DATES | LINKS)}
          ?subject ?property ?value
          FILTER(isIRI(?value) || LCASE(LANG(?value)) IN ("", {tags}))
        }}""",
    )


def make(build: Build) -> None:
    lines: list[str] = []
    works: set[str] = set()
    if service := build.config.wikidata:
        makers = entities.identified(build, WIKIDATA, "Person", "Organization", "Agent")
        for item, rows in answers(build, service, _CREDITS, makers).items():
            for row in rows:
                if row.get("role") in ROLES and re.fullmatch(rf"{WD}Q\d+", work := row.get("work", "")):
                    works.add(work)
                    lines += [
                        triple(work, role, iri) for iri in makers[item] for role in (row["role"], ROLES[row["role"]])
                    ]
        for work, rows in answers(build, service, _details(build.config.languages), works).items():
            lines += [triple(work, name, value) for row in rows for name, value in _statements(row)]
    build.outcome.counts = {"works": len(works)}
    build.replace_graph(lines + [triple(work, TYPE, "CreativeWork") for work in works])


def _statements(row: Row) -> Iterator[tuple[str, Term]]:
    name, value, language = row.get("property", ""), row.get("value", ""), row.get("language", "")
    if name in TEXTS and re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})?|", language):
        yield TEXTS[name], Literal(value, language=language if language not in ("", "mul") else None)
    elif name in LINKS and is_iri(value) and "/.well-known/genid/" not in value:  # That is "unknown value".
        yield LINKS[name], NamedNode(value)
    elif name in DATES and (day := re.match(r"(-?\d{4,})(-\d\d-\d\d)", value)):
        # Wikidata writes "some time in 1998" as its first of January.
        text, datatype = (day[1], "gYear") if day[2] == "-01-01" else (day[0], "date")
        yield DATES[name], Literal(text, datatype=NamedNode(XSD + datatype))


STEP = Step(
    "works",
    "The works of linked people and companies, from Wikidata, as schema.org. Empty unless Wikidata is switched on.",
    make,
    after=(entities.STEP.name,),
)
