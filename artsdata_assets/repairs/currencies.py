"""Currencies, as ISO 4217 codes."""

import re

from artsdata_assets.model.entities import first_text
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.geography import is_canadian
from artsdata_assets.repairs.rule import ParsedValue, RuleResult, dropped, rule
from artsdata_assets.repairs.rule_context import RuleContext

CURRENCY_REWRITTEN = IssueKind(
    "currency-code",
    "repair",
    "A currency was replaced by its ISO 4217 code, such as CAD.",
    "Une devise a été remplacée par son code ISO 4217, par exemple CAD.",
)
CURRENCY_UNKNOWN = IssueKind(
    "currency-unknown",
    "drop",
    "A currency that is unknown, or as vague as $, was left out.",
    "Une devise inconnue, ou aussi vague que $, a été écartée.",
)

_CURRENCIES = {
    spelling: code
    for code, spellings in {
        "CAD": "CAD CAN CDN CA C CND CANADIANDOLLAR CANADIANDOLLARS DOLLARCANADIEN DOLLARSCANADIENS",
        "USD": "USD US",
        "EUR": "EUR € EURO EUROS",
        "GBP": "GBP £",
    }.items()
    for spelling in spellings.split()
}


def read_currency(text: str) -> ParsedValue:
    code = currency_code(text)
    if code is None:
        from babel.numbers import is_currency

        code = text.upper() if is_currency(text.upper()) else None
    return ParsedValue(Text(code), () if code == text else (CURRENCY_REWRITTEN,)) if code else dropped(CURRENCY_UNKNOWN)


def currency_code(text: str) -> str | None:
    return _CURRENCIES.get(re.sub(r"[\s$.()]", "", text).upper())


@rule(
    "currency-foreign",
    "doubt",
    "A price is in US dollars at a Canadian venue; USD is often a default that nobody changed.",
    "Un prix est en dollars américains dans un lieu canadien ; USD est souvent une valeur par défaut oubliée.",
    on="Event",
    needs="offers",
)
def doubt_us_dollars(event: Entity, page: RuleContext) -> RuleResult | None:
    if all(first_text(offer, "priceCurrency") != "USD" for offer in page.related(event, "offers")):
        return None
    return RuleResult("USD") if any(is_canadian(address) for address in page.addresses(event)) else None
