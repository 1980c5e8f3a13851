"""The French and English words that keys are made of, and the splitting of a key into them."""

import re
from functools import lru_cache

from artsdata_assets.compare.text import fold

Words = tuple[str, ...]
MAX_KEY_LENGTH = 80

_KNOWN: set[str] = set()


def known(words: str) -> frozenset[str]:
    """Returns these words as a set, and adds them to those that `split_key` looks for."""
    _KNOWN.update(words.split())
    return frozenset(words.split())


FILLER = known(
    "a acf at attribute attr cf config content custom d data datum de detail doc du edge embedded entry field fld"
    " formatted has hit info information is item iso l la le list meta metadata node object of on page payload plain"
    " prop property pratique raw record rendered response result row source string structured text texte the value"
    " wpcf x channel rss rdf processed html"
)
LANGUAGE = known("fr en")
LISTING = known("agenda calendar calendrier programmation whatson upcoming")
EVENT = LISTING | known(
    "activite activity atelier concert evenement event evt exhibition exposition film fixture game gig manifestation"
    " match meeting movie performance production representation screening seance show showing spectacle vevent workshop"
)
SCHEDULE = known("horaire instance occurrence period periode schedule scheduling session slot timing when quand")
DATE = known("date day jour dt")
TIME = known("time heure hour timestamp ts epoch unix milli ms second")
START = known("start begin beginning debut starting")
END = known("end ending fin finish")
NAME = known("name nom title titre headline intitule libelle subject summary label")
URL = known("url uri link lien href permalink src path")
PLACE = known("venue location lieu place salle room emplacement endroit where theatre theater hall")
ADDRESS = known("address adresse addr")
IMAGE = known("image img photo picture poster affiche thumbnail thumb visuel cover artwork logo enclosure asset flyer")
TICKET = known("ticket ticketing billet billetterie booking book buy achat purchase reservation registration")
PRICE = known("price prix cost cout tarif admission")
PERFORMER = known("artist artiste performer headliner band lineup")
ID = known("id uid uuid ref")

NOT_EVENTS = known(
    "actualite ad advert alert alerte announcement article avis banner banniere blog campaign closure comment"
    " communique coupon discount emploi episode experiment fermeture ferie holiday job membership menu message"
    " news notice notification nouvelle offer offre opening ouverture plan podcast popup post product produit promo"
    " promotion rabais release review saison sale season subscription abonnement task video"
    " addon attachment cast category categorie crew document facet file filter history log phase reminder update"
)
"""Things that have a name and dates too."""
NOT_HELD = known(
    "blackout canceled cancelled except exception exclude excluded exclusion exdate relache skip skipped unavailable"
)
"""Days on which an event does not take place."""
TEASERS = known("nearby recommendation recommended related similaire similar suggested suggestion trending")
"""What a page promotes beside its own events. On a seller's site, these are other people's."""
ASIDE = TEASERS | known(
    "added announce api archived author auteur availability cache category categorie close contact created creation"
    " dc deadline deleted demo due edit embargo expire expiration expiry export facebook feed filter ical ics import"
    " last limite map modification modified next og organisateur organiser organizer original owner parent presale"
    " posting prev previous prevente pub publication publish published publie recurrence repeat rest seo sell"
    " selling self social sponsor stamp stop sync tag taxonomy twitter update updated user vente"
    " visibility visible onsale more autre other breakdown curfew rehearsal reminder setup teardown"
)
"""Words that make a key about something other than the event itself, as in `saleStart` and `organizer.name`."""

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


@lru_cache(maxsize=16_384)
def split_key(key: str) -> Words:
    """Returns a key's telling words in the singular: `start` and `date` for `field_startDates`."""
    if not key.isascii():
        key = fold(re.sub(r"(?<=[a-zé])(?=[A-ZÉ])", " ", key[:MAX_KEY_LENGTH]))
    parts = _PART.findall(key[:MAX_KEY_LENGTH])
    words = (word for part in map(str.lower, parts) for word in _known_words(part) or (part,))
    return tuple(word for word in words if word not in FILLER)


def is_known(word: str) -> bool:
    return word in _KNOWN


@lru_cache(maxsize=16_384)
def _known_words(text: str) -> Words:
    """Returns the known words that were run together to make a text, as in `datedebut`, or none."""
    for singular in (text, text.removesuffix("s"), text.removesuffix("x"), re.sub("ies$", "y", text)):
        if singular in _KNOWN and (singular == text or len(singular) > 1):
            return (singular,)
    for cut in range(len(text) - 2, 1, -1):
        head = text[:cut] if text[:cut] in _KNOWN else text[:cut].removesuffix("s")
        if len(head) > 1 and head in _KNOWN and (rest := _known_words(text[cut:])):
            return (head, *rest)
    return ()
