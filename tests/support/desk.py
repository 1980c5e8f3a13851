"""A desk on loopback, and how a test uses and audits its pages."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

from artsdata_assets.desk.access import Access
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.server import serving
from tests.support.programs import free_port

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


@contextmanager
def open_desk(store, *, sign_in=False):
    """Yields the URL of a desk that runs in this process."""
    port = free_port()
    access = Access(port=port, public_url=f"http://127.0.0.1:{port}" if sign_in else None)
    installation = Installation(store, access)
    with serving(installation):
        installation.ready.wait()
        yield access.url


def assert_usable(page):
    """Fails on a serious finding of axe-core, or if the page is wider than a phone. The page needs `scripts=True`."""
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], page.url
    findings = Axe().run(page).response["violations"]
    serious = [found for found in findings if found["impact"] in ("serious", "critical")]
    assert not [(found["id"], [node["html"] for node in found["nodes"]]) for found in serious], page.url


def press(page, label):
    """Follows a link or a button to the next page."""
    page.get_by_role("button", name=label).or_(page.get_by_role("link", name=label)).first.focus()
    with page.expect_navigation():
        page.keyboard.press("Enter")


def assert_usable_if_french(page):
    """An audit is slow. Both languages have the same markup, and French takes more room."""
    if page.locator("html").get_attribute("lang") == "fr":
        assert_usable(page)
