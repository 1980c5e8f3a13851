"""A postal address as questions show and compare it: its stated parts, by name."""

import re

from artsdata_assets.model.graph import Node
from artsdata_assets.repairs.geography import PARTS


def parts_of(address: Node) -> dict[str, str]:
    return {part: text for part in PARTS if (text := address.text(part))}


def street_number(parts: dict[str, str]) -> str:
    return "".join(re.findall(r"\d+", parts.get("streetAddress", ""))[:1])
