"""Refuses typed values that the repairs let through. A site cannot be asked what it meant, but a steward can."""

from functools import cache

from artsdata_assets.compare.text import letters
from artsdata_assets.decisions.model import Edit
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.graph.corrections.paths import values_at
from artsdata_assets.model.graph import Graph, Text, text_of
from artsdata_assets.sources.settings.graph import LANGUAGE_TAG, steps_of
from artsdata_assets.vocabulary import RANGES, is_a

_MADE_OF_PARTS = ("StructuredValue", "Schedule", "Event")
"""A mere text may name an audience or a work, but none of these."""
_SIGN_LANGUAGES = ("asl", "lsq", "fcs")
"""As venues write them, and the code of LSQ. CLDR lacks these."""


def check_values(graph: Graph, edit: Edit, site: str) -> None:
    """Checks what an edit has left in the graph."""
    name, values = steps_of(edit.path)[-1], values_at(graph, graph[edit.subject.id], edit.path)
    # A mere word passes the repairs as a relative link.
    if isinstance(edit.value, str) and edit.value.isalnum() and f"{site}/{edit.value}" in map(text_of, values):
        raise Refusal(
            f'"{edit.value}" is not a valid value for a link. Give a whole web address.',
            f"« {edit.value} » n’est pas un lien valide. Donnez une adresse Web complète.",
        )
    # Whoever writes a JSON object means it.
    if not any(isinstance(item, dict) for item in (edit.value if isinstance(edit.value, list) else [edit.value])):
        for text in (value.text for value in values if isinstance(value, Text) and value.origin.decision):
            _check_text(name, text)


def check_language_tag(tag: str) -> None:
    if not _is_language_tag(tag):
        raise Refusal(f'"{tag}" is not a language code, such as fr.', f"« {tag} » n’est pas un code de langue.")


def _check_text(name: str, text: str) -> None:
    ranges = RANGES.get(name, ())
    if name == "inLanguage" and not (_is_language_tag(text) or letters(text) in _language_names()):
        example = '{"@type": "Language", "name": "…"}'
        raise Refusal(
            f'"{text}" is not a valid value for a language. Give a code, such as fr or fr-CA, or else {example}.',
            f"« {text} » n’est pas une langue connue. Donnez un code, tel que fr ou fr-CA, ou sinon {example}.",
        )
    if list(ranges) == ["Integer"] and text.startswith("-"):
        raise Refusal(
            f'"{text}" is not a valid value for {name}, which is a count.',
            f"« {text} » n’est pas une valeur valide pour {name}, qui est un nombre d’éléments.",
        )
    if ranges and all(any(is_a([kind], whole) for whole in _MADE_OF_PARTS) for kind in ranges):
        raise Refusal(
            f'"{text}" is not a valid value for {name}, which takes no text. Set its parts, as in {name}.PART=VALUE.',
            f"« {text} » n’est pas une valeur valide pour {name}. Indiquez ses parties : {name}.PARTIE=VALEUR.",
        )


def _is_language_tag(text: str) -> bool:
    return bool(LANGUAGE_TAG.fullmatch(text)) and text.lower().replace("_", "-").partition("-")[0] in _language_codes()


@cache
def _language_codes() -> frozenset[str]:
    from babel.core import Locale, get_global

    known = get_global("likely_subtags"), get_global("language_aliases"), Locale("en").languages, _SIGN_LANGUAGES
    return frozenset(str(code) for codes in known for code in codes)


@cache
def _language_names() -> frozenset[str]:
    from babel import Locale

    return frozenset(letters(name) for language in ("en", "fr") for name in Locale(language).languages.values())
