"""What every request passes before a page sees it, and the headers of every reply."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from artsdata_assets.desk.accounts import signed_in
from artsdata_assets.desk.visit import SESSION_COOKIE, Visit

MAX_UPLOAD_MEGABYTES = 50
MAX_FORM_BYTES = 2_000_000
SECONDS_TO_GET_READY = 4
OPEN_TO_ALL = ("/sign-in", "/language/", "/static/")
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
HEADERS = {
    # Pictures are the events' own. Nothing else comes from outside, and nothing inline runs.
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "img-src 'self' http: https:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    refusal = await run_in_threadpool(_refusal, Visit(request))
    return with_headers(refusal or await answer(request))


def with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refusal(visit: Visit) -> Response | None:
    request, access = visit.request, visit.installation.access
    # A proxy that nobody declared would open a desk with no sign-in to all who reach the proxy.
    is_exposed = not access.needs_sign_in and any(name in request.headers for name in PROXY_HEADERS)
    if is_exposed or not access.answers_to(request.headers.get("host", "")):
        return visit.problem(421, "host")
    is_change = request.method not in ("GET", "HEAD")
    if is_change and _is_cross_site(request, access.public_url):
        return visit.problem(403, "cross-site")
    if access.needs_sign_in:
        request.state.person = signed_in(visit.store, request.cookies.get(SESSION_COOKIE, ""))
        if not visit.person and not request.scope["path"].startswith(OPEN_TO_ALL):
            return visit.redirect("/sign-in", back=visit.here())
    if is_change and _is_too_large(request):
        return visit.problem(413, "too-large")
    is_page = not (is_change or request.scope["path"].startswith(OPEN_TO_ALL))
    if is_page and not visit.installation.ready.wait(SECONDS_TO_GET_READY):
        page = visit.problem(503, "starting")
        page.headers["Refresh"] = "1"
        return page
    return None


def _is_cross_site(request: Request, public_url: str | None) -> bool:
    """Returns whether another site, or another port of this machine, sent the form. No page omits both headers."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers send that header only over https and to loopback.
    return request.headers.get("origin") not in (None, public_url, f"http://{request.headers['host']}")


def _is_too_large(request: Request) -> bool:
    """Returns whether the stated length is over the limit. The server reads no more than is stated."""
    may_upload = not request.scope["path"].startswith(OPEN_TO_ALL)
    is_upload = may_upload and request.headers.get("content-type", "").startswith("multipart/")
    limit = MAX_UPLOAD_MEGABYTES * 1_000_000 if is_upload else MAX_FORM_BYTES
    return "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > limit
