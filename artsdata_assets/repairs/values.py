"""Which repairs a property's values get. The vocabulary decides, from the types that each property may hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from artsdata_assets.model.graph import Link, Text
from artsdata_assets.model.iris import is_iri
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs import currencies, dates, geography, numbers, prices, terms
from artsdata_assets.repairs.durations import read_duration
from artsdata_assets.repairs.identifiers import official, read_same_as
from artsdata_assets.repairs.languages import read_language
from artsdata_assets.repairs.rule import ParsedValue, dropped, rewrite, rewritten
from artsdata_assets.repairs.text import plain
from artsdata_assets.repairs.urls import is_only_a_url, read_url
from artsdata_assets.vocabulary import MEMBERS, PARENTS, RANGES, SCHEMA, bare

EMPTY = IssueKind(
    "value-empty",
    "repair",
    "A property whose value is empty, null, false or an unfilled template was omitted.",
    "Une propriété dont la valeur est vide, nulle, fausse ou un gabarit non rempli a été omise.",
)
NO_CONTACT = IssueKind(
    "contact-unreadable",
    "drop",
    "A telephone number or an email address with no digit and no @ was left out.",
    "Un numéro de téléphone ou un courriel sans aucun chiffre ni @ a été écarté.",
)

_PARAGRAPHS = frozenset(
    [
        "abstract",
        "accessibilitySummary",
        "articleBody",
        "description",
        "disambiguatingDescription",
        "reviewBody",
        "text",
    ]
)
_HUMAN_TEXT = _PARAGRAPHS | frozenset(
    [
        "alternateName",
        "alternativeHeadline",
        "articleSection",
        "artform",
        "artMedium",
        "audienceType",
        "award",
        "caption",
        "category",
        "characterName",
        "conditionsOfAccess",
        "contactType",
        "copyrightNotice",
        "creditText",
        "genre",
        "headline",
        "jobTitle",
        "keywords",
        "knowsAbout",
        "legalName",
        "name",
        "roleName",
        "skills",
        "slogan",
    ]
)
_DATA_TYPES = frozenset(
    [
        "Text",
        "URL",
        "Date",
        "DateTime",
        "Time",
        "Number",
        "Integer",
        "Float",
        "Boolean",
        "Duration",
        "Distance",
        "Mass",
        "Energy",
        "CssSelectorType",
        "XPathType",
        "PronounceableText",
    ]
)
_HISTORICAL_DATES = frozenset(
    [
        "birthDate",
        "deathDate",
        "foundingDate",
        "dissolutionDate",
        "dateCreated",
        "datePublished",
        "releaseDate",
        "uploadDate",
    ]
)
_NO_VALUE = re.compile(r"|null|undefined|NULL|NaN|Array|\[object Object\]|\{\{[^{}]*\}\}|\$\{[^{}]*\}|%%\w+%%")
_NO_URL = frozenset({"none", "n/a", "na", "tba", "tbd", "true", "false", "null", "0"})
"""Words that would otherwise pass for relative URLs."""
_POSTAL_LINES = frozenset({"address", "location", "streetAddress"})
_LONGEST_CACHED = 400


@dataclass(frozen=True, slots=True)
class Form:
    """How a property's values are read."""

    read: Callable[[str], ParsedValue] = lambda text: ParsedValue(Text(text))
    link: Callable[[str, str], ParsedValue] | None = None
    """Reads a string against the page's base instead, for a property that holds URLs."""
    human: bool = False
    """Whether its texts are in a language."""
    holds_things: bool = False
    """Whether a value may be an entity."""


@rewrite(
    "contact-prefix",
    "A mailto: or tel: prefix, or a label, was removed from an email address or a telephone number.",
    "Un préfixe mailto: ou tel:, ou une étiquette, a été retiré d’un courriel ou d’un numéro de téléphone.",
)
def remove_contact_prefix(text: str) -> str:
    return re.sub(r"^(?:(?:mailto|t[ée]l\.?|t[ée]l[ée]phone|phone|fax) ?:[ /]*)+(?=[\w+(])", "", text, flags=re.I)


def read_text(name: str, text: str, language: str, base: str) -> ParsedValue:
    """Reads one string of a property. `language` is its own or its page's."""
    form = form_of(name)
    if form.link:
        is_blank = _is_blank(text.strip(), form) or text.strip().lower() in _NO_URL
        return dropped(EMPTY) if is_blank else form.link(text, base)
    return (_read_repeated if len(text) <= _LONGEST_CACHED else _read)(name, text, language)


def read_foreign(text: str, language: str, datatype: object) -> ParsedValue:
    """Reads a value of a property that schema.org does not define. It keeps its datatype or its language."""
    text, kinds = plain(text, paragraphs=True)
    if _NO_VALUE.fullmatch(text):
        return dropped(EMPTY)
    if isinstance(datatype, str) and is_iri(datatype) and not datatype.lower().endswith("string"):
        return ParsedValue(Text(text, datatype=datatype), kinds)
    return ParsedValue(Text(text, language), kinds)


def _read(name: str, text: str, language: str) -> ParsedValue:
    form = form_of(name)
    is_prose = form.human or name in prices.PRICES  # A price's wording may become a description.
    text, kinds = plain(text, paragraphs=name in _PARAGRAPHS or name in _POSTAL_LINES, prose=is_prose)
    if name in _POSTAL_LINES:
        text = re.sub(r",?\n+", ", ", text)
    if _is_blank(text, form):
        return dropped(EMPTY)
    value, later_kinds = form.read(text)
    if form.human and isinstance(value, Text):
        value = Text(value.text, language)
    return ParsedValue(value, kinds + later_kinds)


_read_repeated = lru_cache(maxsize=8192)(_read)


def _is_blank(text: str, form: Form) -> bool:
    return bool(_NO_VALUE.fullmatch(text)) or (text == "false" and form.read is not numbers.read_boolean)


def _read_contact(text: str) -> ParsedValue:
    text, kinds = rewritten(text, [remove_contact_prefix])
    return ParsedValue(Text(text), kinds) if any(c.isdigit() or c == "@" for c in text) else dropped(NO_CONTACT)


def _read_url_or_text(text: str) -> ParsedValue:
    """Reads a URL as a link, and anything else as text."""
    link, kinds = read_url(text, "") if is_only_a_url(text) else ParsedValue(None)
    if not isinstance(link, Link):
        return ParsedValue(Text(text))
    iri, later_kinds = official(link.iri)
    return ParsedValue(Link(terms.in_namespace(iri)), kinds + later_kinds)


def _read_additional_type(text: str) -> ParsedValue:
    name = bare(text)
    return ParsedValue(Link(SCHEMA + name)) if name in PARENTS else _read_url_or_text(text)


def _read_open_member(text: str, name: str) -> ParsedValue:
    """Reads a member of an enumeration that also admits text, or the terms of other vocabularies."""
    member = terms.read_member(text, name)
    is_meant = member.value and ("Text" not in RANGES[name] or "schema.org" in text)
    return member if is_meant else _read_url_or_text(text)


def _read_code(text: str) -> ParsedValue:
    """Reads text that has no language. One that names a schema.org term becomes a link to it."""
    name = bare(text)
    is_term = name != text and (name in PARENTS or name in MEMBERS)
    return ParsedValue(Link(SCHEMA + name) if is_term else Text(text))


_FORMS = {
    "sameAs": Form(link=read_same_as),
    "additionalType": Form(_read_additional_type),
    "inLanguage": Form(read_language),
    "latitude": Form(partial(numbers.read_degrees, limit=90)),
    "longitude": Form(partial(numbers.read_degrees, limit=180)),
    **dict.fromkeys(geography.PARTS, Form()),
    "name": Form(human=True),
    "description": Form(human=True),
    **dict.fromkeys(prices.PRICES, Form(prices.read_price, holds_things=True)),
    **dict.fromkeys(["priceCurrency", "currency"], Form(currencies.read_currency)),
    **dict.fromkeys(["email", "telephone", "faxNumber"], Form(_read_contact)),
    **dict.fromkeys(_HISTORICAL_DATES, Form(dates.read_historical_date)),
}


@lru_cache(maxsize=2048)
def form_of(name: str) -> Form:
    if name in _FORMS:
        return _FORMS[name]
    ranges = set(RANGES.get(name, ["Thing"]))
    things = bool(ranges - _DATA_TYPES)
    if terms.has_members(ranges):
        is_closed = name in ("eventStatus", "eventAttendanceMode", "availability")
        read = partial(terms.read_member if is_closed else _read_open_member, name=name)
        return Form(read, human=name in _HUMAN_TEXT, holds_things=not is_closed)
    if "Text" in ranges and name not in ("location", "address"):
        human = name in _HUMAN_TEXT
        return Form(_read_url_or_text if human and things else _read_code, human=human, holds_things=things)
    if "URL" in ranges:
        return Form(link=read_url, holds_things=things)
    if read_typed := _typed_reader(ranges):
        return Form(read_typed, holds_things=things)
    if ranges & _DATA_TYPES - {"Text"}:
        return Form(_read_code, holds_things=things)
    return Form(_read_url_or_text, human=True, holds_things=True)


def _typed_reader(ranges: set[str]) -> Callable[[str], ParsedValue] | None:
    readers: dict[str, Callable[[str], ParsedValue]] = {
        "Time": dates.read_date_or_time,
        "Date": dates.read_scheduled_date,
        "DateTime": dates.read_scheduled_date,
        "Duration": read_duration,
        "Number": numbers.read_number,
        "Float": numbers.read_number,
        "Integer": numbers.read_integer,
        "Boolean": numbers.read_boolean,
    }
    return next((read for datatype, read in readers.items() if datatype in ranges), None)
