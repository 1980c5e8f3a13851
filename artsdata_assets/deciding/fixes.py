"""Proposes a `fix`. Its values are tried on a copy of the source's graph, by the code that will apply them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.deciding.addresses import check_address, check_address_line, check_parts_stayed
from artsdata_assets.deciding.named_things import spelled_out
from artsdata_assets.deciding.things import Thing, find_thing, refuse_if_pushed
from artsdata_assets.deciding.typed_values import check_language_tag, check_values
from artsdata_assets.decisions.log import in_force
from artsdata_assets.decisions.model import Decision, Edit
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.graph.corrections.editing import Editor
from artsdata_assets.graph.corrections.issues import AMBIGUOUS, UNUSABLE, Reporter
from artsdata_assets.graph.corrections.paths import Change, values_at
from artsdata_assets.graph.corrections.watching import in_words
from artsdata_assets.model.graph import linked, text_of
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.moment import ends_before_it_starts
from artsdata_assets.pipeline.decisions import id_hosts
from artsdata_assets.report.wording import Wording
from artsdata_assets.sources.settings.graph import property_path, steps_of
from artsdata_assets.store import Store
from artsdata_assets.vocabulary import DOMAINS, is_a

MAX_CHARACTERS = 100_000
_MISTAKES = {UNUSABLE.code, AMBIGUOUS.code, "date-unclear-time", "isni-check-digit", "term-unknown"}
"""The doubts that show a value to be wrong. Of the others, such as a title that looks cut off, the steward is judge."""
_TRIAL = "trial"
_ABROAD = re.compile("(?!CA|US)[A-Z]{2}")
_COUNTRY_PATHS = ("addressCountry", "address.addressCountry", "location.address.addressCountry")
_USUAL_HOLDERS = ("address", "offers", "location.address", "geo", "location.geo", "location")


def fix(
    store: Store, thing_id: str, values: Mapping[str, Any], *, language: str | None = None, source: str | None = None
) -> Decision:
    """Returns a draft that sets values by path. A value is written as in JSON-LD, and None removes the property."""
    if not values or len(str(values)) > MAX_CHARACTERS:
        raise Refusal(
            f"A fix needs a value, as in name=Cabaret, and takes at most {MAX_CHARACTERS:,} characters.",
            f"Une correction demande une valeur, d’au plus {MAX_CHARACTERS} caractères.",
        )
    if language:
        check_language_tag(language)
    decided = {subject.id for decision in in_force(store) for subject in decision.subjects}
    edits: list[Edit] = []
    for thing in find_thing(store, thing_id, source):
        refuse_if_pushed(thing)
        by_path = {_path(thing, written): value for written, value in values.items()}
        own = [
            _edit(thing, path, spelled_out(store, thing, steps_of(path)[-1], value), decided)
            for path, value in by_path.items()
        ]
        _try(thing, Decision(id=_TRIAL, kind="fix", edits=tuple(own), language=language))
        edits += own
    subjects = tuple(dict.fromkeys(edit.subject for edit in edits))
    return Decision(kind="fix", subjects=subjects, edits=tuple(edits), language=language)


def _path(thing: Thing, written: str) -> str:
    try:
        path = property_path(written.strip())
    except ValueError as error:
        raise Refusal(str(error), f"« {written} » n’est pas une propriété de schema.org.") from None
    if _suits(thing, path):
        return path
    meant = next((f' Did you mean "{longer}"?' for longer in _longer(path) if _suits(thing, longer)), "")
    kind = ", ".join(thing.node.types)
    raise Refusal(f'A {kind} has no "{path}".{meant}', f"Le type {kind} n’a pas de propriété « {path} ».")


def _suits(thing: Thing, path: str) -> bool:
    name, node = steps_of(path)[0], thing.node
    is_open = name in node.properties or name not in DOMAINS or not node.types
    return is_open or any(is_a(node.types, domain) for domain in DOMAINS[name])


def _longer(path: str) -> Iterator[str]:
    for holder in _USUAL_HOLDERS:
        try:
            yield property_path(f"{holder}.{path}")
        except ValueError:
            continue


def _edit(thing: Thing, path: str, value: Any, decided: set[str]) -> Edit:
    """Returns an edit of the last place or artist on the path, so that it stays with that one if the event moves."""
    first, *rest = steps_of(path)
    holders = list(linked(thing.graph, thing.node, first))
    if rest and len(holders) == 1 and holders[0].family:
        return _edit(Thing(thing.source, holders[0], thing.graph), ".".join(rest), value, decided)
    stated = values_at(thing.graph, thing.node, path)
    is_the_sites = thing.node.id not in decided and all(old.origin.kind == "page" for old in stated)
    return Edit(thing.subject, path, value, value is None, in_words(thing.graph, stated) if is_the_sites else ())


def _try(thing: Thing, draft: Decision) -> None:
    reporter = Reporter()
    minted = next((key for key in thing.graph if "/genid/" in key), thing.node.id)
    [site] = id_hosts([minted])
    editor = Editor(thing.graph, site, None, reporter)
    by_subject = grouped(draft.edits, lambda edit: edit.subject)
    for subject, edits in by_subject.items():
        node = thing.graph[subject.id]
        editor.edit(draft, node, map(Change.of, edits))
        if any(edit.path == "endDate" for edit in edits) and ends_before_it_starts(node):
            raise Refusal("The event would end before it starts.", "L’événement finirait avant d’avoir commencé.")
    nodes = [thing.graph[edit.subject.id] for edit in draft.edits]
    countries = {text_of(v) for node in nodes for path in _COUNTRY_PATHS for v in values_at(thing.graph, node, path)}
    # Only Canadian and American postal codes and regions are known.
    mistakes = _MISTAKES | ({"address-unrecognised"} if not any(map(_ABROAD.fullmatch, countries)) else set())
    if faults := [issue for issue in reporter.issues if issue.kind.level == "drop" or issue.kind.code in mistakes]:
        raise _refusal(faults)
    for subject, edits in by_subject.items():
        check_parts_stayed(thing.graph, thing.graph[subject.id], map(Change.of, edits))
    for edit in draft.edits:
        check_values(thing.graph, edit, site)
        check_address_line(thing.graph, edit)
    for address in (node for node in thing.graph.values() if "PostalAddress" in node.types):
        check_address(address, _TRIAL)


def _refusal(faults: list[Issue]) -> Refusal:
    fault = faults[0]
    if fault.kind is AMBIGUOUS:
        return Refusal(
            f'"{fault.property}" has several values. Fix one by its own id: {fault.value}',
            f"« {fault.property} » a plusieurs valeurs. Corrigez l’une d’elles par son identifiant : {fault.value}",
        )
    en, fr = ("", "") if fault.kind is UNUSABLE else (f" {fault.kind.en}", f" {fault.kind.fr}")
    name, value = fault.property or faults[-1].property, fault.value or faults[-1].value
    name_en, name_fr = f"“{Wording('en').property(name)}”", f"« {Wording('fr').property(name)} »"
    return Refusal(
        f'"{value}" is not a valid value for {name_en}, so nothing was changed.{en}',
        f"« {value} » n’est pas une valeur valide pour {name_fr} : rien n’a été modifié.{fr}",
    )
