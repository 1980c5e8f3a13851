"""Relations between people who are both in the graph, from Wikidata and from Getty's ULAN."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.config import Service
from artsdata_assets.knowledge.identifiers import ULAN, WIKIDATA, Authority
from artsdata_assets.knowledge.names import GVP, TERM, WDT
from artsdata_assets.knowledge.outside.replies import answers
from artsdata_assets.knowledge.outside.sparql import one_of, sparql_question
from artsdata_assets.knowledge.steps import entities
from artsdata_assets.knowledge.triples import triple


class Relation(NamedTuple):
    role: str
    """What the other person is to the subject. It is written as a property of ours."""
    schema_org: str | None
    wikidata: str = ""
    getty: str = ""
    family: bool = False


RELATIONS = (
    Relation("collaborator", "colleague", "P1327", "1303_collaborated_with"),
    Relation("colleague", "colleague", getty="1301_colleague_of 1305_worked_with"),
    Relation("assistant", "colleague", getty="1308_assisted_by"),
    Relation("student", "knows", "P802 P185", "1101_teacher_of"),
    Relation("teacher", "knows", "P1066 P184", "1102_student_of"),
    Relation("master", "knows", getty="1105_apprentice_of"),
    Relation("apprentice", "knows", getty="1106_apprentice_was"),
    Relation("friend", "knows", getty="2550_friend_of"),
    Relation("patron", "sponsor", "P859", "1202_patron_was"),
    Relation("protege", None, getty="1201_patron_of"),
    Relation("employer", None, "P108", "1217_employee_of"),
    Relation("employee", None, getty="1218_employee_was"),
    Relation("influencedBy", None, "P737", "1108_influenced_by"),
    Relation("influenced", None, getty="1107_influenced"),
    Relation("parent", "parent", "P22 P25", "1511_child_of", family=True),
    Relation("child", "children", "P40", "1512_parent_of", family=True),
    Relation("sibling", "sibling", "P3373", "1501_sibling_of", family=True),
    Relation("spouse", "spouse", "P26", "1541_spouse_of", family=True),
    Relation("partner", "relatedTo", "P451", "1542_consort_of 1543_consort_was", family=True),
    Relation("stepparent", "relatedTo", "P3448", family=True),
    Relation("godparent", "relatedTo", "P1290", family=True),
    # These two are also used for lovers, so they wait for the same switch.
    Relation("significantPerson", "knows", "P3342", family=True),
    Relation("associate", "colleague", getty="1311_partner_of", family=True),
)


def make(build: Build) -> None:
    wanted = [relation for relation in RELATIONS if build.config.family_relations or not relation.family]
    found: set[tuple[str, Relation, str]] = set()
    if service := build.config.wikidata:
        properties = {WDT + name: relation for relation in wanted for name in relation.wikidata.split()}
        found.update(_related(build, service, WIKIDATA, properties, "wdt:P31 wd:Q5"))
    if service := build.config.getty:
        properties = {f"{GVP}ulan{name}": relation for relation in wanted for name in relation.getty.split()}
        found.update(_related(build, service, ULAN, properties, "a gvp:PersonConcept"))
    build.outcome.counts = {"relations": len(found)}
    build.replace_graph(
        triple(one, name, other)
        for one, relation, other in found
        for name in filter(None, (TERM + relation.role, relation.schema_org))
    )


def _related(
    build: Build, service: Service, authority: Authority, properties: dict[str, Relation], is_a_person: str
) -> Iterator[tuple[str, Relation, str]]:
    question = sparql_question(
        f"{authority.name} relations",
        f"""SELECT ?key ?property ?other WHERE {{
          $SUBJECTS
          {one_of("property", properties)}
          ?subject {is_a_person} ; ?property ?other .
          ?other {is_a_person}
        }}""",
    )
    # The service says who is a person: sites often type a solo artist as a group.
    people = entities.identified(build, authority, "Person", "Organization", "Agent")
    for identifier, rows in answers(build, service, question, people).items():
        for row in rows:
            if relation := properties.get(row.get("property", "")):
                pairs = product(people[identifier], people.get(row.get("other", ""), ()))
                yield from ((one, relation, other) for one, other in pairs if one != other)


STEP = Step(
    "relations",
    "Relations between people in the graph, from Wikidata and Getty ULAN. Family and partners are off by default.",
    make,
    after=(entities.STEP.name,),
)
