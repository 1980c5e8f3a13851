"""What a key means, whatever its language, case and nesting: `start.dateTime` and `date_debut` both give a start."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.words import Words, is_known, known


class Role(Enum):
    NAME = auto()
    OTHER_NAME = auto()
    """That of something unknown, such as a course or a committee."""
    PERFORMER = auto()
    HOST_TEAM = auto()
    VISITING_TEAM = auto()
    START = auto()
    """A key that says so, such as `startDate`."""
    DATE = auto()
    """A date or a time that may be the start, or may be when the record was posted."""
    FIRST_DATE = auto()
    """The first of a show's performances."""
    END = auto()
    DOORS = auto()
    ZONE = auto()
    OFFSET = auto()
    ALL_DAY = auto()
    NO_DATE = auto()
    NO_END = auto()
    REPEATS = auto()
    PLACE = auto()
    PLACE_ID = auto()
    ADDRESS = auto()
    STREET = auto()
    STREET_NUMBER = auto()
    TOWN = auto()
    REGION = auto()
    POSTAL_CODE = auto()
    COUNTRY = auto()
    LATITUDE = auto()
    LONGITUDE = auto()
    URL = auto()
    SLUG = auto()
    IMAGE = auto()
    DESCRIPTION = auto()
    TICKETS = auto()
    PRICE = auto()
    CURRENCY = auto()
    FREE = auto()
    SOLD_OUT = auto()
    STATUS = auto()
    CANCELLED = auto()
    POSTPONED = auto()
    HIDDEN = auto()
    SHOWN = auto()
    TYPE = auto()
    SHOW_ID = auto()
    POST_MARK = auto()
    """A key that articles have."""
    GOODS_MARK = auto()
    """A key that products, promotions and job offers have."""


class _Rule(NamedTuple):
    """A key has this role if it has a word of each set in `needs`, and its other words are in `allows`."""

    role: Role
    needs: tuple[frozenset[str], ...]
    allows: frozenset[str] = frozenset()
    allows_unknown: bool = False


class Meaning(NamedTuple):
    role: Role
    rank: int
    """Among the keys with one role, the lowest is the most direct."""


_WHEN = w.DATE | w.TIME | w.SCHEDULE | known("local utc gmt display 24 from range full")
_PLACE_PART = w.PLACE | w.ADDRESS | w.NAME | known("full geo postal primary main principale code coordinate position")
_STREET, _ZONE = known("street rue voie line ligne"), known("tz tzid zone fuseau")
_UNSETTLED, _HIDDEN = known("tba tbd tbc"), known("hide hidden")
_DESCRIPTION = known("description desc descriptif synopsis resume excerpt body teaser")
_OF_OFFER = w.TICKET | w.PRICE | known("range")

# The first that fits wins. Any of them allows a word for an event or a language.
_RULES = (
    _Rule(Role.OFFSET, (known("offset"), w.START), _WHEN | _ZONE),
    _Rule(Role.ZONE, (_ZONE,), _WHEN | w.START | w.PLACE | w.ID | w.NAME | known("website site setting iana")),
    _Rule(Role.ALL_DAY, (known("all full whole toute"), known("day journee")), w.START | _WHEN),
    _Rule(Role.NO_END, (w.END, _HIDDEN | known("no unspecified")), _WHEN),
    _Rule(Role.ALL_DAY, (w.TIME, _UNSETTLED | _HIDDEN | known("no")), w.START | _WHEN | known("specific")),
    _Rule(Role.NO_DATE, (_UNSETTLED, w.DATE | w.SCHEDULE), w.START),
    _Rule(Role.REPEATS, (known("rrule repeat"),), known("period rule")),
    _Rule(Role.CANCELLED, (known("cancelled canceled annule annulee"),), w.SCHEDULE),
    _Rule(Role.POSTPONED, (known("postponed reporte reportee"),), w.SCHEDULE),
    _Rule(Role.SOLD_OUT, (known("soldout complet"),), w.TICKET),
    _Rule(Role.SOLD_OUT, (known("sold"), known("out")), w.TICKET),
    _Rule(
        Role.HIDDEN,
        (_HIDDEN | known("private prive draft deleted protected disabled"),),
        known("from listing password"),
    ),
    _Rule(Role.SHOWN, (known("published publie visible public"),), known("online")),
    _Rule(Role.STATUS, (known("status statut etat visibility"),), w.DATE | known("code post name")),
    _Rule(Role.TYPE, (known("type kind"),), known("post product name label")),
    _Rule(Role.IMAGE, (w.IMAGE,), w.URL | known("main featured media original full large principale"), True),
    _Rule(Role.LATITUDE, (known("lat latitude"),), _PLACE_PART | known("marker")),
    _Rule(Role.LONGITUDE, (known("lng lon long longitude"),), _PLACE_PART | known("marker")),
    _Rule(Role.POSTAL_CODE, (known("zip postal postcode cp"), known("zip code postcode cp")), _PLACE_PART),
    _Rule(Role.TOWN, (known("city ville town locality localite municipalite commune"),), _PLACE_PART - {"code"}),
    _Rule(Role.REGION, (known("province state region subdivision"),), _PLACE_PART),
    _Rule(Role.COUNTRY, (known("country pays"),), _PLACE_PART),
    _Rule(Role.STREET_NUMBER, (known("number numero"), w.PLACE | w.ADDRESS | _STREET), _PLACE_PART - w.PLACE),
    _Rule(Role.STREET, (_STREET - {"line", "ligne"},), _PLACE_PART | known("1")),
    _Rule(Role.PLACE, (w.ADDRESS, known("title titre")), w.PLACE),
    _Rule(Role.ADDRESS, (w.ADDRESS,), _PLACE_PART | _STREET | known("1 2 display localized")),
    _Rule(Role.PLACE_ID, (w.PLACE, w.ID)),
    _Rule(Role.PLACE, (w.PLACE,), w.NAME | known("display primary main post")),
    _Rule(Role.CURRENCY, (known("currency devise"),), _OF_OFFER | known("code")),
    _Rule(Role.FREE, (known("free gratuit"),), _OF_OFFER),
    _Rule(Role.PRICE, (w.PRICE,), _OF_OFFER | known("min max minimum maximum lowest highest low high amount montant")),
    _Rule(Role.TICKETS, (w.TICKET,), w.URL | known("external public")),
    _Rule(Role.DOORS, (known("door porte"),), _WHEN | known("open opening ouverture des")),
    _Rule(Role.END, (w.END,), _WHEN, True),
    _Rule(Role.END, (known("to until au"),), _WHEN),
    _Rule(Role.FIRST_DATE, (known("first premiere opening next prochaine"), w.DATE | w.START), _WHEN),
    _Rule(Role.START, (w.START,), _WHEN, True),
    _Rule(Role.DATE, (w.DATE | w.TIME | w.SCHEDULE | known("from"),), _WHEN),
    _Rule(Role.DATE, (w.DATE, w.EVENT), _WHEN, True),
    _Rule(Role.NAME, (w.NAME,), known("post display public full")),
    _Rule(Role.HOST_TEAM, (known("home"),), w.NAME | known("team")),
    _Rule(Role.VISITING_TEAM, (known("away road visitor"),), w.NAME | known("team")),
    _Rule(Role.PERFORMER, (w.PERFORMER,), w.NAME),
    _Rule(Role.DESCRIPTION, (_DESCRIPTION,), known("post long short")),
    _Rule(Role.URL, (w.URL,), known("full perma canonical public frontend web share"), True),
    _Rule(Role.SLUG, (known("slug"),), known("current")),
    _Rule(Role.SHOW_ID, (w.EVENT, w.ID)),
    _Rule(Role.NAME, (w.EVENT - w.LISTING,)),
    _Rule(Role.POST_MARK, (known("author auteur byline reading"),), w.NAME | w.TIME),
    _Rule(Role.GOODS_MARK, (known("sku coupon discount stock isbn vendor"),), w.NAME),
    _Rule(Role.GOODS_MARK, (known("salary salaire employment"),), w.NAME, True),
    _Rule(Role.OTHER_NAME, (known("name nom title titre"),), known("body"), True),
)
_ALWAYS_ALLOWED = w.EVENT | w.LANGUAGE
_LAST_RESORTS = known(
    "summary label subject libelle excerpt teaser short thumbnail thumb logo asset room emplacement region"
)


@lru_cache(maxsize=16_384)
def meaning_of(words: Words) -> Meaning | None:
    """Returns what a value holds, given the words of the keys that lead to it from its record."""
    present = frozenset(words)
    for rule in _RULES:
        if all(not present.isdisjoint(needed) for needed in rule.needs):
            others = present.difference(*rule.needs, rule.allows, _ALWAYS_ALLOWED)
            if not others or (rule.allows_unknown and not any(map(is_known, others))):
                return Meaning(rule.role, 2 * len(others) + len(present & _LAST_RESORTS))
    return None
