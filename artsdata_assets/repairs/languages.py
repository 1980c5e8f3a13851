"""Language tags."""

from artsdata_assets.compare.text import letters
from artsdata_assets.model.graph import Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.language import language_tag
from artsdata_assets.repairs.rule import ParsedValue

LANGUAGE_REWRITTEN = IssueKind(
    "language-code",
    "repair",
    "A language was rewritten as its standard code, such as fr-CA.",
    "Une langue a été réécrite sous la forme de son code normalisé, par exemple fr-CA.",
)

_LANGUAGE_NAMES = dict.fromkeys(["french", "francais", "fra", "fre"], "fr") | dict.fromkeys(
    ["english", "anglais", "eng"], "en"
)


def primary_language(tag: object) -> str:
    """Returns `fr` for `fr-CA`, so that one language has one tag. Empty for what is no language."""
    return (language_tag(tag) or "").partition("-")[0]


def read_language(text: str) -> ParsedValue:
    code = _LANGUAGE_NAMES.get(letters(text), text)
    # In lower case, ASL would be the code of another language.
    if len(code) != len("ASL"):
        code = language_tag(code) or code
    return ParsedValue(Text(code), () if code == text else (LANGUAGE_REWRITTEN,))
