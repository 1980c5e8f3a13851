"""Which URLs belong to a source's site."""

from artsdata_assets.fetch.urls import site_name
from artsdata_assets.sources.settings.crawling import CrawlSettings


class Site:
    def __init__(self, start_pages: list[str], settings: CrawlSettings) -> None:
        self._names = {site_name(url) for url in start_pages}
        self._names |= {host.removeprefix("www.") for host in settings.allowed_hosts}

    def holds(self, url: str) -> bool:
        return site_name(url) in self._names

    def holds_with_subdomains(self, url: str) -> bool:
        """Returns True for a URL of the site or of a subdomain, such as the `fr.` that a home page redirects to."""
        return self.holds(url) or site_name(url).endswith(tuple(f".{name}" for name in self._names))

    def adopt(self, url: str) -> None:
        """Adds the host that a start page turns out to be on."""
        self._names.add(site_name(url))
