"""The ShEx gate. A schema does not say which nodes to check, so each shape is tried on the type that it is for."""

import json
import re
from collections.abc import Iterator
from typing import Any

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.graph.model import Graph, Node
from artsdata_assets.knowledge.intake.preparing import valid_lines
from artsdata_assets.knowledge.triples import TYPE, is_iri
from artsdata_assets.vocabulary import iri, lineage

_BASE = "http://shapes.invalid/"
_IMPORT = re.compile(r'(?:^|[>}"])[ \t]*IMPORT\s*(?:<|[\w.-]*:)|"imports"\s*:', re.IGNORECASE | re.MULTILINE)


def refusal(graph: Graph, schema: str) -> str:
    """Why the graph may not pass, or nothing if it may."""
    try:
        import pyrudof
    except ImportError:
        message = "`shex` needs an extra: pip install 'artsdata-assets[shex]'."
        raise ArtsdataError(Category.MISSING_CONFIG, message) from None
    if _IMPORT.search(schema):
        return "its ShEx schema imports another, which is not fetched. Put all the shapes in one file."
    rudof = pyrudof.Rudof(pyrudof.RudofConfig())
    try:
        syntax = pyrudof.ShExFormat.ShExJ if schema.lstrip().startswith("{") else pyrudof.ShExFormat.ShExC
        # The line end keeps rudof from taking the text for a path or an address.
        rudof.read_shex(f"\n{schema}\n", format=syntax, base=_BASE)
        targets = list(_targets(graph, json.loads(rudof.serialize_current_shex(format=pyrudof.ShExFormat.ShExJ))))
        if not targets:
            return "no shape of its ShEx schema applies to it. Name each shape after a type, such as <Event>."
        rudof.read_data("\n".join(valid_lines(graph)[0]), format=pyrudof.RDFFormat.NTriples)
        rudof.read_shapemap(",\n".join(targets))
        failed = sorted((entry.node, entry.details or "") for entry in rudof.validate_shex().violations)
    except pyrudof.RudofError as error:
        return f"its ShEx schema cannot be used: {_brief(str(error))}"
    if not failed:
        return ""
    return f"{len({node for node, _ in failed})} of its nodes do not fit its ShEx schema. {_brief(' '.join(failed[0]))}"


def _targets(graph: Graph, schema: dict[str, Any]) -> Iterator[str]:
    shapes = [(shape["id"], _stated_types(shape.get("shapeExpr"))) for shape in schema.get("shapes", ())]
    for node in graph.values():
        if node.types and is_iri(node.id):
            yield from (f"<{node.id}>@<{label}>" for label, types in shapes if _is_for(node, label, types))
            if "start" in schema and node.family == "Event":
                yield f"<{node.id}>@START"


def _is_for(node: Node, label: str, stated_types: set[str]) -> bool:
    if stated_types:
        return any(iri(name) in stated_types for name in node.types)
    return _local_name(label) in {_local_name(ancestor) for name in node.types for ancestor in lineage(name)}


def _stated_types(shape: Any) -> set[str]:
    """The types in a shape's `a [schema:Event ...]`."""
    expression = shape.get("expression", {}) if isinstance(shape, dict) else {}
    constraints = expression.get("expressions", [expression]) if isinstance(expression, dict) else []
    sets = [
        found.get("valueExpr") for found in constraints if isinstance(found, dict) and found.get("predicate") == TYPE
    ]
    return {
        value
        for found in sets
        if isinstance(found, dict)
        for value in found.get("values", ())
        if isinstance(value, str)
    }


def _local_name(name: str) -> str:
    return re.split(r"[/#:]", name)[-1].casefold().removesuffix("shape").rstrip("_-")


def _brief(text: str) -> str:
    return " ".join(text.replace(_BASE, "").replace("└──", "").replace("├──", "").split())[:400]
