"""Venues that lack part of their address, or an identifier. Sources that name the same venue ask the same question."""

import re
from collections.abc import Iterator

from artsdata_assets.compare.authorities import ARTSDATA, Authority, authority_of
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key, town_key
from artsdata_assets.model.graph import Node
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.addresses import street_number
from artsdata_assets.questions.build import EN, FR, Build, field, last_days, quoted
from artsdata_assets.questions.model import (
    Asked,
    Details,
    Field,
    Form,
    Harm,
    Proposal,
    Question,
    facts_of,
    item_id,
)
from artsdata_assets.repairs.geography import PARTS

IDENTIFIER = Field("identifier", Sentence("Artsdata, Wikidata or ISNI id", "Identifiant Artsdata, Wikidata ou ISNI"))
# Each word is matched atomically: "1" fits in two ways, so a name of many would take for ever to fail.
_COMMON_WORDS = re.compile(
    r"(?>(?:l[ae]?|d[eu]?|des|the|of|main|grande?|petite?|principale?|upper|lower|big|small|public|publique|municipale?"
    r"|community|communautaire|cultural|culturel|culture|arts?|town|city|ville|hotel|maison|hall|salle|room|stage|scene"
    r"|mainstage|studio|theatre|auditorium|gallery|galerie|library|bibliotheque|centre|church|eglise|park|parc|museum"
    r"|musee|cinema|screen|cafe|bar|pub|cabaret|club|lobby|foyer|lounge|patio|terrasse|garden|jardin|chapel|chapelle"
    r"|black|box|concerts?|recital|spectacles?|arena|legion|school|ecole|gym|gymnase|downtown|outdoors?|exterieur"
    r"|online|en|ligne|zoom|various|venues?|locations?|divers|lieux?|capitol|opera|house|united|anglican|notre|dame"
    r"|(?:saint|sainte|st|ste) \w+|\d+|\w)(?: |$))+"
)


def incomplete_or_unlinked(build: Build) -> Iterator[Asked]:
    places = [place for place in build.venues if ARTSDATA not in _registries(place)]
    incomplete = (place for place in places if build.missing_parts(place))
    unlinked = (place for place in places if not build.missing_parts(place) and not _registries(place))
    for cause, alike in grouped(incomplete, lambda place: _cause(build, place)).items():
        yield _incomplete(build, cause, alike)
    for cause, alike in grouped(unlinked, lambda place: _cause(build, place)).items():
        yield _unlinked(build, cause, alike)


def _registries(place: Node) -> set[Authority | None]:
    return {authority_of(iri) for iri in (place.id, *place.texts("sameAs"))} - {None}


def _cause(build: Build, place: Node) -> tuple[str, ...]:
    """Returns what tells a venue from others. With no town, a name such as "Main Hall" does so only within its site."""
    parts, name = build.address_parts(place), name_key(place.text("name") or "", "Place")
    town = town_key(parts.get("addressLocality", ""))
    number = street_number(parts) if name else name_key(parts.get("streetAddress", ""))
    is_telling = name and (town or not _COMMON_WORDS.fullmatch(name))
    return name, town, number, "" if is_telling else build.source.artifact


def _incomplete(build: Build, cause: tuple[str, ...], places: list[Node]) -> Asked:
    place, parts = places[0], build.address_parts(places[0])
    missing, title = build.missing_parts(place), quoted(place.text("name") or ", ".join(parts.values()))
    lacks_en, lacks_fr = (", ".join(words.property(part).lower() for part in missing) for words in (EN, FR))
    message = (
        Sentence(f"The venue {title.en} lacks: {lacks_en}.", f"Il manque au lieu {title.fr} : {lacks_fr}.")
        if parts
        else Sentence(f"The venue {title.en} has no address.", f"Le lieu {title.fr} n’a pas d’adresse.")
    )
    fields = [field("name")] if "name" in missing else []
    fields += [field(f"address.{part}", parts.get(part)) for part in PARTS]
    form = Form("fix", tuple(map(build.subject, places)), tuple(fields))
    events = [event for place in places for event in build.events_at[place.id]]
    facts = facts_of(build.missing_parts(place) for place in places)
    harm: Harm | None = "missing" if any(event.id in build.invalid_ids for event in events) else None
    found = [
        known
        for known in build.site_addresses
        if known.is_the_sites and known.completes(place.text("name") or "", parts)
    ][:1]
    proposals = (Proposal(_use(known.line), values=known.values(without=["name", *parts])) for known in found)
    evidence = (build.as_published(place), *(known.evidence for known in found), *build.examples(events))
    return (
        Question(item_id("incomplete-venue", cause), "incomplete-venue", message, facts, last_days(events), harm=harm),
        Details(evidence, tuple(proposals), form),
    )


def _use(line: str) -> Sentence:
    return Sentence(f"Use the site’s own address: {line}", f"Utiliser l’adresse du site : {line}")


def _unlinked(build: Build, cause: tuple[str, ...], places: list[Node]) -> Asked:
    title = quoted(places[0].text("name"))
    message = Sentence(
        f"The venue {title.en} is not linked to Artsdata or Wikidata.",
        f"Le lieu {title.fr} n’est lié ni à Artsdata ni à Wikidata.",
    )
    days = last_days(event for place in places for event in build.events_at[place.id])
    form = Form("link", tuple(map(build.subject, places)), (IDENTIFIER,))
    return (
        Question(item_id("unlinked-venue", cause), "unlinked-venue", message, (), days),
        Details((build.as_published(places[0]),), form=form),
    )
