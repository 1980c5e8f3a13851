"""The rules of a robots.txt, as RFC 9309 reads them."""

import re

from artsdata_assets.fetch.policy import PRODUCT_TOKEN

MAX_ROBOTS_BYTES = 2**20
AGENT_LINE = re.compile(r"^[ \t]*user[- ]?agent[ \t]*:[ \t]*(\*(?![^\s#])|[\w-]*).*", re.IGNORECASE | re.MULTILINE)


class Robots:
    """We answer to our own product token, and to the one that starts a custom User-Agent."""

    def __init__(self, body: bytes, user_agent: str) -> None:
        from protego import Protego

        tokens = {PRODUCT_TOKEN, re.split(r"[^\w-]", user_agent.lower())[0] or PRODUCT_TOKEN}

        def name_group(line: re.Match[str]) -> str:
            # Protego would take "artsdata" for our token, and would not take "artsdata-crawler/1.0".
            return f"User-agent: {PRODUCT_TOKEN if line[1].lower() in tokens else '*' if line[1] == '*' else 'other'}"

        lines = body.decode("utf-8-sig", "replace").splitlines()
        if len(body) >= MAX_ROBOTS_BYTES:
            lines.pop()  # Half a rule would match more than the whole one.
        self._rules = Protego.parse(AGENT_LINE.sub(name_group, "\n".join(lines)))
        self.sitemaps: list[str] = list(self._rules.sitemaps)
        self.delay: float = self._rules.crawl_delay(PRODUCT_TOKEN) or 0

    def allows(self, url: str) -> bool:
        return bool(self._rules.can_fetch(url, PRODUCT_TOKEN))
