"""A tick parses no source that has not changed, and yet misses no change."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from artsdata_assets.deciding import proposals
from artsdata_assets.decisions import log
from artsdata_assets.demo.server import Response
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.knowledge.stored_config import settings_in_force
from artsdata_assets.model.graph import events
from artsdata_assets.pipeline.results import ARCHIVE_NEWS
from artsdata_assets.scheduling import settings_copy
from artsdata_assets.scheduling.due import outstanding, scheduled_crawls
from artsdata_assets.scheduling.health import statuses
from artsdata_assets.scheduling.settings_copy import copied_source, copy_settings
from artsdata_assets.scheduling.sources import source_states
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.summaries import Summary, list_sources
from tests.support.command import write_source
from tests.support.samples import serve_season
from tests.support.stages import run_stages

pytestmark = pytest.mark.usefixtures("settled_files")


def tick(store, **later):
    """Returns the stages that are due, and whether any source was parsed."""
    listed, now = list_sources(), datetime.now(UTC) + timedelta(**later)
    catalog = Catalog(listed)
    copy_settings(store, catalog)
    statuses(store, catalog)
    states = source_states(store, catalog)
    scheduled_crawls(states, now)
    return [work.stage.name for work in outstanding(store, states, now)], bool(listed.parsed)


def run(store):
    run_stages(store, load_catalog().get("venue"))


@pytest.fixture
def keys(store, site):
    """Those of a source that has run, and has nothing to do."""
    keys = serve_season(site, 2) | {"max_events": 1}
    write_source(**keys)
    run(store)
    assert (tick(store), tick(store)) == (([], True), ([], False))
    return keys


def first_event():
    return events(read_graph(Path("output/venue.jsonld").read_bytes()))[0].id


CHANGES = {
    "its file": lambda store, keys: write_source(**keys, timezone="America/Regina"),
    "the defaults": lambda store, keys: Path("sources/_defaults.yml").write_text("keep-past-days: 3"),
    "a decision": lambda store, keys: log.record(store, proposals.hide(store, [first_event()]), author="steward"),
    "archived copies": lambda store, keys: ARCHIVE_NEWS.put(store, "venue", datetime.now(UTC)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_due_until_a_run_follows_it(store, keys, change):
    CHANGES[change](store, keys)
    due, _ = tick(store)
    assert due == ["canonical_jsonld" if change == "archived copies" else "trimmed_graph"]
    assert tick(store) == (due, False)
    run(store)
    assert tick(store)[0] == []


def test_a_new_day_is_seen(store, keys, monkeypatch):
    tomorrow = datetime.now(UTC).date() + timedelta(days=2)
    for kind in (Source, Summary):
        monkeypatch.setattr(kind, "today", lambda *_: tomorrow)
    assert tick(store)[0] == ["trimmed_graph"]


def test_new_code_is_seen(store, keys, monkeypatch):
    for module in ("sources.summaries", "store.table", "steps"):
        monkeypatch.setattr(f"artsdata_assets.{module}.code_version", lambda: "next")
    assert tick(store)[0] == ["canonical_jsonld"]


def test_the_time_to_try_again_is_seen(store, site, keys):
    site.routes["/shows/"] = Response("", 404)
    run(store)
    assert [tick(store, minutes=minutes)[0] for minutes in (0, 31)] == [[], ["raw_pages"]]


def test_a_copy_that_was_cut_short_is_finished(store, keys, monkeypatch):
    Path("gate.shex").write_text("<http://a.example/S> {}")
    write_source(**keys, shex="gate.shex", max_pages=7)
    with monkeypatch.context() as patch:
        patch.setattr(settings_copy.SOURCE_COPIES, "put", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tick(store)
    tick(store)
    assert (copied_source(store, "venue").max_pages, list(settings_in_force(store).gates)) == (7, ["venue"])
    write_source(**keys)
    tick(store)
    assert settings_in_force(store).gates == {}
