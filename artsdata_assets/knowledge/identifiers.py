"""The registries whose identifiers say for certain which thing is meant, and the many ways of writing them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from artsdata_assets.knowledge.names import ADR, WD

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


@dataclass(frozen=True)
class Authority:
    name: str
    prefix: str
    """An identifier is this, the registry's code and `suffix`."""
    code: str
    addresses: str
    """What may come between the scheme and the code."""
    wikidata_property: str | None
    suffix: str = ""

    def identifier(self, code: str) -> str | None:
        """None for a code that is malformed, or that is only a row of zeros left in a form."""
        code = re.sub(r"\s|%20" + ("|-" if self.name == "isni" else ""), "", code)
        code = code.lower() if self.code == _UUID else code.upper()
        valid = re.fullmatch(self.code, code, re.ASCII) and code.strip("0-QK")
        return self.prefix + code + self.suffix if valid else None

    def code_of(self, identifier: str) -> str:
        return identifier.removeprefix(self.prefix).removesuffix(self.suffix)


def _musicbrainz(kind: str, wikidata_property: str) -> Authority:
    addresses = rf"(?:beta\.)?musicbrainz\.org/{kind}/"
    return Authority(f"musicbrainz {kind}", f"https://musicbrainz.org/{kind}/", _UUID, addresses, wikidata_property)


WIKIDATA = Authority("wikidata", WD, r"Q\d+", r"(?:m\.)?wikidata\.org/(?:entity|wiki(?:/Special:EntityPage)?)/", None)
ARTSDATA = Authority("artsdata", ADR, r"K\d+-\d+", r"kg\.artsdata\.ca/resource/", "P7627")
ISNI = Authority("isni", "https://isni.org/isni/", r"\d{15}[\dX]", r"isni\.(?:oclc\.)?org/(?:isni/)?", "P213")
ULAN = Authority("ulan", "http://vocab.getty.edu/ulan/", r"500\d{6}", r"vocab\.getty\.edu/(?:page/)?ulan/", "P245")
AUTHORITIES = (
    WIKIDATA,
    ARTSDATA,
    ISNI,
    ULAN,
    Authority("viaf", "https://viaf.org/viaf/", r"\d+", r"viaf\.org/(?:[a-z]{2}/)?viaf/", "P214"),
    Authority("gnd", "https://d-nb.info/gnd/", r"\d+-?[\dX]", r"d-nb\.info/gnd/", "P227"),
    Authority("geonames", "https://sws.geonames.org/", r"\d+", r"(?:sws\.)?geonames\.org/", "P1566", "/"),
    _musicbrainz("artist", "P434"),
    _musicbrainz("place", "P1004"),
    _musicbrainz("event", "P6423"),
)
_ADDRESS = re.compile(
    r"https?://(?:www\.)?(?:{})".format("|".join(f"{authority.addresses}([^/?#]+)" for authority in AUTHORITIES)),
    re.IGNORECASE,
)


def identifier_at(address: str) -> str | None:
    """The one spelling of the identifier that an address stands for, if it stands for one."""
    found = _ADDRESS.match(address.strip())
    return AUTHORITIES[found.lastindex - 1].identifier(found[found.lastindex]) if found and found.lastindex else None


@lru_cache(maxsize=1024)
def authority_named(label: str) -> Authority | None:
    """By a `propertyID` or a property: `ISNI`, `Wikidata ID`, `P213` or that property's IRI."""
    words = re.findall(r"[a-z]+\d*", label.rstrip("/").rpartition("/")[2].casefold())
    return next((a for a in AUTHORITIES if {a.name.split()[0], (a.wikidata_property or "").lower()} & {*words}), None)


def authority_of(identifier: str) -> Authority:
    return next(authority for authority in AUTHORITIES if identifier.startswith(authority.prefix))


def issued_by(authority: Authority, identifiers: list[str]) -> list[str]:
    return sorted(identifier for identifier in identifiers if identifier.startswith(authority.prefix))
