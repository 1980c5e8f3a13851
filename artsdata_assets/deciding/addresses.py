"""Checks an address that a steward typed, or one part of it against the rest."""

import re
from collections.abc import Iterable

from artsdata_assets.decisions.model import Edit
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.graph.corrections.paths import Change, in_parts, values_at
from artsdata_assets.model.graph import Graph, Node, Text
from artsdata_assets.repairs import geography

_ZIP_CODE = re.compile(r"[0-9]{5}(-[0-9]{4})?")


def check_parts_stayed(graph: Graph, node: Node, changes: Iterable[Change]) -> None:
    """Refuses a postal code that the repairs took for something else, such as a town."""
    for part in (part for change in changes for part in in_parts(change)):
        if part.steps[-1] == "postalCode" and not part.removes and not values_at(graph, node, ".".join(part.steps)):
            raise _no_postal_code(part.value)


def check_address_line(graph: Graph, edit: Edit) -> None:
    """Refuses a whole address in which no part can be recognized: no number, kind of street, town or province."""
    if not (edit.path.rpartition(".")[2] == "address" and isinstance(edit.value, str)):
        return
    found = {part: values_at(graph, graph[edit.subject.id], f"{edit.path}.{part}") for part in geography.PARTS}
    if not any(found[part] for part in geography.PARTS[1:]) and geography.may_be_town(edit.value):
        example = f"{edit.path}.streetAddress"
        raise Refusal(
            f'"{edit.value}" is not a valid value for an address. Give a whole one, or one part, such as {example}.',
            f"« {edit.value} » n’est pas une adresse. Donnez-la en entier, ou une seule partie, telle que {example}.",
        )


def check_address(address: Node, decision_id: str) -> None:
    """Refuses only what this decision set, so that a site's mistakes can be put right one at a time."""
    region, code, country = (address.text(part) or "" for part in geography.PARTS[2:])
    typed = {
        part
        for part, values in address.properties.items()
        if any(isinstance(v, Text) and v.origin.decision and v.origin.decision.id == decision_id for v in values)
    }
    if "addressLocality" in typed and not any(map(str.isalpha, town := address.text("addressLocality") or "")):
        raise Refusal(f'"{town}" is not a valid value for a town.', f"« {town} » n’est pas un nom de ville.")
    has_canadian_code = bool(geography.POSTAL_CODE.fullmatch(code))
    is_canadian = country == "CA" if country else region in geography.PROVINCES or has_canadian_code
    if "postalCode" in typed and is_canadian and not has_canadian_code:
        raise Refusal(
            f'"{code}" is not a valid value for a Canadian postal code. For an address abroad, set its country too.',
            f"« {code} » n’est pas un code postal canadien. Pour une adresse à l’étranger, indiquez aussi le pays.",
        )
    if "postalCode" in typed and not (_ZIP_CODE.fullmatch(code) if country == "US" else any(map(str.isdigit, code))):
        raise _no_postal_code(code)
    if "addressCountry" in typed and has_canadian_code and not is_canadian:
        raise Refusal(
            f'"{country}" is not a valid value for the country of {code}. Set the postal code too.',
            f"« {country} » n’est pas le pays du code postal {code}. Corrigez aussi le code postal.",
        )
    if "addressRegion" in typed and is_canadian and not geography.province_code(region):
        raise Refusal(
            f'"{region}" is not a valid value for a Canadian province. For an address abroad, set its country too.',
            f"« {region} » n’est pas une province canadienne. Pour une adresse à l’étranger, indiquez aussi le pays.",
        )


def _no_postal_code(value: object) -> Refusal:
    return Refusal(
        f'"{value}" is not a valid value for this address’s postal code.',
        f"« {value} » n’est pas un code postal valide pour cette adresse.",
    )
