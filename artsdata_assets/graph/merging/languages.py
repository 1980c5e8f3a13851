"""Which pages translate each other, and which language a site was written in first."""

import re
from collections import Counter
from collections.abc import Sequence

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.urls import url_key
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.model.entities import marked_up_events, title_key
from artsdata_assets.model.graph import Entity, RepairedPage, Text, repaired
from artsdata_assets.model.issues import IssueKind

LANGUAGE_IMPLIED = IssueKind(
    "language-from-url",
    "repair",
    "A translated page does not declare its language, so the URLs were used to tell it. Add lang to its html tag.",
    "Une page traduite ne déclare pas sa langue, qui a été déduite des URL. Ajoutez lang à sa balise html.",
)

FALLBACK_LANGUAGE = "fr"
"""Where a site gives no sign. Any would do, as long as every installation takes the same."""
_LANGUAGE_IN_URL = re.compile(r"(?:^|/|lang=)(en|fr)(?:[-_][a-z]{2})?(?:$|[/?&.])", re.IGNORECASE)
_OTHER_LANGUAGE = {"en": "fr", "fr": "en"}
_TRANSLATED = ("name", "description")


def original_language(pages: Sequence[RepairedPage]) -> str:
    """Returns the language that the site was written in. Ids are made from its names, so a translation changes none."""
    votes = Counter(page.language for page in pages if page.language and _is_original(page))
    return min(votes, key=lambda language: (-votes[language], language), default=FALLBACK_LANGUAGE)


def _is_original(page: RepairedPage) -> bool:
    """Returns whether a page has the plain URL, where its translation is under `/fr/` or `/en/`."""
    return any(map(_language_in, page.alternates.values())) and not _language_in(page.url)


def implied_languages(pages: Sequence[RepairedPage]) -> dict[str, str]:
    """Returns, by URL, the language of the pages that declare none and give one event's `@id` another title."""
    if all(page.language for page in pages):
        return {}
    events = ((page, entity) for page in pages for entity in marked_up_events(page) if _has_name_and_site_id(entity))
    implied: dict[str, str] = {}
    for _, stated in sorted(grouped(events, lambda pair: pair[1].id or "").items()):
        languages = {page.url: page.language or _language_in(page.url) for page, _ in stated}
        # Beside `/fr/show`, the page with the plain URL is the English one.
        if len(languages) == 2 and len(known := set(languages.values()) - {""}) == 1:
            other = _OTHER_LANGUAGE.get(known.pop(), "") if any(map(_language_in, languages)) else ""
            languages = {url: language or other for url, language in languages.items()}
        titles = {(languages[page.url], title_key(event)) for page, event in stated}
        known_titles = [(language, title) for language, title in titles if language]
        if len(known_titles) == len(set(dict(known_titles).values())) == 2:
            implied |= {
                page.url: languages[page.url] for page, _ in stated if languages[page.url] and not page.language
            }
    return implied


def tagged(text: Text, name: str, language: str | None) -> Text:
    """Returns a name or a description in its page's implied language, so that its translation does not displace it."""
    if not language or name not in _TRANSLATED or text.language or text.datatype:
        return text
    return repaired(text, Text(text.text, language), LANGUAGE_IMPLIED)


def _has_name_and_site_id(event: Entity) -> bool:
    return event.id is not None and not event.id.startswith("_:") and "name" in event.properties


def _language_in(url: str) -> str:
    return found[1].lower() if (found := _LANGUAGE_IN_URL.search(url_key(url))) else ""


def translated_pages(events: list[Mention]) -> dict[str, set[str]]:
    """Returns, for each page with events, itself and its translations.

    A page with no translation often names the other language's home page. So a link that is not returned counts
    only between pages that give the same days.
    """
    stated = grouped(events, lambda event: event.page_key)
    named = {page: set(map(url_key, found[0].page.alternates.values())) for page, found in stated.items()}
    days = {page: {event.start.day for event in found} for page, found in stated.items()}
    return {
        page: {
            page,
            *(other for other in others if other in named and (page in named[other] or days[page] == days[other])),
        }
        for page, others in named.items()
    }
