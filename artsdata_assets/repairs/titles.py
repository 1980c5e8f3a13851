"""What sites put in an event's title and description besides the event."""

import re
from collections.abc import Sequence
from functools import lru_cache

from artsdata_assets.compare.text import is_cut_short
from artsdata_assets.model.entities import listed, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.repairs import title_marks
from artsdata_assets.repairs.placeholders import is_awaited
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext

_SEPARATORS = "-–—|:·•»/@"
_FRENCH = re.compile(r"\b(?:les?|la|une?|des?|du|et|aux?)\b|\b[ld]['’]")
_ENGLISH = re.compile(r"\b(?:the|and|of|with|for)\b")


@rule(
    "title-site-name",
    "repair",
    "The site’s name was removed from a title.",
    "Le nom du site a été retiré d’un titre.",
    on="Event",
    needs="name",
    keeps_ids=True,
)
def strip_site_name(event: Entity, page: RuleContext) -> RuleResult | None:
    if not (names := page.settings.strip_site_name):
        return None
    stated = literals(event, "name")
    titles = [Text(without_site_names(title.text, names), title.language) for title in stated]
    return None if titles == stated else RuleResult(listed(stated), listed(titles), {"name": titles})


@rule(
    "title-placeholder",
    "doubt",
    "A title only says that it is yet to be announced. It was kept.",
    "Un titre indique seulement qu’il reste à annoncer. Il a été conservé.",
    on="Event",
    needs="name",
)
def doubt_awaited(event: Entity, _: RuleContext) -> RuleResult | None:
    return RuleResult(listed([event])) if any(is_awaited(title.text) for title in literals(event, "name")) else None


@rule(
    "title-language-unknown",
    "doubt",
    "A title has no language, because neither it nor its page declares one.",
    "Un titre n’a pas de langue, car ni lui ni sa page n’en déclarent une.",
    on="Event",
    needs="name",
)
def doubt_no_language(event: Entity, _: RuleContext) -> RuleResult | None:
    untagged = [title for title in literals(event, "name") if not title.language]
    return RuleResult(listed(untagged)) if untagged else None


@rule(
    "title-two-languages",
    "doubt",
    "A French and an English title seem to be given under one language.",
    "Un titre français et un titre anglais semblent donnés sous une seule langue.",
    on="Event",
    needs="name",
)
def doubt_two_languages(event: Entity, _: RuleContext) -> RuleResult | None:
    titles = literals(event, "name")
    if len({title.language for title in titles}) > 1:
        return None
    halves = [half for title in titles for half in re.split(" [/|] ", title.text.lower())]
    languages = {(bool(_FRENCH.search(half)), bool(_ENGLISH.search(half))) for half in halves if len(halves) > 1}
    return RuleResult(listed(titles)) if languages >= {(True, False), (False, True)} else None


@rule(
    "description-cut-off",
    "doubt",
    "A description ends in an ellipsis, so it is probably cut off; it was kept as it is.",
    "Une description se termine par des points de suspension et est sans doute tronquée ; elle a été conservée.",
    on="Event",
    needs="description",
)
def doubt_ellipsis(event: Entity, _: RuleContext) -> RuleResult | None:
    cut = [value.text for value in literals(event, "description") if is_cut_short(value.text.rstrip("])"))]
    return RuleResult(cut[0][-80:]) if cut else None


def without_site_names(title: str, names: Sequence[str]) -> str:
    """Returns a title without these names at either end, where punctuation sets them apart."""
    return (_site_name_pattern(tuple(names)).sub("", title).strip() or title) if names else title


@lru_cache(maxsize=64)
def _site_name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    spellings = "|".join(re.sub("['’]", "['’]", re.escape(" ".join(name.split()))) for name in names)
    gap = f"(?: [{_SEPARATORS}]+ | ?[|:–—] ?)"
    return re.compile(f"^(?:(?:{spellings}){gap}){{1,5}}|(?:{gap}(?:{spellings})){{1,5}}$", re.IGNORECASE)


RULES = (
    strip_site_name,
    *title_marks.RULES,
    doubt_awaited,
    doubt_no_language,
    doubt_two_languages,
    doubt_ellipsis,
)
