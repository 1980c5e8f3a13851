"""Keeping a source's secrets out of messages, even when a server repeats them."""

import html
import os
import re
from urllib.parse import unquote

from artsdata_assets.model.display_text import short
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import VARIABLE, Expandable, Secret

MAX_QUOTE_LENGTH = 300
SHORTEST_PART = 6
# A server may name only what matters to it in a URL: a publisher's handle, or a callback's token.
URL_PART = re.compile(r"(?<=[/=:])[^/=:?&#@]+")
JSON_ESCAPE = re.compile(r'\\(?:u([0-9A-Fa-f]{4})|([/"\\]))')


def redact(text: str, source: Source) -> str:
    return _masked(text, _secrets(source))


def holds_secret(text: str, source: Source) -> bool:
    return redact(_unescaped(text), source) != _unescaped(text)


def quoted(text: str, source: Source) -> str:
    """Returns a server's words as one short, printable line. Secrets are masked first, so that none is cut in half."""
    secrets = _secrets(source)
    urls = [secret for secret in secrets if "://" in secret]
    parts = {part for url in urls for part in URL_PART.findall(url) if len(part) >= SHORTEST_PART}
    line = "".join(filter(str.isprintable, " ".join(_masked(_unescaped(text), secrets | parts).split())))
    return short(line, MAX_QUOTE_LENGTH)


def _masked(text: str, secrets: set[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = re.sub(re.escape(secret), "***", text, flags=re.IGNORECASE)
    return text


def _secrets(source: Source) -> set[str]:
    """Returns the value of each secret setting, and of each variable that any setting reads."""
    settings = [setting for _, setting in source if isinstance(setting, Expandable)]
    variables = [os.environ.get(name, "") for setting in settings for name in VARIABLE.findall(setting)]
    # A short one, such as a run number in `comment`, would be found in every date.
    values = [value for value in variables if len(value) >= SHORTEST_PART]
    values += [secret.reveal() for secret in settings if isinstance(secret, Secret) and not secret.unset_variables()]
    return {form.strip() for value in values for form in (value, _unescaped(value))} - {""}


def _unescaped(text: str) -> str:
    return unquote(html.unescape(JSON_ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text)))
