"""A site's own repair rules."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, StringConstraints, ValidationInfo, model_validator

from artsdata_assets.sources.settings.fields import CommaSeparated, Settings, TimeZone, is_web_url, read_file, switch_of

EVERY_NUMERIC_OFFSET = "numeric"
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00((?i:[46][1-9a-f]|[57][0-9a]))")
_PROLOGUE = re.compile(r"(?:\s|#.*|(?:PREFIX[^<]*|BASE\s*)<[^>]*>)*+", re.IGNORECASE)
_REACHING_WORD = re.compile("load|service", re.IGNORECASE)


def checked_update(text: str, site: str) -> str:
    """Returns a SPARQL Update for this site. Raises `ValueError` unless it parses and has no LOAD or SERVICE."""
    text = text.replace("domain_name", site)
    while _ESCAPED_LETTER.search(text):
        text = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), text)
    # Only the parser can tell a keyword from the same letters in a string, a name or a comment. Misspelled, the
    # letters still parse in all of those, but not as keywords: so this trial cannot reach anything either.
    disarmed = _REACHING_WORD.sub(lambda word: word[0][:-1] + "q", text)
    try:
        _parse(disarmed)
    except (SyntaxError, RuntimeError) as error:
        hint = " (LOAD and SERVICE are not allowed)" if disarmed != text else ""
        raise ValueError(f"it is not a SPARQL Update that can be run{hint}: {str(error)[:200]}") from None
    return text


def _parse(update: str) -> None:
    """Parses an update. Oxigraph would also run it, which may have no end, so a step that fails is put first."""
    from pyoxigraph import Store

    try:
        Store().update(_PROLOGUE.sub(r"\g<0> DROP GRAPH <urn:absent> ; ", update, count=1))
    except RuntimeError:
        return
    except SyntaxError:
        Store().update(update)  # Fails again, and names the right column.


def _url_or_update(value: str, info: ValidationInfo) -> str:
    if is_web_url(value):
        return value
    is_update = "{" in value or "\n" in value
    text = value if is_update else read_file(value, info) + "\n"
    checked_update(text, "https://site.example")
    return text


def _switch_as_names(value: Any) -> Any:
    if (switch := switch_of(value)) is not None:
        return None if switch else []
    return [value] if isinstance(value, str) else value


def _switch_as_offsets(value: Any) -> Any:
    return EVERY_NUMERIC_OFFSET if switch_of(value) else _off_as_empty(value)


def _off_as_empty(value: Any) -> Any:
    return "" if switch_of(value) is False else value


def _offset(text: str) -> str:
    if text.lower() in ("z", EVERY_NUMERIC_OFFSET):
        return "Z" if text.lower() == "z" else EVERY_NUMERIC_OFFSET
    if not (parts := re.fullmatch(r"([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?", text)):
        raise ValueError(f'"{text}" is not an offset: write true, or offsets such as +00:00, -05:00 and Z')
    return f"{parts[1]}{parts[2]:0>2}:{parts[3] or '00'}"


def _clock_time(text: str) -> str:
    spelled = {"midnight": "0:00", "minuit": "0:00", "noon": "12:00", "midi": "12:00"}.get(text.lower(), text)
    if not (parts := re.fullmatch(r"([01]?[0-9]|2[0-3]) ?[:hH] ?([0-5][0-9])?(?::00)?", spelled)):
        raise ValueError(f'"{text}" is not a time of day such as 00:00 or 12:00')
    return f"{parts[1]:0>2}:{parts[2] or '00'}"


Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Offset = Annotated[str, AfterValidator(_offset)]
ClockTime = Annotated[str, AfterValidator(_clock_time)]


class RepairSettings(Settings):
    timezone: TimeZone | None = None
    """The IANA zone of event times written without an offset."""
    default_timezone: TimeZone | None = None
    """The zone where neither `timezone` nor any address tells. It is what `timezone` means in `_defaults.yml`."""
    place_timezones: dict[Phrase, TimeZone] = {}
    """Zones that replace `timezone` for some places, by id, name, start of postal code, town, province or country."""
    relabel_offsets: Annotated[list[Offset], CommaSeparated, BeforeValidator(_switch_as_offsets)] | None = None
    """The offsets that the site gets wrong: the clock time is kept and given the venue's. `true` is all but `Z`.

    Unset, the times that pages show decide. `false` keeps those of the markup.
    """
    placeholder_times: Annotated[list[ClockTime], CommaSeparated, BeforeValidator(_off_as_empty)] | None = None
    """Start times that the site writes when it does not know the time. Such events get a date alone.

    A midnight start or a 23:59 end all over a site is removed too, unless this is `false`.
    """
    strip_site_name: Annotated[list[Phrase] | None, BeforeValidator(_switch_as_names)] = None
    """The only names to take off either end of event titles, or `false` for none. Unset, the site's own is found."""
    status_from_title: bool = True
    """Whether a title marked cancelled or postponed sets the event's status."""
    availability_from_title: bool = True
    """Whether a title marked sold out sets the availability of the event's offers."""
    drop_passes: bool | None = None
    """`false` keeps passes, closures and private bookings. `true` also leaves out what only looks like a pass."""
    pass_words: Annotated[list[Phrase], CommaSeparated] = []
    """More words or phrases that mark a title as that of a pass."""
    custom_sparql: Annotated[str, AfterValidator(_url_or_update)] | None = None
    """A SPARQL Update that runs last on each page: its URL, its file (held here as its text), or its text."""

    @model_validator(mode="after")
    def _relabelling_needs_a_zone(self) -> Self:
        if self.relabel_offsets and not (self.timezone or self.place_timezones):
            raise ValueError("relabel-offsets needs timezone or place-timezones (the source's own), to know the offset")
        return self
