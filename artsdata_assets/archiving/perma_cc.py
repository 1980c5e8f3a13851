"""Perma.cc, where each request makes a new link and spends one of the account's few."""

import os
import re
from datetime import UTC, datetime
from urllib.parse import quote

from artsdata_assets.archiving.archiver import Answer, Archived, Archiver, Failed, Pending, Retry, ServiceError

CLOCK_SKEW_SECONDS = 600
ACCOUNT_FAULT = re.compile(
    r"reached your (usage )?limit|account needs attention|cannot presently make|read-only|Sponsored Links folder", re.I
)
"""Perma.cc gives these no code: only their words tell them from a fault of the page."""


class PermaCc(Archiver):
    name = "perma_cc"
    label = "Perma.cc"
    default_endpoint = "https://api.perma.cc"
    key_variables = ("ARTSDATA_PERMA_CC_KEY",)
    refuses = r"^https?://([^/]+\.)?perma\.cc/"

    def authorization(self, *keys: str) -> str:
        return f"ApiKey {keys[0]}"

    def submit(self, url: str) -> Answer:
        folder = os.environ.get("ARTSDATA_PERMA_CC_FOLDER")
        request = {"url": url, "folder": folder} if folder else {"url": url}
        status, reply = self.call("POST", f"{self.endpoint}/v1/archives/", json=request)
        if reply.get("guid"):
            return Pending(str(reply["guid"]))
        if status < 400:
            return Retry(self.quote("the reply named no link"), refused=False)
        reasons = (reason for said in reply.values() for reason in (said if isinstance(said, list) else [said]))
        message = self.quote(" ".join(map(str, reasons)))
        return Failed(message, account="folder" in reply or bool(ACCOUNT_FAULT.search(message)))

    def resume(self, url: str, sent: float) -> Answer:
        """Asks again only when the account's own list shows that no link was made."""
        since = datetime.fromtimestamp(sent - CLOCK_SKEW_SECONDS, UTC).isoformat()
        _, reply = self.call("GET", f"{self.endpoint}/v1/archives/", params={"url": url, "min_date": since})
        links = reply.get("objects")
        if not isinstance(links, list):
            raise ServiceError(Retry(self.quote("it could not tell whether the link was made"), refused=False))
        # The filter also matches longer URLs.
        made = [link["guid"] for link in links if link["url"].rstrip("/") == url.rstrip("/")]
        return Pending(made[0]) if made else self.submit(url)

    def poll(self, url: str, ticket: str) -> Answer:
        """Returns how the capture stands. It is never a `Retry`, which would start over with a second link."""
        _, job = self.call("GET", f"{self.endpoint}/v1/capture_jobs/{quote(ticket, safe='')}")
        if job.get("status") == "completed":
            return Archived(f"https://perma.cc/{ticket}")
        if job.get("status") in ("failed", "invalid", "deleted"):
            return Failed(
                self.quote(f"the capture {ticket} ended as {job['status']}. {job.get('message') or ''}".strip())
            )
        return Pending(ticket)
