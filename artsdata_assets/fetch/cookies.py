"""A session's cookies: those that it starts with, and those that sites set."""

import re
from collections.abc import Iterable
from email.message import Message
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from io import BytesIO
from pathlib import Path
from urllib.request import Request
from urllib.response import addinfourl

from artsdata_assets.errors import SettingsError

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def cookie_jar(path: Path | None) -> CookieJar:
    """Reads a cookies.txt. `MozillaCookieJar` refuses many real exports, and quotes the secret line when it does."""
    jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
    if path is None:
        return jar
    try:
        lines = path.read_text("utf-8-sig", "replace").splitlines()
    except OSError as error:
        raise SettingsError(f"cookies: {path} cannot be read ({error.strerror}).") from None
    for number, line in enumerate(lines, 1):
        entry = line.strip().removeprefix("#HttpOnly_")
        if entry and not entry.startswith("#"):
            try:
                jar.set_cookie(_cookie(*_fields(entry)))
            except (TypeError, ValueError, OverflowError):
                message = f"cookies: line {number} of {path} is not in the Netscape cookies.txt format."
                raise SettingsError(message) from None
    return jar


def keep_cookies(jar: CookieJar, url: str, set_cookies: Iterable[str]) -> None:
    """Ignores one with a control character, as browsers do. No request could be sent with it."""
    headers = Message()
    for line in set_cookies:
        if not _CONTROL_CHARACTER.search(line):
            headers["Set-Cookie"] = line
    jar.extract_cookies(addinfourl(BytesIO(), headers, url), Request(url))  # type: ignore[arg-type]


def cookie_header(jar: CookieJar, url: str) -> str:
    request = Request(url)
    jar.add_cookie_header(request)
    return request.get_header("Cookie", "")


def _fields(entry: str) -> list[str]:
    """Returns a line's fields. Between tabs, one may be empty or hold a space. Some editors turn tabs into spaces."""
    fields = [field.strip() for field in entry.split("\t")]
    return fields if len(fields) in (6, 7) else entry.split(maxsplit=6)


def _cookie(domain: str, subdomains: str, path: str, secure: str, expires: str, name: str, value: str = "") -> Cookie:
    shared = subdomains.upper() == "TRUE"
    return Cookie(
        version=0,
        name=name,
        value=value,
        port=None,
        port_specified=False,
        domain=("." if shared else "") + domain.lower().lstrip("."),
        domain_specified=shared,
        domain_initial_dot=shared,
        path=path,
        path_specified=True,
        secure=secure.upper() == "TRUE",
        expires=max(int(float(expires or 0)), 0) or None,
        discard=False,
        comment=None,
        comment_url=None,
        rest={},
    )
