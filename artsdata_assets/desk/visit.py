"""One request, as a page sees it: who asks, in which language, and how to answer."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from fastapi import Depends, Form, Request
from fastapi.datastructures import FormData
from fastapi.responses import HTMLResponse, RedirectResponse

from artsdata_assets import environment
from artsdata_assets.deciding.listing import Ledger
from artsdata_assets.decisions import log
from artsdata_assets.decisions.model import Decision
from artsdata_assets.desk.decision_views import DecisionView, views_of
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.rendering import TEMPLATES
from artsdata_assets.desk.wording import LANGUAGES, Words, preferred_language, words_in
from artsdata_assets.scheduling.requests import daemon_is_running
from artsdata_assets.sources.catalog import Catalog
from artsdata_assets.sources.settings.validation import Language
from artsdata_assets.store import Store

LANGUAGE_COOKIE = "desk_language"
SESSION_COOKIE = "desk_session"
SHOWN_ONCE = ("notice", "decided")
"""Keys of a query that say what was just done. Links made from the page leave them out."""


@dataclass
class Visit:
    request: Request

    @property
    def installation(self) -> Installation:
        installation: Installation = self.request.app.state.installation
        return installation

    @property
    def store(self) -> Store:
        return self.installation.store

    @cached_property
    def catalog(self) -> Catalog:
        return self.installation.catalog()

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.store, self.catalog)

    @cached_property
    def has_daemon(self) -> bool:
        return daemon_is_running(self.store)

    @property
    def person(self) -> str | None:
        """The name of whoever is signed in."""
        return getattr(self.request.state, "person", None)

    @property
    def author(self) -> str:
        """The name that this visitor's decisions carry."""
        return self.person or environment.author()

    @cached_property
    def language(self) -> Language:
        chosen = self.request.cookies.get(LANGUAGE_COOKIE)
        by_browser = preferred_language(self.request.headers.get("accept-language", ""))
        return next((language for language in LANGUAGES if language == chosen), by_browser)

    @property
    def words(self) -> Words:
        return words_in(self.language)

    @property
    def notice(self) -> str:
        """The sentence that `redirect(notice=...)` asked for."""
        key = f"notice {self.request.query_params.get('notice')}"
        return self.words(key) if self.words.knows(key) else ""

    @cached_property
    def just_decided(self) -> DecisionView | None:
        """The decision that `redirect(decided=...)` named, as it stands now."""
        number = self.request.query_params.get("decided") if self.request.method == "GET" else None
        decision = self.ledger.stored(number) if number else None
        return views_of(self.ledger, [decision], self.words)[0] if decision else None

    def decide(self, draft: Decision, then: str, reason: str = "") -> RedirectResponse:
        """Records a checked draft in the visitor's name, and goes to a page that tells of it."""
        return self.redirect(then, decided=log.record(self.store, draft, author=self.author, reason=reason.strip()).id)

    def local(self, url: str) -> str:
        """Returns a URL that came with the request if it is the desk's own, and otherwise the home page's."""
        return _changed(url, {})

    def here(self, **changes: object) -> str:
        """Returns this page's URL, with changes to its query. After a post, it is that of the page with the form."""
        if self.request.method == "GET":
            return _changed(f"{quote(self.request.scope['path'])}?{self.request.url.query}", changes)
        return _changed(re.sub(r"^https?://[^/]*", "", self.request.headers.get("referer", "")), changes)

    def page(self, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(TEMPLATES.get_template(template).render(values, visit=self, t=self.words), status)

    def problem(self, status: int, key: str, error: Exception | None = None) -> HTMLResponse:
        """Returns a page with the sentences `problem KEY` and `problem KEY advice`."""
        return self.page("problem.html", status, key=key, error=error)

    def redirect(self, to: str, **changes: object) -> RedirectResponse:
        """Sends the browser to a page of the desk, and never elsewhere, so `to` may come from a form."""
        return RedirectResponse(_changed(to, changes), 303)


def _changed(local_url: str, changes: dict[str, object]) -> str:
    """Returns a path with changes to its query. Whatever a browser could read as another site becomes `/`."""
    parts = urlsplit(local_url if re.fullmatch(r"/(?!/)[^\\\x00-\x20]*", local_url) else "/")
    query = [(key, value) for key, value in parse_qsl(parts.query) if key not in (*changes, *SHOWN_ONCE)]
    query += [(key, str(value)) for key, value in changes.items() if value]
    return parts._replace(query=urlencode(query)).geturl()


async def _posted_form(request: Request) -> FormData:
    return await request.form(max_files=0)


Field = Annotated[str, Form()]
PostedForm = Annotated[FormData, Depends(_posted_form)]
"""For a form whose fields are not known in advance."""
Visiting = Annotated[Visit, Depends(Visit)]
