"""The reader of `html-extract-config`: what a steward's rules find on a page."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lxml import etree

from artsdata_assets.extract.contexts import as_list
from artsdata_assets.extract.elements import Element, absolute, first_link, stated_value, visible_text
from artsdata_assets.extract.reader import Reading
from artsdata_assets.extract.rules.additions import INCOMPLETE, implied_types, missing_properties
from artsdata_assets.extract.rules.dates import complete_dates
from artsdata_assets.extract.rules.json_paths import json_in, values_at
from artsdata_assets.fetch.document import Document
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Addition, Block
from artsdata_assets.sources.settings.extraction import Rule, RuleSet, json_steps
from artsdata_assets.sources.settings.graph import steps_of
from artsdata_assets.vocabulary import COERCIONS, SCHEMA

FAILED = IssueKind(
    "rules-failed",
    "drop",
    "The selector of an extraction rule could not be evaluated on this page.",
    "Le sélecteur d’une règle d’extraction n’a pas pu être évalué sur cette page.",
)

Scope = Element | dict[str, Any]
"""The page, a card, or a record in JSON."""
Found = dict[tuple[str, ...], list[Any]]
"""The values that each rule found, by its path of properties."""


def read_rules(reading: Reading) -> Iterator[Block | Issue]:
    """Yields a block for each card. Rules without cards yield one, which `additions.py` joins to the page's entity."""
    for rule_set in reading.settings.html_extract_config:
        rules = _Rules(rule_set, reading.document, reading.markup.context.base)
        found = list(rules.read_page() if rule_set.item is None else rules.read_cards(rule_set.item))
        yield from complete_dates([block.data for block in found if isinstance(block, Block)], reading)
        yield from found
        yield from rules.issues


class _Rules:
    def __init__(self, rule_set: RuleSet, document: Document, base: str) -> None:
        self.issues: list[Issue] = []
        self._rules, self._type = rule_set.extract, rule_set.entity_type
        self._document, self._url, self._base = document, document.url, base
        self._root = etree.Element("html") if document.is_json else document.root
        self._page_wide: dict[str, list[Any]] = {}

    def read_cards(self, item: Rule) -> Iterator[Block | Issue]:
        cards = (card for card in self._matches(item, self._root) if isinstance(card, Element | dict))
        for node in map(self._find, cards):
            if missing := missing_properties(self._type, node):
                yield INCOMPLETE.at(self._url, node.get("name", [""])[0], where=missing)
            else:
                yield Block("HTML", {"@context": SCHEMA, "@type": self._type} | node)

    def read_page(self) -> Iterator[Block]:
        if node := self._find(self._root):
            replaces = [path for path, rule in self._rules.items() if rule.replace or path.endswith("@type")]
            addition = Addition(self._type, replaces, may_create="name" in self._rules)
            types = [] if missing_properties(self._type, node) else [self._type]
            yield Block("HTML", {"@context": SCHEMA, "@type": types} | node, addition=addition)

    def _find(self, scope: Scope) -> dict[str, Any]:
        found = {steps_of(path): self._values_once(rule, path, scope) for path, rule in self._rules.items()}
        # A type alone describes nothing.
        described = {path[:end] for path in found if found[path] and path[-1] != "@type" for end in range(len(path))}
        return _nested({path: values for path, values in found.items() if values and path[:-1] in described})

    def _values_once(self, rule: Rule, path: str, scope: Scope) -> list[Any]:
        """Returns a rule's values. Those of an XPath from the root are cached, being the same for every card."""
        is_from_root = rule.xpath and rule.xpath.startswith("/") and "|" not in rule.xpath
        if not (is_from_root or (isinstance(scope, dict) and (rule.xpath or rule.css))):
            return self._values(rule, path, scope)
        if path not in self._page_wide:
            self._page_wide[path] = self._values(rule, path, scope)
        return self._page_wide[path]

    def _values(self, rule: Rule, path: str, scope: Scope) -> list[Any]:
        name, base = steps_of(path)[-1], self._base
        is_link = COERCIONS.get(name) == "@id" if rule.uri is None else rule.uri
        matches = [rule.value] if rule.value else self._matches(rule, scope)
        texts = [text for match in matches if (text := _text(match, rule, name, base, is_link=is_link))]
        if rule.pattern:
            texts = [
                _captured(found) for text in texts for found in re.finditer(rule.pattern, text) if _captured(found)
            ]
        if rule.transform and rule.transform.function == "join":
            texts = [rule.transform.separator.join(texts)]
        texts = texts if rule.array else texts[:1]
        if rule.transform and rule.transform.function == "split":
            texts = [part for text in texts for part in text.split(rule.transform.separator)]
        return [{"@id": absolute(text, base)} if is_link else text for text in map(str.strip, texts) if text]

    def _matches(self, rule: Rule, scope: Scope) -> list[Any]:
        """Returns the elements, texts or JSON values that a rule reads. In a record, selectors search the page."""
        has_selector = rule.xpath or rule.css
        selected = self._select(rule.selector, scope if isinstance(scope, Element) else self._root)
        if not rule.json_path:
            return selected if has_selector or isinstance(scope, Element) else []
        if has_selector or (isinstance(scope, Element) and scope is not self._root):
            data = [value for match in selected for value in json_in(_source_text(match, rule))]
        else:
            data = self._page_json if scope is self._root else [scope]
        return values_at(data, json_steps(rule.json_path))

    @cached_property
    def _page_json(self) -> list[Any]:
        """The document if it is JSON, else the values in its scripts, which include what a rendered page fetched."""
        texts = [self._document.text] if self._document.is_json else [s.text or "" for s in self._root.iter("script")]
        return [value for text in texts for value in json_in(text)]

    def _select(self, selector: etree.XPath, scope: Element) -> list[Any]:
        try:
            return as_list(selector(scope))
        except etree.XPathError as error:
            self.issues.append(FAILED.at(self._url, selector.path, error))
            return []


def _text(match: Any, rule: Rule, name: str, base: str, *, is_link: bool) -> str:
    if isinstance(match, dict | list):
        return ""
    if isinstance(match, float):
        return f"{match:f}".rstrip("0").rstrip(".").replace("nan", "")
    if not isinstance(match, Element):
        return str(match).lower() if isinstance(match, bool) else str(match).strip()
    if rule.attribute:
        return match.get(rule.attribute.lower(), "").strip()
    if rule.text or (rule.pattern and not is_link):
        return _source_text(match, rule) if match.tag == "script" else visible_text(match)
    if is_link:
        return first_link(match, base) or stated_value(match, name, base)
    return visible_text(match) if match.tag == "a" else stated_value(match, name, base)


def _source_text(match: Any, rule: Rule) -> str:
    if not isinstance(match, Element):
        return str(match)
    return match.get(rule.attribute.lower(), "") if rule.attribute else str(match.xpath("string()"))


def _captured(found: re.Match[str]) -> str:
    return next(filter(None, found.groups()), "") if found.groups() else found[0]


def _nested(found: Found) -> dict[str, Any]:
    """Returns the values as a JSON-LD node, in which each path goes through nested nodes."""
    node = {name: values for (name, *rest), values in found.items() if not rest}
    for name in dict.fromkeys(name for name, *rest in found if rest):
        inner = {path[1:]: values for path, values in found.items() if path[0] == name and path[1:]}
        # With rules for both `location` and `location.address`, the first gives the place's name.
        named = [] if name == "address" else [{"name": v} if isinstance(v, str) else v for v in node.pop(name, ())]
        things = [thing | _nested(one) for thing in named or [{}] for one in _one_entity_each(inner)]
        node[name] = node.get(name, []) + [{"@type": implied_types(name)} | thing for thing in things]
    return node


def _one_entity_each(found: Found) -> Iterator[Found]:
    """Splits several names into several performers, and prices into offers. Lists of that length go in step."""
    count = max(len(found.get(key, [None])) for key in [("name",), ("price",)])
    for index in range(count):
        yield {
            path: [values[index]] if len(values) == count else values
            for path, values in found.items()
            if len(values) in (1, count) or count == 1
        }
