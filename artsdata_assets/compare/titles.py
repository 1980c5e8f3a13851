"""The parts of a title: the show, and what a site writes around it."""

import re
from difflib import SequenceMatcher

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import fold, is_within

MIN_LIKENESS = 0.9
MAX_LENGTH = 300
_BREAK = re.compile(r" [-–—/@] |(?<!\d):|:(?!\d)|[|()\[\]«»“”\"]|\b(?:presents?|présente(?:nt)?)\b", re.IGNORECASE)
_MAIN_BREAK = re.compile(r"\s[-/]\s|:\s|[|–—•·(]")
_BEFORE_GUESTS = re.compile(r" (?:with|w/|avec|featuring|feat\.?|ft\.?|starring|mettant en vedette|\+) ", re.I)
_AFTER_A_PRESENTER = re.compile(r" (?:presents?|présente(?:nt)?)\b:? ", re.IGNORECASE)
_EXTRAS = frozenset(
    {"parking", "stationnement", "vip", "upgrade", "package", "forfait", "dinner", "souper", "shuttle", "navette"}
    | {"workshop", "atelier", "talk", "causerie", "rencontre", "masterclass", "rehearsal", "repetition"}
    | {"livestream", "webdiffusion", "afterparty", "daycare", "garderie"}
)
_VARIANT = re.compile(
    r"\d|\b(?:[b-ik-rtuwxz]|i[ivx]i*|vi*|part|partie|episode|chapter|chapitre|volume|vol|act|acte|version|v[fo]\w{0,3}"
    r"|imax|dubbed|subtitled|group|groupe|level|niveau|beginners?|debutants?|intermedia\w+|advanced|avances?|class"
    r"|cours|kids?|children|enfants?|teens?|ados?|adulte?s?|seniors?|aines|family|famille|junior|jr|school|scolaire"
    r"|french|francais|english|anglais|asl|lsq|online|ligne|virtu[ae]l\w*|room|salle|studio|screen|stage|scene"
    r"|exhibition|exposition|vernissage|opening|reception|conference|lecture|tour|visite|meet|volunteers?|benevoles?"
    r"|auditions?|registration|inscription|camping|bus|table|pass|passe|pre|post|after|apres|avant)\b"
)
_SESSION = re.compile(
    r"(?:(?:early|late|first|second|1st|2nd|1re|2e|premiere|deuxieme|added|extra|evening|afternoon|matinee|soiree"
    r"|supplementaire|opening night|closing night|preview|\d\d?(?: ?\d\d)? ?[ap] ?m|\d\d? ?h(?: ?\d\d)?)"
    r"(?: (?:show|set|seating|performance|session|night|representation|seance|spectacle))?(?: |$)){1,2}"
)


def title_parts(name: str) -> list[str]:
    """Returns the keys of a title's parts, in order. Quotation marks and "presents" also set a part apart."""
    return [name_key(part, "Event") for part in _written_parts(name)]


def main_parts(name: str) -> list[str]:
    """Returns a title's show, its subtitle and its site's name, as written. Id histories hold keys of the first."""
    return _MAIN_BREAK.split(name)


def billed_shows(name: str) -> list[str]:
    """Returns the keys of what a title may be without its guests or its presenter.

    "Brume with Odile Varech" may be "Brume", but not "Odile Varech". "Brume with dinner" is another event.
    """
    if len(name) > MAX_LENGTH:
        return []
    cuts = [(name[: found.start()], name[found.end() :]) for found in _BEFORE_GUESTS.finditer(name)]
    cuts += [(name[found.end() :], name[: found.start()]) for found in _AFTER_A_PRESENTER.finditer(name)]
    return [name_key(show, "Event") for show, billing in cuts if not marks_a_variant(billing)]


def extras_in(name: str) -> frozenset[str]:
    """Returns the words that mark what is sold or held beside a show, under its title and often at its time."""
    return _EXTRAS.intersection(fold(name).split())


def shorter_titles(name: str) -> list[tuple[str, str]]:
    """Returns the key of a title without its first part, and without its last, each with the part left out.

    A part that may mark another event, such as "Workshop", "Part 2" or "Beginners", is never left out.
    """
    parts = _written_parts(name)
    cuts = [(parts[1:], parts[0]), (parts[:-1], parts[-1])] if len(parts) > 1 else []
    return [
        (name_key(" ".join(rest), "Event"), part)
        for rest, part in cuts
        if is_session_label(part) or not marks_a_variant(part)
    ]


def marks_a_variant(words: str) -> bool:
    """Returns whether words may set a thing apart from its namesake, as "Workshop", "Part 2" or "Studio" do."""
    return bool(extras_in(words) or _VARIANT.search(fold(words)))


def are_named_alike(key: str, other_key: str) -> bool:
    """Returns True for a misspelling, or a name with more words. A room, a level or a workshop is another thing."""
    short, long = sorted((key, other_key), key=lambda name: (len(name), name))
    difference = " ".join(sorted(set(short.split()) ^ set(long.split())))
    if not short or short == long or marks_a_variant(difference):
        return False
    return is_within(short, long) or SequenceMatcher(None, short[:100], long[:100]).ratio() >= MIN_LIKENESS


def is_session_label(part: str) -> bool:
    """Returns whether words only tell which of a show's performances this is, as "Late show" does."""
    return bool(_SESSION.fullmatch(fold(part)))


def _written_parts(name: str) -> list[str]:
    return [part.strip() for part in _BREAK.split(name) if part.strip()]
