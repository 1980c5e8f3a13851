"""Times that may be wrong. A site makes one mistake in many events, so each question is about one mistake."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.model.graph import Node, linked
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.build import Build, field, last_days, to_settle_later_events
from artsdata_assets.questions.model import MAX_EVIDENCE, Asked, Details, Form, Proposal, Question, item_id

KIND = "doubtful-time"
USE_THE_PAGE = Sentence("Use the time that the page shows", "Utiliser l’heure affichée dans la page")
USE_ITS_DATE = Sentence("Use the date that the page shows", "Utiliser la date affichée dans la page")
_CLOCK, _DAY = len("2044-05-31T20:00"), len("2044-05-31")


class _Remedy(NamedTuple):
    kept: int = 0
    """How many characters of the start to keep. With none, nothing is proposed."""
    label: Sentence = Sentence("", "")
    setting: str = ""
    """The key of the source's file that would settle later events too."""


_REMEDIES = {
    "time-suspect-offset": _Remedy(
        _CLOCK,
        Sentence("Keep the hour as written, on the venue’s clock", "Garder l’heure écrite, à l’heure du lieu"),
        "relabel-offsets",
    ),
    "site-placeholder-time": _Remedy(
        _DAY, Sentence("Publish the day, with no time", "Publier le jour, sans l’heure"), "placeholder-times"
    ),
    "time-without-zone": _Remedy(setting="timezone"),
    "time-zone-disagrees": _Remedy(),
    "time-relabel-implausible": _Remedy(),
    "date-unclear-time": _Remedy(),
    "schedule-not-expanded": _Remedy(),
    "schedule-too-many": _Remedy(),
}


class _Doubt(NamedTuple):
    event: Node
    issue: Issue

    @property
    def start(self) -> str:
        return self.event.text("startDate") or ""

    @property
    def gap(self) -> timedelta | None:
        """How much later the page puts the event, if it shows just one time."""
        try:
            return datetime.fromisoformat(self.issue.result) - datetime.fromisoformat(self.start[:_CLOCK])
        except ValueError:
            return None


def pages_that_disagree(build: Build) -> Iterator[Asked]:
    """Yields one question for each gap between the markup's time and the page's, such as that of doors and show."""
    doubts = (
        d for d in _doubts(build, "time-page-disagrees") if d.start[:_CLOCK].replace("T", " ") not in d.issue.result
    )
    for gap, alike in grouped(doubts, lambda doubt: doubt.gap).items():
        draft = build.fix([(doubt.event, "startDate", doubt.issue.result.replace(" ", "T")) for doubt in alike])
        proposals = (Proposal(USE_THE_PAGE, (draft,)),) if gap else ()
        yield _ask(build, gap, _disagreement(gap), alike, proposals, None)


def pages_with_another_day(build: Build) -> Iterator[Asked]:
    """Yields one question for each event, as the page of one may be right and that of the next out of date."""
    for doubt in _doubts(build, "date-page-disagrees"):
        kind, draft = doubt.issue.kind, build.fix([(doubt.event, "startDate", doubt.issue.result)])
        if doubt.start[:_DAY] == doubt.issue.value[:_DAY]:  # It is the night that the issue names.
            proposals = (Proposal(USE_ITS_DATE, (draft,)),)
            yield _ask(build, doubt.event.id, Sentence(kind.en, kind.fr), [doubt], proposals, None)


def doubted_on_the_site(build: Build) -> Iterator[Asked]:
    for code, remedy in _REMEDIES.items():
        doubts = _doubts(build, code)
        if code == "time-without-zone":  # Giving the venue's address answers this too.
            doubts = [doubt for doubt in doubts if _has_full_venue(build, doubt.event)]
        if not doubts:
            continue
        times = (
            (d.event, name, text) for d in doubts for name in ("startDate", "endDate") for text in d.event.texts(name)
        )
        kept = [
            (event, name, text[: remedy.kept])
            for event, name, text in times
            if len(text) > remedy.kept and (name == "startDate" or remedy.kept == _CLOCK)
        ]
        proposals = (Proposal(remedy.label, (build.fix(kept),)),) if remedy.kept and kept else ()
        advice = to_settle_later_events(remedy.setting) if remedy.setting else None
        kind = doubts[0].issue.kind
        yield _ask(build, code, Sentence(kind.en, kind.fr), doubts, proposals, advice)


def _doubts(build: Build, code: str) -> list[_Doubt]:
    """Returns each upcoming event that an issue is about, soonest first, unless a steward has set its start."""
    found: dict[str, _Doubt] = {}
    for issue in build.issues_of(code):
        nights = build.events_of(issue.entity)
        if code == "time-page-disagrees":
            nights = [night for night in nights if (night.text("startDate") or "")[:_DAY] == issue.value[:_DAY]]
        for night in nights:
            if all(start.origin.kind != "decision" for start in night.properties.get("startDate", ())):
                found.setdefault(night.id, _Doubt(night, issue))
    return sorted(found.values(), key=lambda doubt: doubt.start)


def _has_full_venue(build: Build, event: Node) -> bool:
    return any(not build.missing_parts(place) for place in linked(build.graph, event, "location"))


def _disagreement(gap: timedelta | None) -> Sentence:
    if not gap:
        return Sentence(
            "The page shows other times than the one that is published.",
            "La page affiche d’autres heures que celle qui est publiée.",
        )
    hours, minutes = divmod(abs(gap) // timedelta(minutes=1), 60)
    length = " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
    en, fr = ("later", "plus tard") if gap > timedelta(0) else ("earlier", "plus tôt")
    return Sentence(
        f"The page shows a start {length} {en} than the one that is published, which comes from its markup.",
        f"La page annonce un début {length} {fr} que celui qui est publié, tiré de son balisage.",
    )


def _ask(
    build: Build,
    cause: object,
    message: Sentence,
    doubts: list[_Doubt],
    proposals: tuple[Proposal, ...],
    advice: Sentence | None,
) -> Asked:
    evidence = tuple(
        build.evidence(doubt.event, says=_said(doubt), read=doubt.start) for doubt in doubts[:MAX_EVIDENCE]
    )
    only = Form("fix", (build.subject(doubts[0].event),), (field("startDate", doubts[0].start),))
    days = last_days(doubt.event for doubt in doubts)
    return (
        Question(item_id(KIND, build.source.artifact, cause), KIND, message, (), days),
        Details(evidence, proposals, only if len(doubts) == 1 else None, advice),
    )


def _said(doubt: _Doubt) -> str:
    said = doubt.issue.result if doubt.issue.kind.code.endswith("-page-disagrees") else doubt.issue.value
    return "" if said == doubt.start else said
