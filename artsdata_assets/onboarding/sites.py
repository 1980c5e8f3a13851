"""Checks the URL that a steward typed, and saves its source with the crawler's guards on."""

from collections.abc import Mapping
from typing import Any

from artsdata_assets.decisions.log import record
from artsdata_assets.decisions.model import Subject
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.fetch.addresses import looks_private
from artsdata_assets.fetch.private_hosts import VARIABLE, is_allowed
from artsdata_assets.inbox.forms import drafts_from_forms, typed_values
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.home_venue import venue_fields
from artsdata_assets.questions.model import Form
from artsdata_assets.scheduling.requests import ask
from artsdata_assets.sources.adding import Plan, SourceAdder, urls_in
from artsdata_assets.sources.settings.fields import has_credentials
from artsdata_assets.store import Store

MAX_URL_LENGTH = 2048
PRIVATE = Sentence(
    "This address leads to a private network, which the desk does not read. "
    f"An administrator can allow it with {VARIABLE}.",
    "Cette adresse mène à un réseau privé, que le pupitre ne lit pas. "
    f"La personne qui l’administre peut l’autoriser avec {VARIABLE}.",
)
NOT_A_URL = Sentence(
    "This is not a web address, such as venue.example/events.",
    "Ce n’est pas une adresse Web, comme salle.example/spectacles.",
)
HAS_PASSWORD = Sentence(
    "A page’s address is published, so it cannot hold a password.",
    "L’adresse d’une page est publiée : elle ne peut pas contenir de mot de passe.",
)


def plan_site(adder: SourceAdder, typed: str, keys: Mapping[str, Any] | None = None) -> Plan:
    """Returns the source that a URL has or would get. Raises a `Refusal` for a URL that the desk does not take."""
    urls = urls_in(typed) if len(typed) <= MAX_URL_LENGTH and "${" not in typed else None
    if not urls:
        raise Refusal(*NOT_A_URL)
    if any(map(has_credentials, urls)):
        raise Refusal(*HAS_PASSWORD)
    # This only spares the steward a wait: the crawler judges what a name resolves to, at every connection.
    if not adder.find(*urls) and any(looks_private(url) and not is_allowed(url) for url in urls):
        raise Refusal(*PRIVATE)
    return adder.plan(typed, {**(keys or {}), "public-only": True})


def save_site(store: Store, typed: str, venue: Mapping[str, str] | None, author: str) -> Plan:
    """Saves a site's source, and asks for its first crawl. `venue` is for the events that state none.

    A site that has a source keeps it as it is. Nothing is saved if the venue is refused.
    """
    plan = plan_site(SourceAdder(), typed)
    if plan.source is None:
        return plan
    form = Form("home-venue", (Subject(plan.name),), venue_fields())
    drafts = [] if venue is None else drafts_from_forms(store, [form], typed_values(form, venue))
    plan.write()
    for draft in drafts:
        record(store, draft, author=author)
    if plan.source.is_automated:
        ask(store, plan.name, "crawl", author=author)
    return plan
