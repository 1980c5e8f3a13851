"""A price such as "42,38" is a decimal on most sites, and two prices on one that writes its lists that way."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from artsdata_assets.graph.site_repairs.revision import revised
from artsdata_assets.model.entities import entities_of, literals
from artsdata_assets.model.graph import Entity, RepairedPage, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs import prices
from artsdata_assets.repairs.numbers import REWRITTEN
from artsdata_assets.repairs.rule import RuleResult

UNCLEAR = IssueKind(
    "price-list-or-decimal",
    "doubt",
    "A price with a comma may be one amount or two, as the site also writes lists. It was kept as wording.",
    "Un prix avec une virgule peut être un ou deux montants, car le site écrit des listes. Il est gardé comme libellé.",
)

_PAIR = re.compile(r"(?:0|[1-9][0-9]{0,2}),(?:0|[1-9][0-9]{0,2})")
_SURE_DECIMAL = re.compile(r"[0-9]+,0[0-9]|[0-9]+,[0-9]{2} ?\$")
_BARE_COMMA = re.compile(r"[0-9],[0-9]")


def read_price_lists(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    if not any(_had_a_bare_list(offer) for page in pages for offer in entities_of(page) if _is_range(offer)):
        return pages
    stated = (price.origin.raw for page in pages for offer in entities_of(page) for price in literals(offer, "price"))
    has_decimals = any(map(_SURE_DECIMAL.fullmatch, stated))
    return [_reread(page, has_decimals) if any(map(_pair_in, entities_of(page))) else page for page in pages]


def _reread(page: RepairedPage, has_decimals: bool) -> RepairedPage:
    language = page.language or ""

    def doubt(offer: Entity) -> RuleResult | None:
        is_unclear = (pair := _pair_in(offer)) and (has_decimals or prices.MAY_HOLD_THOUSANDS.match(pair))
        return (
            RuleResult(pair, "", {"price": []} | prices.with_wording(offer, [pair], language)) if is_unclear else None
        )

    def split(offer: Entity) -> RuleResult | None:
        return prices.as_list(offer, pair, pair.split(","), language) if (pair := _pair_in(offer)) else None

    return revised(revised(_without_decimal_issues(page), UNCLEAR, doubt), prices.split_list.kind, split)


def _is_range(offer: Entity) -> bool:
    return "lowPrice" in offer.properties or "minPrice" in offer.properties


def _had_a_bare_list(offer: Entity) -> bool:
    """Returns whether an offer's price was split from a list with only commas in it, such as "42,38,25"."""
    origins = (price.origin for name in prices.PRICES for price in literals(offer, name))
    lists = (origin.raw for origin in origins if prices.split_list.kind.code in origin.repairs)
    return any(_BARE_COMMA.search(text) and " " not in text for text in lists)


def _pair_in(offer: Entity) -> str:
    """Returns an offer's one price as the site wrote it, if it can be read as two."""
    stated = [value for name in prices.PRICES for value in offer.properties.get(name, ())]
    text = stated[0].origin.raw.strip() if len(stated) == 1 and isinstance(stated[0], Text) else ""
    return text if "price" in offer.properties and _PAIR.fullmatch(text) else ""


def _without_decimal_issues(page: RepairedPage) -> RepairedPage:
    """Takes back the report that such a price was read as one number."""
    keys = {offer.key for offer in entities_of(page) if _pair_in(offer)}
    issues = [
        issue
        for issue in page.issues
        if not (issue.kind == REWRITTEN and issue.entity in keys and issue.property == "price")
    ]
    return replace(page, issues=issues)
