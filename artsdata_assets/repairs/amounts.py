"""Reads an amount of money from a text that can mean nothing else."""

import re
from decimal import Decimal
from typing import NamedTuple

from artsdata_assets.compare.text import letters
from artsdata_assets.model.entities import first_text
from artsdata_assets.model.graph import Entity
from artsdata_assets.repairs.currencies import currency_code
from artsdata_assets.repairs.numbers import parse_number

_FREE = re.compile(r"(?:free(?:admission|entry|event|ofcharge)?|(?:entree|acces|admission)?gratuite?|entreelibre){1,2}")
_UNIT = r"(?:\$ ?)?(?:[€£]|(?i:cad|can|cdn|ca|c|usd|us|euros?|gbp|eur|dollars?))?(?: ?\$)?"
_AMOUNT = re.compile(rf"({_UNIT}) ?([0-9](?:[0-9 ,.]*[0-9])?) ?({_UNIT})")
_CHARGE = (
    r"(?:(?:applicable|service|booking|handling|sales|les|all) )?"
    r"(?:tx|txs|tax|taxes?|[ghpq]st|tps|tvq|tvh|vat|tva|fees?|charges|s/c|frais(?: de (?:service|billetterie))?)"
    r"(?: applicables?)?\.?"
)
_CHARGES = rf"{_CHARGE}(?: ?(?:[+&/,]|and|et) ?{_CHARGE}){{0,2}}"
_TERMS = (
    rf"(?:\+|plus|before|avant|hors|(?:in|ex)cl(?:\.|uding|uant|udes)?) ?{_CHARGES}"
    rf"|{_CHARGES} (?:incl(?:\.|uded|use?s?)?|in|comprise?s?|en sus|extra|not included|non incluse?s?)"
    r"|ttc|(?:per|par|/) ?(?:person(?:ne)?|ticket|billet)|each"
)
_FINAL_TERMS = re.compile(rf"(?<=[\w$€£])(?:,? ?\(?(?:{_TERMS})\)?){{1,2}}$", re.IGNORECASE)
"""Words on taxes and fees, which leave the amount before them as it is."""
_BARE_LIST = re.compile(r"(?:0|[1-9][0-9]{0,2})(?:\.[0-9]{1,2})?(?:,(?:0|[1-9][0-9]{0,2})(?:\.[0-9]{1,2})?)+")
_MAY_BE_NUMBERS = re.compile(r"[0-9]+,[0-9]+|[0-9]{1,2},[0-9]{3}\.[0-9]+|(?:[0-9]+,(?:25|50|75|95|99)(?:,|$))+")
"""One amount with a decimal or a thousands comma, or a list of amounts with decimal commas."""
MAX_LENGTH = 60


class Amount(NamedTuple):
    number: Decimal
    currency: str | None = None


def read_amount(text: str, offer: Entity) -> Amount | None:
    """Returns None for any other text, and for an amount in another currency than the offer's."""
    if _FREE.fullmatch(letters(text)):
        return Amount(Decimal(0))
    text = without_terms(text)
    parts = _AMOUNT.fullmatch(text) if len(text) <= MAX_LENGTH and not is_bare_list(text) else None
    # Beside a currency sign, "1.200" is a thousand and two hundred in much of the world.
    if not parts or re.fullmatch(r"[0-9]+\.[0-9]{3}", parts[2]) or (number := parse_number(parts[2])) is None:
        return None
    currency = currency_code(parts[1]) or currency_code(parts[3])
    contradicts = currency and first_text(offer, "priceCurrency") not in ("", currency)
    return None if contradicts else Amount(number, currency)


def without_terms(text: str) -> str:
    return _FINAL_TERMS.sub("", text) if len(text) <= MAX_LENGTH else text


def is_bare_list(text: str) -> bool:
    """Returns whether numbers with only commas between them can be nothing but a list."""
    return bool(_BARE_LIST.fullmatch(text)) and not _MAY_BE_NUMBERS.fullmatch(text)
