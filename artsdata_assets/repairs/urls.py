"""URLs and ids, made into IRIs that every RDF tool accepts."""

import re
from urllib.parse import quote

import ada_url

from artsdata_assets.model.graph import Link
from artsdata_assets.model.iris import is_iri
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.rule import ParsedValue, dropped, rewrite, rewritten
from artsdata_assets.repairs.text import decode_entities

RESOLVED = IssueKind(
    "url-relative",
    "repair",
    "A relative address was completed from the address of its page.",
    "Une adresse relative a été complétée à partir de l’adresse de sa page.",
)
ENCODED = IssueKind(
    "url-encoding",
    "repair",
    "Spaces or other characters that an address cannot hold were encoded.",
    "Des espaces ou d’autres caractères interdits dans une adresse ont été encodés.",
)
UNSAFE = IssueKind(
    "url-unsafe",
    "drop",
    "An address that holds a script or embedded data, or names a local file, was left out.",
    "Une adresse qui contient un script ou des données intégrées, ou qui désigne un fichier local, a été écartée.",
)
UNREADABLE = IssueKind(
    "url-unreadable",
    "drop",
    "A value that should be a web address, and is not one, was left out.",
    "Une valeur qui devrait être une adresse web, mais n’en est pas une, a été écartée.",
)

_USUAL = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(?::[0-9]+)?(?:[/?#][^;]*)?")
_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*):")
_UNSAFE_SCHEMES = frozenset({"javascript", "vbscript", "data", "blob", "file", "about", "view-source"})
_OTHER_SCHEMES = frozenset({"mailto", "tel", "urn", "ftp", "webcal", "geo", "tag", "doi", "ark", "spotify"})
_TOP_DOMAINS = "ca|com|org|net|fr|quebec|info|art"
_TOP_DOMAINS_BEFORE_A_PATH = (
    "[a-z]{2}|app|biz|club|coop|edu|events?|example|gov|link|live|online|shop|show|site|tickets"
)
_HOST_FIRST = re.compile(
    rf"(?:www\.[\w.-]+|[\w-][\w.-]*\.(?:{_TOP_DOMAINS}|(?:{_TOP_DOMAINS_BEFORE_A_PATH})(?=/)))(?:[/?#]|$)",
    re.IGNORECASE,
)
# "orage" may be a page, but "Billets" is a label and "1200" is a width or a database key.
_PATH_LIKE = re.compile(r"(?![0-9-]+$|[A-Z][^\W\d]*$)(?:\.{0,2}/|[?#].|[\w%~-][^\s@]*$|[^\s/]+/|.*\.[A-Za-z]{3,4}$)")
_NOT_IN_AN_IRI = re.compile(r"%(?![0-9A-Fa-f]{2})|[^\w%:/?#@!$&'()*+,;=.~-]", re.ASCII)
_BROWSERS_IGNORE = re.compile("[\x00-\x1f\u200b\ufeff\ud800-\udfff]")


@rewrite(
    "url-entities",
    "HTML entities in an address, such as &#038; for &, were decoded.",
    "Les entités HTML d’une adresse, comme &#038; pour &, ont été décodées.",
)
def decode_url_entities(text: str) -> str:
    return decode_entities.apply(decode_entities.apply(text)).replace("\\/", "/")


@rewrite(
    "url-scheme",
    "The https:// at the start of an address was missing, doubled or mistyped, and was corrected.",
    "Le https:// au début d’une adresse était absent, doublé ou mal saisi, et a été corrigé.",
)
def correct_scheme(text: str) -> str:
    if _HOST_FIRST.match(text):
        return f"https://{text}"
    return re.sub(r"^(?:https?://[\w.-]*?)*(https?)(?::/{0,3}|//)(?=[^/])", r"\1://", text)


def is_only_a_url(text: str) -> bool:
    """Returns whether a text is a URL and nothing more."""
    return text[:8].lower().startswith(("http://", "https://", "www.")) and " " not in text


def lacks_only_scheme(text: str) -> bool:
    """Returns whether a text can only be a URL, though it starts with its host or its path."""
    text = text.strip()
    return " " not in text and bool(_HOST_FIRST.match(text) or re.match(r"/{1,2}[^\W\d_]", text))


def separate_urls(text: str) -> list[str]:
    """Splits a list of URLs, which sites often put in a field for one."""
    if len(words := text.split()) == 1:
        return words
    parts = re.split(r"\s(?=https?://)", text.strip())
    parts = [*(part.rstrip(",; \r\n") for part in parts[:-1]), parts[-1]]
    return [re.sub(r"(\.[a-z]{3,4}) [0-9]+[wx]$", r"\1", part) for part in parts]  # The sizes in a srcset.


def read_url(text: str, base: str) -> ParsedValue:
    """Reads a URL as a browser would. One that is already a sound IRI stays as it is."""
    if _USUAL.fullmatch(text) and is_iri(text):
        return ParsedValue(Link(text))
    text, kinds = rewritten(_trimmed(text), (decode_url_entities, correct_scheme))
    text = _trimmed(text)
    scheme = found[1].lower() if (found := _SCHEME.match(text)) else ""
    if scheme in _UNSAFE_SCHEMES:
        return dropped(UNSAFE)
    if scheme in _OTHER_SCHEMES or (_USUAL.fullmatch(text) and is_iri(text)):
        return ParsedValue(Link(text), kinds) if is_iri(text) else dropped(UNREADABLE)
    is_url = scheme in ("http", "https") if scheme else _PATH_LIKE.match(text)
    if not is_url or not (iri := _encoded(text, None if scheme else base)):
        return dropped(UNREADABLE)
    return ParsedValue(Link(iri), kinds if iri == text else (*kinds, ENCODED if scheme else RESOLVED))


def read_id(text: str, page: str) -> str | None:
    """Returns an absolute IRI, or else a `_:` label: a site's `event_12_0` means nothing beyond its page."""
    text = _trimmed(text)
    if not text or text.startswith("_:"):
        return text or None
    if text.startswith("#"):
        text = page.partition("#")[0] + text
    scheme = found[1].lower() if (found := _SCHEME.match(text)) else ""
    if scheme in ("http", "https"):
        link = read_url(text, page).value
        return link.iri if isinstance(link, Link) else f"_:{text}"
    return text if scheme not in _UNSAFE_SCHEMES and is_iri(text) else f"_:{text}"


def _trimmed(text: str) -> str:
    return _BROWSERS_IGNORE.sub("", text).strip()


def _encoded(text: str, base: str | None) -> str | None:
    try:
        url = ada_url.URL(text, base)
    except ValueError:
        return None
    if url.protocol not in ("http:", "https:"):
        return None
    tail = url.pathname + url.search + (f"#{url.hash[1:].replace('#', '%23')}" if url.hash else "")
    iri = url.origin + _NOT_IN_AN_IRI.sub(lambda character: quote(character[0], safe=""), tail)
    return iri if is_iri(iri) else None
