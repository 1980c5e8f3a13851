"""Tells from a title, in English or French, whether it names a pass, a closure or a private booking.

A word alone proves nothing: "Closed Doors" and "Gift Card Bingo" are events. The rest of the title must fit too.
"""

import re
from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from artsdata_assets.compare.text import fold, unaccented
from artsdata_assets.repairs.title_marks import punctuated_parts


class Kind(Enum):
    PASS = auto()
    CLOSURE = auto()
    BOOKING = auto()
    """A private event, or a day of technical work."""


class Verdict(NamedTuple):
    kind: Kind
    is_sure: bool


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Patterns match folded text, but for `_FARM` and `_MENTIONS_A_PASS`.
_SMALL_WORDS = _words("a an and at au aux d de des du en et for in l la le les of on our pour s the to")
_AROUND_A_CLOSURE = _SMALL_WORDS | _words(
    """we are re is will be all day days today tonight until due early public now observed observance nous sommes est
    sont sera seront serons toute journee jour jours aujourd hui jusqu ce soir raison cause pendant am pm h
    theatre theater box office offices venue building hall centre center gallery galleries museum library libraries
    branch branches studio cinema bar cafe club kitchen shop facility park pool school campus administration admin
    billetterie bureau bureaux salle salles musee galerie bibliotheque bibliotheques guichet boutique ecole
    holiday holidays stat statutory civic bank break vacation season winter summer spring fall annual temporary
    temporarily maintenance renovation renovations repairs cleaning installation install inventory weather snow storm
    staff training private event party function rental conge conges ferie feries vacances fetes fete temps periode
    saison hiver ete estivale hivernale annuelle temporaire exceptionnelle exceptionnellement entretien travaux
    inventaire tempete montage evenement prive
    christmas xmas eve boxing new year years good easter family victoria canada labour labor thanksgiving remembrance
    memorial independence presidents veterans juneteenth mlk truth reconciliation national heritage bc long weekend
    noel veille lendemain nouvel saint st jean baptiste paques patriotes nationale travail action grace graces souvenir
    verite confederation
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays sundays lundi mardi mercredi jeudi
    vendredi samedi dimanche january february march april may june july august september october november december
    jan feb dec janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"""
)
_CLOSED = re.compile(
    r"\b(?:closed|fermee?s?|(?<!la )(?<!de )(?<!en )relache$|dark (?:day|week)|(?:theatre|theater|house) (?:is )?dark"
    r"|no (?:show|performance|event|screening)s?(?= \w)|(?:pas de|aucune?) (?:spectacle|representation|evenement)s?)\b"
)
_CLOSING = re.compile(r"\b(?:closures?|fermetures?)\b")
_CLOSED_PART = re.compile(r"(?:closed|ferme)(?: (?:for|pour) .+)?|fermeture (?:de|du|des) .+")
_NO_CLOSURE = re.compile(r"\b(?:(?:la|de|en) ferme|guichets? fermes?|(?:soir|party|fete) de fermeture)\b")
_FARM = re.compile(r"\b[Ff]ermes? (?=\w)")
"""As written: only its accent tells "Fermé de Noël au 2 janvier" from "Ferme de Noël"."""

_BOOKED = (
    r"(?:private|corporate) (?:(?:venue|hall|theatre|corporate) )?"
    r"(?:event|rental|booking|function|hire|party|reception|wedding|meeting)s?"
    r"|(?:evenement|location|reservation|soiree|reception|fete|activite|party|mariage)s? (?:de salle )?"
    r"(?:privee?|corporati(?:f|ve))s?"
)
_TECHNICAL = (
    r"(?:.+ )?load (?:in|out)(?: (?:and|load|out|day|\d+|set ?up|tech|rehearsal))*|load (?:in|out) .+"
    r"|(?:journee|jour) de (?:de)?montage|(?:de)?montage (?:technique|de (?:la )?salle|du decor|(?:et )?demontage)"
)
_BOOKING_PART = re.compile(
    rf"(?:(?:closed|reserved|booked) for (?:an? )?|(?:ferme|reserve)e? pour (?:une? )?)?(?:{_BOOKED})"
    r"(?: (?:\d+|in .+|at .+|only))?"
    rf"|private|privee?|(?:closed|not open) to (?:the )?public|(?:fermee?|non ouverte?) au public|{_TECHNICAL}"
)
_BOOKING_TITLE = re.compile(
    r"(?:venue|hall|theatre|theater|room|facility|studio|space) (?:rental|rented|booked|reserved|hire|hold)"
    r"|rental|reserved|booked|tech day|location de (?:la )?salle|salle (?:louee|reservee)|demontage"
)
_MAYBE_BOOKING_PART = re.compile(
    r"private (?:screening|show|concert|tour)|(?:projection|representation|visite) privee|(?:de)?montage"
)

_SHOWS = (
    r"(?:\d{1,2}|two|three|four|five|six|ten|deux|trois|quatre|cinq|dix) "
    r"(?:concert|recital|show|play|film|movie|class|ticket|day|spectacle|piece|cours|billet|entree|jour|soir)(?:e?s)?"
)
_ENGLISH_PASS = re.compile(
    r"(?P<before>.*?)\b(?:(?:season|festival|fest|weekend|week|day|flex|vip|annual|series|parking) ?pass(?:es|port)?"
    r"|season (?:ticket|package|subscription)s?|e?gift (?:card|certificate|voucher)s?|memberships?(?: renewal)?"
    rf"|{_SHOWS} (?:flex )?(?:card|pass|package|pack|bundle)|subscriptions?(?: packages?)?)"
    r"(?: (?:\d+|season|only|adults?|seniors?|students?|youth))*(?: valid\b.*)?"
)
_FRENCH_PASS = re.compile(
    r"(?:\d+ )*(?:abonnements?|laissez passer|(?:carte|certificat|cheque|bon)s? cadeaux?|adhesion(?= annuelle| \d|$)"
    r"|(?:passe?|passeport|carte|forfait|macaron)s? (?:de |du |d )?"
    rf"(?:saison|festival(?:ier)?|festi|week ?end|fin de semaine|journee|journalier|membre|abonnement|vip|{_SHOWS}))"
    r"\b.*"
)
_ABOUT_PASSES = re.compile(
    r"\b(?:with|without|your|included?|includes|non|not|no|win|free|requires?|of|avec|sans|hors|inclus|incluse"
    r"|launch|lancement|workshop|atelier|bingo|tirage|make|making|requise?|obligatoire|acceptee?s?)\b"
)
_SERIES_LABEL = re.compile(r"(?:\w+ )?(?:abonnement|subscription)s?(?: serie)?(?: \w+)?")
_TERMS_OF_SALE = re.compile(rf"{_SHOWS}|(?:saison |season )?[\d ]+(?: season)?|(?:adult|senior|student|etudiant)e?s?")
_DONATION = re.compile(r"(?:make a )?donations?|donate(?: now)?|faire un don|faites un don")
_MENTIONS_A_PASS = re.compile(
    r"\b(?:(?:season|festival|weekend|day|flex|vip|access|annual) pass(?:es|port)?|season tickets?"
    r"|(?:^|(?<=\| ))(?:abonnements?|subscriptions?(?! concert| series))|(?<!non-)subscriptions?(?=$| \d{4})"
    r"|gift (?:card|certificate)s?|laissez-passer|(?:carte|certificat|cheque)s?[ -]cadeaux?"
    r"|(?:passe|passeport|carte|forfait)s? (?:de |du )?(?:saison|festival|festi|week-?end|journee|membre|\d+ jours))\b"
)
"""Anywhere in an unaccented title. It raises a doubt, which `drop-passes: true` settles."""
_LONGEST_TITLE = 200


@lru_cache(maxsize=4096)
def judge(title: str, venue: str = "", pass_words: Collection[str] = ()) -> Verdict | None:
    """Returns what a title names, or None for an event. `venue` is the name of its place, which a closure may give."""
    if any(re.search(rf"(?<!\w){re.escape(unaccented(words))}(?!\w)", unaccented(title)) for words in pass_words):
        return Verdict(Kind.PASS, True)
    parts = [fold(part) for part in punctuated_parts(title)] if len(title) <= _LONGEST_TITLE else []
    whole = " ".join(parts)
    if _is_pass(parts):
        return Verdict(Kind.PASS, True)
    if not _FARM.search(title) and _is_closure(whole, _words(fold(venue))):
        return Verdict(Kind.CLOSURE, True)
    if _BOOKING_TITLE.fullmatch(whole) or any(map(_BOOKING_PART.fullmatch, parts)):
        return Verdict(Kind.BOOKING, True)
    if _MENTIONS_A_PASS.search(unaccented(title)):
        return Verdict(Kind.PASS, False)
    if any(map(_CLOSED_PART.fullmatch, parts)):  # "Pottery – Closed" may only be full.
        return Verdict(Kind.CLOSURE, False)
    return Verdict(Kind.BOOKING, False) if any(map(_MAYBE_BOOKING_PART.fullmatch, parts)) else None


def _is_pass(parts: list[str]) -> bool:
    if len(parts) == 1 and _DONATION.fullmatch(parts[0]):
        return True
    for part in parts:
        english = _ENGLISH_PASS.fullmatch(part)
        is_about_one = _ABOUT_PASSES.search(english["before"] if english else part)
        if is_about_one or not (english or _FRENCH_PASS.fullmatch(part)):
            continue
        # "Brume (abonnement A)" is a show that a subscription includes.
        others = (other for other in parts if other is not part)
        return not _SERIES_LABEL.fullmatch(part) or all(map(_TERMS_OF_SALE.fullmatch, others))
    return False


def _is_closure(title: str, venue_words: frozenset[str]) -> bool:
    """Returns whether a title says that something is closed, and nothing else but what, when and why."""
    rest, count = _CLOSING.subn(" ", _CLOSED.sub(" ", title))
    if rest == title or _NO_CLOSURE.search(title):
        return False
    words = {word for word in rest.split() if not word[0].isdigit()}
    is_bare_noun = count and "closure" in title and words <= _SMALL_WORDS  # "Closure" is a likely name for a play.
    return not is_bare_noun and words <= _AROUND_A_CLOSURE | venue_words
