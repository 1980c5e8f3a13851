"""Identifiers that Artsdata matches on: ISNI, Wikidata, its own, and social profiles."""

from artsdata_assets.compare.authorities import ARTSDATA, FOLLOWED, ISNI, WIKIDATA, identifier_at
from artsdata_assets.links.registry import normalise_social
from artsdata_assets.model.entities import Value, first_text, listed, spelled
from artsdata_assets.model.graph import Entity, Link
from artsdata_assets.model.iris import is_iri
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs import urls
from artsdata_assets.repairs.rule import ParsedValue, RuleResult, dropped, rewrite, rewritten, rule
from artsdata_assets.repairs.rule_context import RuleContext

WRONG_ISNI = IssueKind(
    "isni-wrong-link",
    "drop",
    "A link to an ISNI whose check digit is wrong was left out.",
    "Un lien vers un ISNI dont le chiffre de contrôle est faux a été écarté.",
)


@rewrite(
    "wikidata-link",
    "A Wikidata link was rewritten as the entity’s identifier.",
    "Un lien Wikidata a été réécrit sous la forme de l’identifiant de l’entité.",
)
def wikidata_iri(text: str) -> str:
    return WIKIDATA.respell(text)


@rewrite(
    "artsdata-link",
    "An Artsdata identifier was rewritten in its official form.",
    "Un identifiant Artsdata a été réécrit sous sa forme officielle.",
)
def artsdata_iri(text: str) -> str:
    return ARTSDATA.respell(text)


@rewrite(
    "isni-link",
    "An ISNI was rewritten as its official address.",
    "Un ISNI a été réécrit sous la forme de son adresse officielle.",
)
def isni_iri(text: str) -> str:
    return ISNI.respell(text)


@rewrite(
    "social-link",
    "The address of a social profile was rewritten in its usual form.",
    "L’adresse d’un profil social a été réécrite sous sa forme habituelle.",
)
def social_iri(text: str) -> str:
    return normalised if is_iri(normalised := normalise_social(text)) else text


_AUTHORITIES = (wikidata_iri, artsdata_iri, isni_iri)


def official(iri: str) -> tuple[str, tuple[IssueKind, ...]]:
    """Returns the one spelling of an authority's URL, with the repairs made. Other ids stay as they are."""
    return rewritten(iri, _AUTHORITIES) if iri.startswith("http") else (iri, ())


def read_same_as(text: str, base: str) -> ParsedValue:
    text, kinds = rewritten(text.strip(), _AUTHORITIES)
    # A bare word is a handle or a name, not a path on this site.
    link, url_kinds = urls.read_url(text, base if "/" in text else "")
    if not isinstance(link, Link):
        return ParsedValue(None, url_kinds)
    if not link.iri.startswith("http"):
        return dropped(urls.UNREADABLE)
    iri, later_kinds = rewritten(link.iri, (*_AUTHORITIES, social_iri))
    return dropped(WRONG_ISNI) if _is_wrong_isni(iri) else ParsedValue(Link(iri), kinds + url_kinds + later_kinds)


@rule(
    "identifier-as-link",
    "repair",
    "An ISNI, Wikidata or Artsdata identifier was also given as a sameAs link.",
    "Un identifiant ISNI, Wikidata ou Artsdata a aussi été ajouté comme lien sameAs.",
    needs="identifier",
)
def link_identifiers(entity: Entity, _: RuleContext) -> RuleResult | None:
    known = entity.properties.get("sameAs", [])
    links = [Link(iri) for iri in _authority_iris(entity) if not _is_wrong_isni(iri) and Link(iri) not in known]
    return (
        RuleResult(listed(entity.properties["identifier"]), listed(links), {"sameAs": known + links}) if links else None
    )


@rule(
    "isni-check-digit",
    "doubt",
    "An identifier looks like an ISNI, but its check digit is wrong, so no link was made from it.",
    "Un identifiant ressemble à un ISNI, mais son chiffre de contrôle est faux : aucun lien n’en a été tiré.",
    needs="identifier",
)
def doubt_isni(entity: Entity, _: RuleContext) -> RuleResult | None:
    wrong = [ISNI.code_of(iri) for iri in _authority_iris(entity) if _is_wrong_isni(iri)]
    return RuleResult(", ".join(wrong)) if wrong else None


def _authority_iris(entity: Entity) -> list[str]:
    iris = dict.fromkeys(iri for value in entity.properties["identifier"] if (iri := _authority_iri(value)))
    # One long ticket number in eleven passes for an ISNI, which only people and bodies have.
    can_have_isni = not entity.types or entity.family in ("Person", "Organization", "Place")
    return [iri for iri in iris if can_have_isni or not iri.startswith(ISNI.prefix)]


def _authority_iri(value: Value) -> str | None:
    text, label = spelled(value), ""
    if isinstance(value, Entity):
        text, label = first_text(value, "value"), (first_text(value, "propertyID") or first_text(value, "name")).lower()
    iri = rewritten(text, _AUTHORITIES)[0]
    # A bare Q42 or K1-2 could be the site's own number, unless it says whose it is.
    for authority in FOLLOWED.values():
        is_attributed = authority.name in f"{label} {text.lower()}" or (authority is ISNI and not label)
        if iri.startswith(authority.prefix) and is_attributed and is_iri(iri):
            return iri
    return None


def _is_wrong_isni(iri: str) -> bool:
    return iri.startswith(ISNI.prefix) and not identifier_at(iri)


RULES = (link_identifiers, doubt_isni)
