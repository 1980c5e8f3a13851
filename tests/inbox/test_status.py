"""The inbox and `status` agree, and what a steward takes back leaves the file."""

from artsdata_assets.demo.server import Response
from artsdata_assets.questions.stored import QUESTIONS
from artsdata_assets.scheduling.health import status_of, statuses
from artsdata_assets.sources.catalog import load_catalog
from tests.inbox.test_kinds import only, prose
from tests.support.command import artsdata
from tests.support.inbox import items, shows
from tests.support.samples import serve_season
from tests.support.venue import Venue


def state(store):
    [status] = statuses(store, load_catalog())
    assert status == status_of(store, load_catalog().get("venue"))
    return status.state, status.needs_attention


def test_a_dismissed_reason_needs_no_attention_until_that_is_undone(store, site):
    hall = Venue(store, site, urls_are_entities=False, **serve_season(site, 12))
    site.routes |= {f"/shows/{n}": Response("", 403) for n in range(4)}
    hall.run()
    artsdata("decide", "dismiss", only(store, "attention").id)
    assert state(store)[1] is False
    artsdata("decide", "undo")
    assert state(store) == ("attention", True)


def test_nor_does_a_dismissed_reading(store, site):
    Venue(store, site).crawl(**prose("Low Tide", "High Water"))
    assert state(store) == ("attention", True)
    artsdata("decide", "dismiss", only(store, "reading").id)
    assert state(store) == ("new", False)


def test_undoing_the_only_reading_empties_the_file(store, site):
    hall = Venue(store, site).crawl(**prose("Low Tide", "High Water"))
    assert len(hall.accept(only(store, "reading")).published("name")) == 2
    artsdata("decide", "undo")
    assert (hall.rebuild().outcome.status, hall.published("name")) == ("saved", [])
    only(store, "reading")


def test_a_site_that_keeps_only_what_is_hidden_is_held_and_not_emptied(store, site):
    hall = Venue(store, site).crawl(*shows(7))
    artsdata("decide", "hide", next(node.id for node in hall.graph.values() if node.text("name") == "Show 0"))
    assert (hall.crawl(*shows(1)).outcome.status, len(hall.published("name"))) == ("held", 7)


def test_the_inbox_says_that_a_source_has_not_run_since_the_upgrade(store, site):
    hall = Venue(store, site).crawl(*shows(1))
    QUESTIONS.delete(store, "venue")
    assert "since the upgrade" in items(store, "attention")[0].message.en
    hall.rebuild()
    assert items(store, "attention") == []
