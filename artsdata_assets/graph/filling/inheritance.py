"""Fills gaps from the source's template, one whole property at a time."""

from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.filling.supplied import Supplier
from artsdata_assets.graph.identity.minting import minted_prefix
from artsdata_assets.graph.integrity import link_back
from artsdata_assets.graph.labels import described
from artsdata_assets.graph.templates import Template
from artsdata_assets.model.graph import Link, Node
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.origins import Origin
from artsdata_assets.vocabulary import DERIVED_FROM, DOMAINS, FAMILIES, SCHEMA, is_a

INHERITED = IssueKind(
    "template-inherited",
    "note",
    "The site gives no value here, so it was inherited from the source's template.",
    "Le site ne donne aucune valeur ici : elle a été héritée du modèle de la source.",
)
UNUSABLE = IssueKind(
    "template-unusable",
    "doubt",
    "The template's value for this property is not valid, so nothing inherited it.",
    "La valeur du modèle pour cette propriété n'est pas valide : rien n'en a hérité.",
)
UNFIT = IssueKind(
    "template-unfit",
    "doubt",
    "The template lists a property that schema.org does not give to anything on this site.",
    "Le modèle énumère une propriété que schema.org n'attribue à aucun élément de ce site.",
)
UNMAPPED = IssueKind(
    "template-unmapped",
    "doubt",
    "The edu-sharing template lists a property or a value that has no equivalent in schema.org.",
    "Le modèle edu-sharing énumère une propriété ou une valeur sans équivalent dans schema.org.",
)

_ONLINE = Link(f"{SCHEMA}OnlineEventAttendanceMode")


def inherit(assembly: Assembly, template: Template, site: str, timezone: str | None) -> list[Issue]:
    graph = assembly.graph
    issues = [UNMAPPED.at("", name, property=name) for name in template.unmapped]
    # A series takes its values from its performances, which may have their own.
    stated = [node for node in graph.values() if not node.groups_others]
    supplier = Supplier(graph, site, timezone, Origin("template"))
    for name, value in sorted(template.values.items()):
        heirs = _heirs(stated, name)
        if not heirs:
            issues.append(UNFIT.at("", name, property=name))
            continue
        types = [heirs[0].family] if heirs[0].family and _suits(name, [heirs[0].family]) else heirs[0].types
        supply = supplier.supply(
            minted_prefix(site) + "template", list(types), name, value, template.languages.get(name)
        )
        issues += supply.issues
        if not supply.values:
            issues.append(UNUSABLE.at("", value, property=name))
            continue
        lacking = [heir for heir in heirs if lacks(heir, name)]
        for heir in lacking:
            heir.properties[name] = list(supply.values)
        link_back(graph, lacking, name)
        for node, key in [(heir, name) for heir in lacking] + supply.completed:
            page, result = assembly.page_of.get(node.id, ""), described(graph, node.properties[key])
            issues.append(INHERITED.at(page, node.text("name") or "", result, entity=node.id, property=key))
    return issues


def _suits(name: str, types: list[str]) -> bool:
    return name not in DOMAINS or any(is_a(types, domain) for domain in DOMAINS[name])


def _heirs(nodes: list[Node], name: str) -> list[Node]:
    """Returns events if they can have the property, else places, organizations or people; and works with a page.

    So a template's `description` or `image` never lands on a performer, nor its `location` on an organizer.
    """
    suited = [node for node in nodes if _suits(name, node.types)]
    families = {node.family for node in suited}
    first = next((family for family in FAMILIES if family in families), None)
    if first:
        suited = [node for node in suited if node.family == first] + _works(suited)
    elif any(is_a([domain], "CreativeWork") for domain in DOMAINS.get(name, ())):
        suited = [node for node in suited if DERIVED_FROM in node.properties or not is_a(node.types, "CreativeWork")]
    return suited


def _works(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if DERIVED_FROM in node.properties and is_a(node.types, "CreativeWork")]


def lacks(node: Node, name: str) -> bool:
    needs_no_hall = name == "location" and _ONLINE in node.properties.get("eventAttendanceMode", ())
    return name not in node.properties and not needs_no_hall
