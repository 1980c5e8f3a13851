"""The readers of standard formats and of a steward's rules. Each loads its library only when a page needs it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from selectolax.lexbor import LexborNode

from artsdata_assets.extract.contexts import as_list
from artsdata_assets.extract.json_text import JsonReader
from artsdata_assets.extract.reader import Finding, Reader, Reading, Trust
from artsdata_assets.fetch.document import Kind
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Block
from artsdata_assets.vocabulary import PARENTS

ONLY_IN_SCRIPTS = IssueKind(
    "markup-only-in-scripts",
    "note",
    "The page has no event markup, but its scripts hold what look like event dates. "
    "Add JSON-LD to the page, or crawl it with headless and html-extract-config.",
    "La page n’a pas de balisage d’événement, mais ses scripts semblent contenir des dates d’événements. "
    "Ajoutez-y du JSON-LD, ou explorez-la avec headless et html-extract-config.",
)

# Most themes mark these up on every page. Alone, they are not worth a second, far slower, parse.
_FURNITURE = {"breadcrumblist", "listitem", "searchaction", "sitenavigationelement", "webpage", "website"}
_FURNITURE |= {"wpadblock", "wpfooter", "wpheader", "wpsidebar"}
_SCHEMA_TYPES = frozenset(map(str.lower, PARENTS))
_LAST_WORD = re.compile(r"(\w++)/?(?:\s|$)")
_KEYWORDS = frozenset({"@context", "@graph", "@type"})
_JSON_LD_TYPE = re.compile(r"ld\+json|json\+ld", re.IGNORECASE)
_SCRIPTED_DATE = re.compile(r"""tarts?_?(?:[dD]ate|[tT]ime|[aA]t)\w{0,10}+\\?["']?\s?:\s?\\?["']?\d{4}[^,}]{0,30}""")


def _is_html_or_json(reading: Reading) -> bool:
    return reading.document.kind is Kind.HTML or reading.document.is_json


def _holds_json_ld(script: LexborNode) -> bool:
    return bool(_JSON_LD_TYPE.search(script.attrs.sget("type")))


def _read_json_ld(reading: Reading) -> Iterator[Finding]:
    document = reading.document
    if document.is_json:
        texts = [document.text] if '"@type"' in document.text else []
    else:
        texts = [script.text() for script in document.landmarks("script") if _holds_json_ld(script)]
    issues: list[Issue] = []
    parser = JsonReader(document.url, issues)
    values = [value for text in texts for value in parser.read(text)]
    yield from (Block(JSON_LD.name, value) for value in (_json_ld_within(values) if document.is_json else values))
    yield from issues


def _json_ld_within(values: list[Any]) -> Iterator[Any]:
    """Yields the JSON-LD in a reply. An API's own records may hold some, as an SEO plug-in's, without being any."""
    pending = values[::-1]
    while pending:
        value = pending.pop()
        if any(isinstance(item, dict) and not _KEYWORDS.isdisjoint(item) for item in as_list(value)):
            yield value
        elif isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)


def _has_typed_content(attribute: str, reading: Reading) -> bool:
    """Returns True if this attribute of some element names a schema.org type, even misspelled, other than furniture."""
    for element in reading.document.typed_elements:
        types = (element.attrs.get(attribute) or "")[:1000].lower()
        names = set(_LAST_WORD.findall(types)) - _FURNITURE
        if names and ("schema" in types or not names.isdisjoint(_SCHEMA_TYPES)):
            return True
    return False


def _read_microdata(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.microdata import read_microdata

    return read_microdata(reading.document.text, reading.document.url, reading.markup.context.base)


def _read_rdfa(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.rdfa import read_rdfa

    return read_rdfa(reading.document.text, reading.document.url, reading.markup.context.base)


def _read_calendar(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.calendars.feeds import read_feed

    document = reading.document
    return read_feed(document.body, document.url, reading.as_of, document.content_type_header)


def _has_rules(reading: Reading) -> bool:
    return bool(reading.settings.html_extract_config) and _is_html_or_json(reading)


def _read_rules(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.rules.reader import read_rules

    return read_rules(reading)


def _lacks_dates(reading: Reading) -> bool:
    return _is_html_or_json(reading) and b"startDate" not in msgspec.json.encode(reading.markup.blocks)


def _note_scripted_dates(reading: Reading) -> Iterator[Finding]:
    document = reading.document
    others = (script.text() for script in document.landmarks("script") if not _holds_json_ld(script))
    scripts = [document.text] if document.is_json else others
    if match := next(filter(None, map(_SCRIPTED_DATE.search, scripts)), None):
        yield ONLY_IN_SCRIPTS.at(document.url, match.string[match.start() - 1 : match.end()])


def _marked_up(reading: Reading) -> list[Block]:
    syntaxes = (JSON_LD.name, MICRODATA.name, RDFA.name) if reading.document.is_page else ()
    return [block for block in reading.markup.blocks if block.syntax in syntaxes]


def _has_times_to_check(reading: Reading) -> bool:
    return bool(_marked_up(reading) or (reading.displayed and reading.site_data))


def _read_shown_times(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.shown_times import find_shown_times

    yield from find_shown_times(reading, _marked_up(reading))


JSON_LD = Reader("JSON-LD", Trust.JSON_LD, _is_html_or_json, _read_json_ld)
MICRODATA = Reader("Microdata", Trust.DECLARED, partial(_has_typed_content, "itemtype"), _read_microdata)
RDFA = Reader("RDFa", Trust.DECLARED, partial(_has_typed_content, "typeof"), _read_rdfa)
ICALENDAR = Reader("iCalendar", Trust.DECLARED, lambda r: r.document.kind is Kind.CALENDAR, _read_calendar, daily=True)
RULES = Reader("HTML", Trust.DECLARED, _has_rules, _read_rules)
SHOWN_TIMES = Reader("Shown times", Trust.VISIBLE_TEXT, _has_times_to_check, _read_shown_times)
UNREAD_SCRIPTS = Reader("Unread scripts", Trust.SITE_DATA, _lacks_dates, _note_scripted_dates)
