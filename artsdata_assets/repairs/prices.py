"""Prices. A price becomes a number only when it can mean nothing else."""

import re

from msgspec.structs import replace

from artsdata_assets.compare.text import letters
from artsdata_assets.model.entities import Value, first_text, listed, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.amounts import MAX_LENGTH, Amount, is_bare_list, read_amount, without_terms
from artsdata_assets.repairs.currencies import currency_code, doubt_us_dollars
from artsdata_assets.repairs.numbers import DECIMAL, digits, number_reading, parse_number
from artsdata_assets.repairs.rule import ParsedValue, RuleResult, dropped, rule
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.text import plain
from artsdata_assets.vocabulary import is_a

PRICES = ("price", "lowPrice", "highPrice", "minPrice", "maxPrice")

NO_AMOUNT = IssueKind(
    "price-no-amount",
    "drop",
    "A price that holds no amount, or a negative one, was left out.",
    "Un prix sans montant, ou dont le montant est négatif, a été écarté.",
)
_RANGE_WORDS = re.compile(r"^(?:de|from|entre|between) ", re.IGNORECASE)
_RANGE_MARK = re.compile(r" ?[-–—] ?| (?:à|a|to) ", re.IGNORECASE)
_LIST_MARK = re.compile(r" ?[;/|] ?|, | (?:ou|or) ")
MAY_HOLD_THOUSANDS = re.compile(r"(?:^|,)[1-9],[0-9]{3}(?![0-9])")
"""Even in a list, "1,250" is likelier one price than two."""


def read_price(text: str) -> ParsedValue:
    """Reads a bare number. Anything more stays text, for the rules below, which can also set the currency."""
    number = None if is_bare_list(text) else parse_number(text)
    if number is not None:
        return number_reading(text, number) if number >= 0 else dropped(NO_AMOUNT)
    says_something = letters(text) not in ("", "true") and not currency_code(text)
    return ParsedValue(Text(text)) if says_something else dropped(NO_AMOUNT)


@rule(
    "price-object",
    "repair",
    "A price given as an object was replaced by the amount that it states, or else by its wording.",
    "Un prix donné sous forme d’objet a été remplacé par le montant qu’il indique ou, à défaut, par son libellé.",
)
def unwrap_prices(offer: Entity, _: RuleContext) -> RuleResult | None:
    objects = [value for _name, values in _prices(offer) for value in values if isinstance(value, Entity)]
    if not objects:
        return None
    changes = {name: [part for value in values for part in _price_parts(value)] for name, values in _prices(offer)}
    currency = first_text(objects[0], "priceCurrency") or first_text(objects[0], "currency")
    parts = dict.fromkeys(listed(values) for values in changes.values())
    return RuleResult(", ".join(objects[0].properties), ", ".join(parts), changes | _missing_currency(offer, currency))


@rule(
    "price-amount",
    "repair",
    "A price written with a currency sign or as “free” was converted to a number.",
    "Un prix écrit avec un symbole monétaire ou comme « gratuit » a été converti en nombre.",
)
def read_amounts(offer: Entity, page: RuleContext) -> RuleResult | None:
    amounts = {value: amount for value in _wordings(offer) if (amount := read_amount(value.text, offer))}
    if not amounts:
        return None
    numbers: dict[Value, Value] = {value: _decimal(amount) for value, amount in amounts.items()}
    changes = {name: [numbers.get(v, v) if isinstance(v, Text) else v for v in vs] for name, vs in _prices(offer)}
    currency = next((amount.currency for amount in amounts.values() if amount.currency), None)
    changes |= _missing_currency(offer, currency) | _keeping_terms(offer, [v.text for v in amounts], page.language)
    return RuleResult(listed(amounts), listed(numbers.values()), changes)


@rule(
    "price-range",
    "repair",
    "A range of prices was split into its lowest and highest price.",
    "Une fourchette de prix a été séparée en prix minimal et prix maximal.",
    needs="price",
)
def split_range(offer: Entity, page: RuleContext) -> RuleResult | None:
    if not (text := _only_price(offer)):
        return None
    ends = [read_amount(end, offer) for end in _RANGE_MARK.split(_RANGE_WORDS.sub("", text))]
    if len(ends) != 2 or not (low := ends[0]) or not (high := ends[1]) or low.number > high.number:
        return None
    terms = _keeping_terms(offer, [text], page.language)
    return _as_range(offer, text, low, high, terms)


@rule(
    "price-list",
    "repair",
    "A list of prices gave the lowest and the highest price, and was kept in the description.",
    "Une liste de prix a donné le prix minimal et le prix maximal, et a été gardée dans la description.",
    needs="price",
)
def split_list(offer: Entity, page: RuleContext) -> RuleResult | None:
    text = _only_price(offer)
    if is_bare_list(text) and MAY_HOLD_THOUSANDS.search(text):
        return None
    items = text.split(",") if is_bare_list(text) else _LIST_MARK.split(without_terms(text))
    # In "20/2", the second number may count people.
    is_ratio = (
        "/" in without_terms(text)
        and len(items) == 2
        and any(item.isascii() and item.isdigit() and int(item) < 10 for item in items[1:])
    )
    return as_list(offer, text, items, page.language) if len(items) > 1 and not is_ratio else None


def as_list(offer: Entity, text: str, items: list[str], language: str) -> RuleResult | None:
    """Returns what becomes of an offer whose price is this list, if each of its items is an amount in one currency."""
    amounts = [amount for item in items if (amount := read_amount(item, offer))]
    currencies = {amount.currency for amount in amounts if amount.currency}
    if len(amounts) < len(items) or len(currencies) > 1:
        return None
    numbers = [amount.number for amount in amounts]
    low, high = Amount(min(numbers), next(iter(currencies), None)), Amount(max(numbers))
    return _as_range(offer, text, low, high, with_wording(offer, [text], language))


@rule(
    "price-wording",
    "repair",
    "A price that is no certain amount was moved, word for word, to the description.",
    "Un prix qui n’est pas un montant certain a été déplacé, mot pour mot, dans la description.",
)
def keep_wording(offer: Entity, page: RuleContext) -> RuleResult | None:
    if not (wordings := dict.fromkeys(_wordings(offer))):
        return None
    changes = {name: [v for v in values if not _is_wording(v)] for name, values in _prices(offer)}
    description = with_wording(offer, [wording.text for wording in wordings], page.language)
    return RuleResult(listed(wordings), "description", changes | description)


def with_wording(offer: Entity, wordings: list[str], language: str) -> dict[str, list[Value]]:
    """Returns an offer's description, with these lines added."""
    first, *others = literals(offer, "description") or [Text("", language)]
    lines = [first.text, *(wording for wording in wordings if wording not in first.text)]
    return {"description": [Text("\n".join(lines).strip(), first.language), *others]}


def _as_range(offer: Entity, text: str, low: Amount, high: Amount, description: dict[str, list[Value]]) -> RuleResult:
    lowest, highest = ("lowPrice", "highPrice") if is_a(offer.types, "Offer") else ("minPrice", "maxPrice")
    changes: dict[str, list[Value]] = {"price": [], lowest: [_decimal(low)], highest: [_decimal(high)]}
    changes |= _missing_currency(offer, low.currency or high.currency) | description
    types = ["AggregateOffer" if name == "Offer" else name for name in offer.types]
    return RuleResult(text, f"{digits(low.number)}, {digits(high.number)}", changes, types)


def _prices(offer: Entity) -> list[tuple[str, list[Value]]]:
    return [(name, offer.properties[name]) for name in PRICES if name in offer.properties]


def _only_price(offer: Entity) -> str:
    """Returns an offer's `price`, if it has no other and this one is short enough to be a range or a list."""
    text = first_text(offer, "price")
    return text if sum(len(values) for _, values in _prices(offer)) == 1 and len(text) <= MAX_LENGTH else ""


def _price_parts(price: Value) -> list[Value]:
    """Returns an object's amount, and all else that it says as one wording."""
    if not isinstance(price, Entity):
        return [price]
    amount = next((name for name in ("price", "value", "amount") if literals(price, name)), "")
    others = [name for name in price.properties if name not in (amount, "priceCurrency", "currency")]
    wording = plain(" – ".join(filter(None, (listed(price.properties[name]) for name in others))))[0]
    stated = literals(price, amount)[:1]
    numbers = [replace(number, origin=text.origin) for text in stated if (number := read_price(text.text).value)]
    return [*numbers, Text(wording)] if wording else [*numbers]


def _is_wording(value: Value) -> bool:
    return isinstance(value, Text) and not value.datatype


def _wordings(offer: Entity) -> list[Text]:
    return [value for name, _ in _prices(offer) for value in literals(offer, name) if _is_wording(value)]


def _keeping_terms(offer: Entity, prices: list[str], language: str) -> dict[str, list[Value]]:
    """Returns the description that keeps what these prices say of taxes and fees, if they say anything."""
    with_terms = [price for price in prices if without_terms(price) != price]
    return with_wording(offer, with_terms, language) if with_terms else {}


def _decimal(amount: Amount) -> Text:
    return Text(digits(amount.number), datatype=DECIMAL)


def _missing_currency(offer: Entity, currency: str | None) -> dict[str, list[Value]]:
    return {"priceCurrency": [Text(currency)]} if currency and "priceCurrency" not in offer.properties else {}


RULES = (unwrap_prices, read_amounts, split_range, split_list, keep_wording, doubt_us_dollars)
