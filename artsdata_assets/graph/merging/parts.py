"""Parts are offers, addresses, images and the like: things that belong to whatever mentions them."""

from artsdata_assets.graph.comparing import value_key
from artsdata_assets.graph.merging.model import Mention

MAX_COMPARISONS = 40
"""A part is compared with this many others at most, which keeps a page with thousands of offers quick."""
CHANGING = frozenset({"availability", "validFrom", "validThrough", "description", "inventoryLevel", "dateModified"})
"""Two pages may disagree on these and still speak of the same part."""


def same_parts(stated: dict[Mention, Mention]) -> list[list[Mention]]:
    """Groups one property's parts, given with their holders. What one holder lists twice is two, bar contacts."""
    groups: list[list[Mention]] = []
    holders: list[set[Mention]] = []
    for part, holder in stated.items():
        may_repeat = "ContactPoint" in part.types
        for group, having in zip(groups[:MAX_COMPARISONS], holders, strict=False):
            if (may_repeat or holder not in having) and all(_agree(part, other) for other in (group[0], group[-1])):
                group.append(part)
                having.add(holder)
                break
        else:
            groups.append([part])
            holders.append({holder})
    return groups


def _agree(part: Mention, other: Mention) -> bool:
    """Whether they have a value in common, and none that differs."""
    if part.types and other.types and set(part.types).isdisjoint(other.types):
        return False
    translated = part.language != other.language
    shared = False
    for name in part.properties.keys() & other.properties.keys() - CHANGING:
        mine, theirs = _keys(part, name), _keys(other, name)
        if not mine.isdisjoint(theirs):
            shared = True
        elif not (translated and _is_translatable(part, name)):
            return False
    return shared


def _keys(part: Mention, name: str) -> set[object]:
    return {
        (value.thing or value) if isinstance(value, Mention) else value_key(value) for value in part.properties[name]
    }


def _is_translatable(part: Mention, name: str) -> bool:
    if name == "url":
        return "Offer" in part.types or "AggregateOffer" in part.types
    return bool(getattr(part.properties[name][0], "language", ""))
