"""Text as content systems leave it, made plain."""

import html
import re
import unicodedata
from collections.abc import Sequence
from html.entities import html5
from urllib.parse import unquote

from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.rule import Rewrite, rewrite, rewritten

MAX_ROUNDS = 12
"""Each round undoes one layer of escaping. Real pages have up to three."""

_BLOCKS = (
    "address|article|aside|blockquote|center|dl|div|figcaption|figure|footer|form|h1|h2|h3|h4|h5|h6|header|hr|main|nav"
    "|ol|p|pre|section|summary|table|ul"
)
_LINES = "br|dd|dt|li|tr"
_OTHERS = (
    "a|abbr|audio|b|big|body|button|cite|code|del|em|font|head|html|i|iframe|img|input|ins|label|link|mark|meta|noscript"
    "|o:p|picture|q|s|small|source|span|strike|strong|sub|sup|svg|tbody|td|tfoot|th|thead|time|u|video|wbr"
)
_KNOWN = frozenset(f"{_BLOCKS}|{_LINES}|{_OTHERS}".split("|"))
_TAG = re.compile(r"""<(?P<closes>/)?(?P<name>[A-Za-z][\w:-]*+)(?P<rest>(?:[\s/](?:="[^"<]*+"|[^<>])*+)?)>""")
_CLOSING_TAG = re.compile(r"</([\w:-]++)")
_UNFINISHED_TAG = re.compile(rf"(</(?:{_BLOCKS}|{_LINES}|{_OTHERS})|<br ?/?)(?![\w:/-]|[\s/]*+>|\.\.\.\Z|…\Z)", re.I)
_CUT_TAG = re.compile(rf"<(?:{_BLOCKS}|{_LINES}|{_OTHERS})\s++[\w-]++=[^<>]*+\Z|</[a-z]*+(?=(?:\.\.\.|…)\Z)", re.I)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|SCRIPT|STYLE)\b[^<>]*+>.*?(?:</\1\s*>|\Z)|<!\[CDATA\[|\]\]>"
    r"|<(?:\?xml|!(?i:doctype))\b[^<>]*+>",
    re.DOTALL,
)
_BREAKS = dict.fromkeys(_BLOCKS.split("|"), "\n\n") | {"td": " ", "th": " "}
_LINE_TAGS = frozenset(_LINES.split("|"))
_ENTITY = re.compile(
    r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};"
    r"|(?:#0?39|#8[0-9]{3})(?![0-9])|(?:amp|nbsp|quot|[aeE](?:acute|grave))(?![\w=]))"
)
# A path such as C:\new is matched only to be passed over, and "Rock\roll" holds no carriage return.
_ESCAPE = re.compile(
    r"\b[CD]:\\(?![rn][A-Z\\\s])\S++|(?<!\\)(?!(?<=\w)\\[rt][a-z])\\++(?:u([0-9a-fA-F]{4})|([nrt'\"/]))"
)
_SHORTCODE = re.compile(
    r"\[(?:(?:vc|et_pb|fusion|av|su)_\w++|caption|embed|[a-z_-]++(?= \w++=))(?:\s[^\[\]]*+)?\]|\[/[a-z][\w-]*+\]"
)
_CLOSING_SHORTCODE = re.compile(r"\[/([A-Za-z][\w-]*+) ?\]")
_WORD_IN_BRACKETS = re.compile(r"\[/?([A-Za-z][\w-]*+)(?:[\s=][^\[\]]*+)?\]")
_MISDECODED = re.compile("[ÂÃ][\x80-\xbf€‚„†‡ˆ‰Š‹Ž”™›œŸ]|â€[\x80-\xbfœ˜™“”ž]|Å[’“]")
_MAY_BE_GARBLED = re.compile("[\x80-\x9fÂÃ]|[^\x00-\x7f]{2}")
_PERCENT_CODES = re.compile(r"(?:%(?:[27][0-9A-F]|3[A-F]|40|5[B-F]|[89A-F][0-9A-F]))++", re.IGNORECASE)
_WORD_WITH_PERCENT = re.compile(r"(?<!\S)[^\s%]*+%\S*+")
_IN_A_URL = re.compile(r"://|www\.|\w=|\.[a-z]{2,4}\b")
_LONGEST_WORD = 400
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_SUSPECT = re.compile(r"[&<\\\[\]%]|" + _MAY_BE_GARBLED.pattern)


@rewrite(
    "text-entities",
    "HTML entities in a text were decoded.",
    "Les entités HTML d’un texte ont été décodées.",
)
def decode_entities(text: str) -> str:
    # Few entities count without their semicolon: `html.unescape` alone would turn "?a=1&copy=2" into "?a=1©=2".
    def decoded(entity: re.Match[str]) -> str:
        return html.unescape(f"&{entity[1]}") if entity[1][0] == "#" else html5.get(entity[1], f"&{entity[1]}")

    return _ENTITY.sub(decoded, text)


@rewrite(
    "text-tags",
    "HTML tags or page-builder codes were removed from a text.",
    "Des balises HTML ou des codes de mise en page ont été retirés d’un texte.",
)
def remove_tags(text: str) -> str:
    closed = set(_CLOSING_TAG.findall(text.lower()))

    def gap(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if name not in closed and not _is_tag(tag["name"], tag["rest"].strip(" /")):
            return tag[0]
        if name in _LINE_TAGS:
            return "\n" if name == "br" or not tag["closes"] else ""
        return _BREAKS.get(name, "")

    return _SHORTCODE.sub("", _CUT_TAG.sub("", _TAG.sub(gap, _UNSEEN.sub("", text))))


def _is_tag(name: str, attributes: str) -> bool:
    """Returns whether something that is never closed is a tag, unlike "Plan <B>" or "<a cappella>"."""
    if attributes:
        return "=" in attributes and (name.lower() in _KNOWN or '="' in attributes or "='" in attributes)
    return name in _KNOWN or name.upper() in ("BR", "HR", "LI", "P")


@rewrite(
    "text-escapes",
    "Backslash codes such as \\n were replaced by the characters that they stand for.",
    "Des codes comme \\n ont été remplacés par les caractères qu’ils représentent.",
)
def decode_escapes(text: str) -> str:
    def decoded(escape: re.Match[str]) -> str:
        if not escape.lastindex:
            return escape[0]
        return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "r": "\r", "t": " "}.get(escape[2], escape[2])

    # The round trip joins the two halves of an escaped emoji.
    return _ESCAPE.sub(decoded, text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


@rewrite(
    "text-garbled",
    "Accents garbled by a wrong encoding, such as Ã© for é, were restored.",
    "Des accents déformés par un mauvais encodage, comme Ã© pour é, ont été rétablis.",
)
def restore_accents(text: str) -> str:
    if not _MAY_BE_GARBLED.search(text):
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)


@rewrite(
    "text-percent-codes",
    "Codes meant for web addresses, such as %26 for &, were decoded in a text.",
    "Des codes propres aux adresses web, comme %26 pour &, ont été décodés dans un texte.",
)
def decode_percent_codes(text: str) -> str:
    def decoded(codes: re.Match[str]) -> str:
        characters, word = unquote(codes[0]), codes.string
        # In "10%20%" and "100%Découverte", the sign belongs to the number.
        follows_number = word[: codes.start()][-1:].isdigit() and characters.isascii()
        is_percentage = follows_number and not (codes[0][:3] == "%25" or _has_sure_code(word))
        return codes[0] if is_percentage or "\ufffd" in characters or not characters.isprintable() else characters

    def in_word(word: re.Match[str]) -> str:
        is_url = len(word[0]) > _LONGEST_WORD or _IN_A_URL.search(word[0])
        return word[0] if is_url else _PERCENT_CODES.sub(decoded, word[0])

    return _WORD_WITH_PERCENT.sub(in_word, text) if "%" in text else text


def _has_sure_code(word: str) -> bool:
    return bool(re.search(r"[^\W\d]%2[0-9A-Fa-f]|%20[^\W\d]", word))


def _finish_and_remove_tags(text: str) -> str:
    # Any word in brackets is a shortcode if it is closed, unlike "[sic]" and "[complet]".
    closed = {name.lower() for name in _CLOSING_SHORTCODE.findall(text)}
    text = _WORD_IN_BRACKETS.sub(lambda code: "" if code[1].lower() in closed else code[0], text)
    return remove_tags.apply(_UNFINISHED_TAG.sub(r"\1>", text))


def _restore_accents_for_ids(text: str) -> str:
    def restored(garbled: re.Match[str]) -> str:
        return b"".join(c.encode("latin-1" if c <= "\xff" else "cp1252") for c in garbled[0]).decode()

    return _MISDECODED.sub(restored, text)


_LAYERS = (restore_accents, decode_entities, decode_escapes, Rewrite(remove_tags.kind, _finish_and_remove_tags))
_PROSE_LAYERS = (*_LAYERS, decode_percent_codes)
_ID_LAYERS = (Rewrite(restore_accents.kind, _restore_accents_for_ids), decode_entities, decode_escapes, remove_tags)


def plain(text: str, *, paragraphs: bool = False, prose: bool = False) -> tuple[str, tuple[IssueKind, ...]]:
    """Returns text with no layer of markup left, in NFC, on one line or in paragraphs, and the repairs that it took.

    Tidier spacing is not reported. Percent codes are decoded only in `prose`, as an identifier may need them.
    """
    return _unwrapped(text, _PROSE_LAYERS if prose else _LAYERS, paragraphs)


def name_for_ids(stated: str) -> str:
    """Returns the form of a stated name from which ids are minted. It is frozen, so it misses some repairs."""
    return _unwrapped(stated, _ID_LAYERS, paragraphs=False)[0]


def _unwrapped(text: str, layers: Sequence[Rewrite], paragraphs: bool) -> tuple[str, tuple[IssueKind, ...]]:
    kinds: tuple[IssueKind, ...] = ()
    for _ in range(MAX_ROUNDS):
        before = text
        if _SUSPECT.search(text):
            text, applied = rewritten(text, layers)
            kinds += tuple(kind for kind in applied if kind not in kinds)
        text = _tidy(text, paragraphs)
        if text == before:
            break
    return text, kinds


def _tidy(text: str, paragraphs: bool) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if not paragraphs:
        return " ".join(text.split())
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
