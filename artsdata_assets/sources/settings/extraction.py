"""How data is read from pages that lack markup: the rules of `html-extract-config`."""

import json
import re
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from artsdata_assets.sources.settings.fields import Section, Settings, read_file, suggestion
from artsdata_assets.sources.settings.graph import steps_of
from artsdata_assets.sources.settings.text import parse_yaml
from artsdata_assets.vocabulary import PARENTS, RANGES, bare, is_a

if TYPE_CHECKING:
    from lxml.etree import XPath

XPATH = re.compile(r"\.{0,2}/|\(|@|\.$|[a-z-]+\(")
_CURLY_QUOTE = re.compile(r"(?:^|=)\s*[“”‘’«]")
_JSON_STEP = re.compile(r"""\[["']([^"']+)["']\]|\[(\d{1,9}|\*)\]|\.?([^.\[\]]+)""")


def json_steps(path: str) -> list[str]:
    """Returns the keys and positions of a path such as `$.shows[0].title`. `$` alone is the whole value."""
    rest = re.sub(r"^\$(?=[.\[]|$)", "", path)
    if _JSON_STEP.sub("", rest):
        raise ValueError(f'"{path}" is not a path into JSON, such as data.shows[0].title')
    return ["".join(parts) for parts in _JSON_STEP.findall(rest)]


def _json_path(path: str) -> str:
    json_steps(path)
    return path


def _pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f'"{pattern}" is not a regular expression: {error}') from None
    return pattern


JsonPath = Annotated[str, AfterValidator(_json_path)]
Pattern = Annotated[str, AfterValidator(_pattern)]


class _RulePart(Section):
    @classmethod
    def spellings(cls) -> dict[str, str]:
        """Adds `isArray` and `isUri`, from the action's README, and `json`, a name that pydantic keeps for itself."""
        usual = {letters: key.replace("-", "_") for letters, key in super().spellings().items()}
        short = {"json": usual["jsonpath"]} if "jsonpath" in usual else {}
        return usual | short | {f"is{letters}": key for letters, key in usual.items()}


class Transform(_RulePart):
    function: Literal["split", "join"]
    """`split` cuts each value into several; `join` makes one value of all matches."""
    args: list[str] = Field([], max_length=1)
    """The separator."""

    @property
    def separator(self) -> str:
        return self.args[0] if self.args and self.args[0] else " "


class Rule(_RulePart):
    xpath: str | None = None
    """Selects elements, attributes or a string. Wins over `css`."""
    css: str | None = None
    """Selects elements."""
    value: str | None = None
    """A fixed value, in place of a selector."""
    attribute: str | None = None
    """The attribute to read, in place of the element's text."""
    text: bool = False
    """Read the element's visible text, even if it has a value for machines."""
    json_path: JsonPath | None = None
    """A path into the JSON that is selected or, with no selector, into the card's or the page's."""
    pattern: Pattern | None = None
    """A regular expression. What it finds, or its first group, is the value."""
    array: bool = False
    """Take every match, not only the first."""
    uri: bool | None = None
    """The values are links. By default, true of properties such as `url` and `image`."""
    replace: bool = False
    """What is found replaces the page's own values, instead of joining them."""
    transform: Transform | None = None
    """Splits or joins what is found."""

    @property
    def selector(self) -> "XPath":
        return compile_css(self.css) if self.css and not self.xpath else compile_xpath(self.xpath or ".")

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if bool(self.xpath or self.css or self.json_path or self.pattern) == bool(self.value):
            raise ValueError("a rule needs either a selector (css or xpath), json or pattern, or else a value")
        if self.text and self.attribute:
            raise ValueError("a rule reads either text or an attribute")
        if self.xpath or self.css:
            _ = self.selector
        return self


class RuleSet(_RulePart):
    entity_type: str
    """The schema.org type of the entity that the rules describe."""
    item: Rule | None = None
    """Selects the cards of a listing, or the records in JSON, each of which becomes an entity."""
    extract: dict[str, Rule] = Field(min_length=1)
    """A rule for each property. `location.name` is a property of a nested entity."""

    @property
    def makes_events(self) -> bool:
        return is_a([self.entity_type], "Event") and {"name", "startDate"} <= self.extract.keys()

    @field_validator("item", mode="before")
    @classmethod
    def _item_as_rule(cls, item: Any) -> Any:
        return _as_rule(item)

    @field_validator("entity_type")
    @classmethod
    def _known_type(cls, name: str) -> str:
        return _term(name, PARENTS, "type")

    @field_validator("extract", mode="before")
    @classmethod
    def _rules_by_property(cls, rules: Any) -> Any:
        if not isinstance(rules, dict):
            return rules
        if rules.keys() & {"css", "xpath"}:
            raise ValueError('put each rule under the name of its property, as in "extract: {name: {css: h1}}"')
        return {_path(str(key)): _as_rule(rule) for key, rule in rules.items()}

    @model_validator(mode="after")
    def _item_is_a_selector(self) -> Self:
        if self.item and (self.item.value or self.item.pattern):
            raise ValueError("item takes a selector, json, or both")
        return self


class ExtractionSettings(Settings):
    html_extract_config: list[RuleSet] = []
    """Rules that read properties from a page's HTML: JSON text, a mapping, a list of these, or a file's name."""
    read_visible_text: bool = True
    """Whether to read events from what pages display. Rules that make events turn it off too."""
    follow_feeds: bool = True
    """Whether to read the calendars and the feeds of events that pages link to or embed."""

    @field_validator("html_extract_config", mode="before")
    @classmethod
    def _text_or_file(cls, config: Any, info: ValidationInfo) -> Any:
        if isinstance(config, str):
            names_a_file = config.strip() and not re.search(r"^\s*[{\[]|:\s", config)
            config = _json_or_yaml(read_file(config.strip(), info) if names_a_file else config)
        if not config:
            return []
        return config if isinstance(config, list) else [config]


def _as_rule(rule: Any) -> Any:
    return {"xpath" if XPATH.match(rule) else "css": rule} if isinstance(rule, str) else rule


@cache
def compile_css(selector: str) -> "XPath":
    from cssselect import HTMLTranslator, SelectorError

    if _CURLY_QUOTE.search(selector):  # CSS takes one for a letter, so the selector would just match nothing.
        raise ValueError(f'"{selector}" has curly quotes: type straight ones')
    try:
        return compile_xpath(HTMLTranslator().css_to_xpath(selector))
    except SelectorError as error:
        raise ValueError(f'"{selector}" is not a CSS selector: {error}') from None


@cache
def compile_xpath(expression: str) -> "XPath":
    from lxml import etree

    try:
        compiled = etree.XPath(expression, smart_strings=False, regexp=False)
        compiled(etree.Element("html"))  # An unknown function shows only when it is called.
    except etree.XPathError as error:
        raise ValueError(f'"{expression}" is not an XPath expression: {error}') from None
    return compiled


def _json_or_yaml(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        problem = str(error)
    try:
        return parse_yaml(text)
    except ValueError:
        raise ValueError(f"the rules are neither JSON nor YAML: {problem}") from None


def _path(key: str) -> str:
    *parents, last = steps_of(bare(key))
    ending = "@type" if parents and last in ("@type", "type") else _term(last, RANGES, "property")
    return ".".join([*(_term(name, RANGES, "property") for name in parents), ending])


def _term(name: str, known: dict[str, list[str]], kind: str) -> str:
    """Returns a schema.org term as the vocabulary spells it, or the full IRI of another vocabulary's."""
    name = bare(name)
    if name in known or "://" in name:
        return name
    if spelled := next((term for term in known if term.lower() == name.lower()), None):
        return spelled
    raise ValueError(f'"{name}" is not a schema.org {kind}.{suggestion(name, known)}')
