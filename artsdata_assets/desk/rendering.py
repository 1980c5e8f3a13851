"""The templates. All that they print is escaped, and a site's URL reaches a page only through `web_url`."""

import re
from urllib.parse import quote, unquote, urlencode, urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from artsdata_assets.deciding.dossier import Dossier
from artsdata_assets.desk.decision_views import identifier_label
from artsdata_assets.desk.record_view import in_one_line
from artsdata_assets.fetch.addresses import looks_private
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.inbox.answers import as_shown
from artsdata_assets.model.display_text import short


def url(path: str, **query: object) -> str:
    """Returns a URL of the desk. Empty values are left out, and a list gives its key several times."""
    given = urlencode({key: value for key, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path


def record_url(dossier: Dossier, action: str = "", **query: object) -> str:
    """Returns the URL of a thing's page, or of one of its forms."""
    return url(f"/record/{action}".rstrip("/"), source=dossier.source, id=dossier.node.id, **query)


def web_url(text: str | None) -> str:
    """Returns an absolute http or https URL as a browser would read it, and nothing for any other text."""
    return resolve(text or "", "") or ""


def short_url(text: str) -> str:
    """Returns a URL as people say it: its host and path."""
    parts = urlsplit(web_url(text))
    shown = f"{(parts.hostname or '').removeprefix('www.')}{unquote(parts.path).rstrip('/')}" or text
    return short(shown, 60)


def picture_url(text: str) -> str:
    """Returns `web_url`, unless a site would have the steward's browser call into a private network."""
    resolved = web_url(text)
    return resolved if resolved and not looks_private(resolved) else ""


def with_code(text: str) -> Markup:
    """Returns a sentence, escaped, with what it has between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"url": url, "record_url": record_url, "as_shown": as_shown}
TEMPLATES.filters |= {
    "web_url": web_url,
    "short_url": short_url,
    "picture_url": picture_url,
    "with_code": with_code,
    "source_url": lambda name: f"/sources/{quote(name, safe='')}",
    "identifier_label": identifier_label,
    "in_one_line": in_one_line,
    "section_of": lambda dossier: {"place": "places", "artist": "artists"}.get(dossier.sort, "events"),
}
TEMPLATES.tests["identifier"] = lambda iri: bool(identifier_label(iri))
