"""What the finders of questions know of a build."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from artsdata_assets.compare.grouping import filed
from artsdata_assets.decisions.model import Decision, Edit, Subject
from artsdata_assets.fetch.document import Document
from artsdata_assets.knowledge.candidates import Candidate
from artsdata_assets.model.attention import Reason
from artsdata_assets.model.display_text import short, without_controls
from artsdata_assets.model.event_days import last_day
from artsdata_assets.model.graph import Node, linked
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.publish.holds import Hold
from artsdata_assets.questions.addresses import parts_of
from artsdata_assets.questions.model import MAX_EVIDENCE, Evidence, Field, Question
from artsdata_assets.questions.site_addresses import SiteAddress, find_site_addresses, name_of_site
from artsdata_assets.register.model import Lookalike
from artsdata_assets.repairs.geography import PARTS
from artsdata_assets.report.findings import Findings
from artsdata_assets.report.listing import listing
from artsdata_assets.report.wording import Wording

EN, FR = Wording("en"), Wording("fr")


@dataclass(frozen=True, kw_only=True)
class Build(Findings):
    """Its `graph` still has what `on-violation: drop` would leave out, as an answer may mend that."""

    invalid: Sequence[Node] = ()
    """The events that `on-violation: drop` leaves out."""
    left_out: Sequence[Node] = ()
    decisions: Sequence[Decision] = ()
    hold: Hold | None = None
    baseline: str = ""
    """The name of the last good version."""
    attention: Sequence[Reason] = ()
    earlier: Sequence[Question] = ()
    """The last build's questions."""
    own_pages: Callable[[], Iterable[Document]] = list
    """Reads the stored pages on which the site is likeliest to give its own address."""
    lookalikes: Sequence[Lookalike] = ()
    candidates: Sequence[Candidate] = ()

    @cached_property
    def events_at(self) -> dict[str, list[Node]]:
        """The upcoming events, by the id of their location."""
        return filed(self.upcoming, lambda event: event.texts("location"))

    @cached_property
    def venues(self) -> list[Node]:
        """The physical places of the upcoming events."""
        used = (self.graph[key] for key in sorted(self.events_at) if key in self.graph)
        return [node for node in used if node.family == "Place" and "VirtualLocation" not in node.types]

    @cached_property
    def invalid_ids(self) -> set[str]:
        return {event.id for event in self.invalid}

    @cached_property
    def site_addresses(self) -> list[SiteAddress]:
        return find_site_addresses(self.graph, self._own_pages, self.site_name)

    @cached_property
    def site_name(self) -> str:
        return name_of_site(self._own_pages)

    def events_of(self, thing_id: str) -> list[Node]:
        """Returns the upcoming events that a thing is, groups, hosts or otherwise takes part in."""
        return self._events_by_thing.get(thing_id, [])

    def subject(self, node: Node) -> Subject:
        return Subject(self.source.artifact, node.id, name=node.text("name") or "", family=node.family or "")

    def evidence(self, event: Node, *, says: str = "", read: str = "") -> Evidence:
        """Returns an event as evidence. What was read is by default its start and its place."""
        row = listing(self.graph, event)
        return Evidence(row.name, row.id, row.page, says, read or ", ".join(filter(None, (row.when, row.place))))

    def examples(self, events: Iterable[Node]) -> tuple[Evidence, ...]:
        return tuple(map(self.evidence, soonest(events)))

    def as_published(self, node: Node) -> Evidence:
        """Returns a place or an artist as evidence: its name, a page that gives that name, and its address."""
        page = next((page for name in node.properties.get("name", ()) for page in name.origin.pages), "")
        return Evidence(node.text("name") or "", node.id, page, read=", ".join(self.address_parts(node).values()))

    def address_parts(self, node: Node) -> dict[str, str]:
        return next(map(parts_of, linked(self.graph, node, "address")), {})

    def missing_parts(self, place: Node) -> list[str]:
        """Returns what a place lacks of its name and its address."""
        stated = self.address_parts(place)
        return [*([] if place.text("name") else ["name"]), *(part for part in PARTS if part not in stated)]

    def fix(self, values: Iterable[tuple[Node, str, object]]) -> Decision:
        """Returns a draft that sets each node's property to a value."""
        edits = tuple(Edit(self.subject(node), path, value) for node, path, value in values)
        return Decision(kind="fix", subjects=tuple(dict.fromkeys(edit.subject for edit in edits)), edits=edits)

    @cached_property
    def _own_pages(self) -> list[Document]:
        return list(self.own_pages())

    @cached_property
    def _events_by_thing(self) -> dict[str, list[Node]]:
        roles = ("superEvent", "location", "performer", "organizer", "offers")
        return filed(self.upcoming, lambda event: {event.id, *(key for role in roles for key in event.texts(role))})


def soonest(events: Iterable[Node]) -> list[Node]:
    """Returns as many of the next events as evidence needs."""
    return sorted(events, key=lambda event: (event.text("startDate") or "", event.id))[:MAX_EVIDENCE]


def last_days(events: Iterable[Node]) -> tuple[int, ...]:
    distinct = {event.id: event for event in events}.values()
    return tuple(sorted(day.toordinal() for day in map(last_day, distinct) if day))


def quoted(text: str | None) -> Sentence:
    """Returns a site's text on one short line, in each language's quotation marks."""
    line = short(" ".join(without_controls(text or "").split()))
    return Sentence(f"“{line}”", f"« {line} »")


def to_settle_later_events(setting: str) -> Sentence:
    return Sentence(
        f"To settle later events too, set {setting} in the source’s file.",
        f"Pour régler aussi les prochains événements, définissez {setting} dans le fichier de la source.",
    )


def field(path: str, value: str | None = None) -> Field:
    name = path.rpartition(".")[2]
    return Field(path, Sentence(EN.property(name), FR.property(name)), value or "")
