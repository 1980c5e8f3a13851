"""Things of one source that are probably one, but not so surely that they were merged."""

from collections.abc import Iterator
from itertools import combinations

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import letters
from artsdata_assets.compare.titles import are_named_alike
from artsdata_assets.decisions.model import Decision
from artsdata_assets.model.graph import Node
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.build import Build, last_days, quoted
from artsdata_assets.questions.model import Asked, Details, Evidence, Proposal, Question, item_id

MERGE = Sentence("Merge them", "Les fusionner")
MAX_COMPARED = 12
"""More things than this at one time or one address are a festival or a campus, where alike names mean little."""

Pair = tuple[Node, Node]


def alike_events(build: Build) -> Iterator[Asked]:
    """Yields one question for two titles that are given at the same time and place, on however many nights."""
    timed = (event for event in build.upcoming if "T" in (event.text("startDate") or "") and event.text("name"))
    slots = grouped(timed, lambda event: (event.text("startDate"), event.text("location")))
    pairs = (pair for slot in slots.values() for pair in _alike(build, slot))
    for titles, nights in grouped(pairs, lambda pair: tuple(map(_key, pair))).items():
        one, other = (quoted(event.text("name")) for event in nights[0])
        message = Sentence(
            f"{one.en} and {other.en} are at the same time and place. Are they one event?",
            f"{one.fr} et {other.fr} ont lieu à la même heure, au même endroit. Est-ce un seul événement?",
        )
        evidence = tuple(build.evidence(event) for pair in nights[:2] for event in pair)
        yield _ask(build, titles, message, nights, [event for pair in nights for event in pair], evidence)


def alike_places(build: Build) -> Iterator[Asked]:
    by_code = grouped(build.venues, lambda place: letters(build.address_parts(place).get("postalCode", "")))
    for pair in (pair for code, found in by_code.items() if code for pair in _alike(build, found)):
        one, other = (quoted(place.text("name")) for place in pair)
        message = Sentence(
            f"{one.en} and {other.en} have the same postal code. Are they one venue?",
            f"{one.fr} et {other.fr} ont le même code postal. Est-ce un seul lieu?",
        )
        evidence = tuple(map(build.as_published, pair))
        # The merge moves only the events of the less used one.
        events = min((build.events_at[place.id] for place in pair), key=len)
        yield _ask(build, tuple(place.id for place in pair), message, [pair], events, evidence)


def _ask(
    build: Build, cause: object, message: Sentence, pairs: list[Pair], events: list[Node], shown: tuple[Evidence, ...]
) -> Asked:
    merges = tuple(Decision(kind="merge", subjects=tuple(map(build.subject, pair))) for pair in pairs)
    question = Question(item_id("duplicate", build.source.artifact, cause), "duplicate", message, (), last_days(events))
    return question, Details(shown, (Proposal(MERGE, merges),))


def _alike(build: Build, nodes: list[Node]) -> Iterator[Pair]:
    for one, other in combinations(sorted(nodes, key=_key), 2) if 1 < len(nodes) <= MAX_COMPARED else ():
        if not are_named_alike(_key(one), _key(other)) or _is_part(one, other) or _is_part(other, one):
            continue
        if not any(d.kind == "apart" and {one.id, other.id} <= set(d.references) for d in build.decisions):
            yield one, other


def _is_part(part: Node, whole: Node) -> bool:
    return whole.id in part.texts("superEvent") + part.texts("containedInPlace")


def _key(node: Node) -> str:
    return name_key(node.text("name") or "", node.family)
