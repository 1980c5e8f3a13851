"""The requests made for one link."""

import ada_url

from artsdata_assets.compare.urls import is_in_domains
from artsdata_assets.fetch import Fetcher, Policy, Reply
from artsdata_assets.fetch.cookies import cookie_jar
from artsdata_assets.fetch.pace import TimeBudget
from artsdata_assets.fetch.request import Request


class Session(Fetcher):
    """A fetcher that notes which hosts answered, to tell whether what it read is public."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self._answered: set[str] = set()

    async def send(self, request: Request, budget: TimeBudget | None = None) -> Reply:
        reply = await super().send(request, budget)
        self._answered.update([*reply.redirects, reply.url])
        return reply

    def was_privileged(self) -> bool:
        """Returns True if a reply came from a host that may be private, or from one that we hold cookies for."""
        domains = {cookie.domain.lstrip(".") for cookie in cookie_jar(self.policy.cookies)}
        domains |= {ada_url.URL(url).hostname for url in self.policy.trusted}
        return any(is_in_domains(ada_url.URL(url).hostname, domains) for url in self._answered)
