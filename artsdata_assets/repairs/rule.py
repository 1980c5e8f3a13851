"""What a repair is: the sentence that reports it, and one pure function."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from artsdata_assets.model.entities import Value, spelled
from artsdata_assets.model.graph import Entity, Link, Text
from artsdata_assets.model.issues import Issue, IssueKind, Level
from artsdata_assets.repairs.rule_context import RuleContext


class ParsedValue(NamedTuple):
    """What a stated value became, if anything, and what there is to report about it."""

    value: Text | Link | None
    kinds: tuple[IssueKind, ...] = ()


def dropped(kind: IssueKind) -> ParsedValue:
    return ParsedValue(None, (kind,))


@dataclass(frozen=True, slots=True)
class Rewrite:
    """A repair of one string. It returns the string unchanged when the fault is not there."""

    kind: IssueKind
    apply: Callable[[str], str]


def rewrite(code: str, en: str, fr: str) -> Callable[[Callable[[str], str]], Rewrite]:
    return lambda function: Rewrite(IssueKind(code, "repair", en, fr), function)


def rewritten(text: str, rows: Iterable[Rewrite]) -> tuple[str, tuple[IssueKind, ...]]:
    """Returns the text after each row in turn, and the rows that changed it."""
    kinds: tuple[IssueKind, ...] = ()
    for row in rows:
        if (repaired := row.apply(text)) != text:
            text, kinds = repaired, (*kinds, row.kind)
    return text, kinds


@dataclass(frozen=True, slots=True)
class RuleResult:
    """What a rule saw in an entity, and what is to be done about it. A doubt has only a `value`."""

    value: str
    result: str = ""
    properties: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    """Values that replace the entity's. No values removes the property."""
    types: Sequence[str] = ()
    """Types that replace the entity's."""
    leave_out: bool = False
    about: str = ""
    """The property concerned, if it is neither the first that the rule changes nor the one that it needs."""

    def as_issue(self, kind: IssueKind, entity: Entity, url: str, needs: str = "") -> Issue:
        name = self.about or next(iter(self.properties), needs)
        return kind.at(url, self.value, self.result, entity=entity.key, property=name, where=spelled(entity))


Examine = Callable[[Entity, RuleContext], RuleResult | None]


@dataclass(frozen=True, slots=True)
class Rule:
    """A repair or a doubt that needs a whole entity. It changes nothing itself."""

    kind: IssueKind
    examine: Examine
    on: str
    """The type, subtypes included, that it looks at."""
    needs: str
    """A property without which there is nothing to look at."""
    keeps_ids: bool
    """Whether ids are still minted from the values as they were, as it acts on a setting or is newer than some ids."""


def rule(
    code: str, level: Level, en: str, fr: str, *, on: str = "Thing", needs: str = "", keeps_ids: bool = False
) -> Callable[[Examine], Rule]:
    return lambda function: Rule(IssueKind(code, level, en, fr), function, on, needs, keeps_ids)
