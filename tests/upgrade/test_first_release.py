"""What the first release stored opens whole. A failure here means that a durable type changed without a migration."""

import gc
import importlib
import itertools
import json
import os
import pkgutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

import artsdata_assets
from artsdata_assets.api.keys import authenticate
from artsdata_assets.api.webhooks import DELIVERIES
from artsdata_assets.archiving.model import JOBS
from artsdata_assets.demo.server import Response
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.knowledge.versioned_map import VersionedMap
from artsdata_assets.model.graph import events
from artsdata_assets.pipeline.durable_state import ID_HISTORY, UPCOMING_PAGES
from artsdata_assets.publish import History
from artsdata_assets.scheduling.due import outstanding
from artsdata_assets.scheduling.settings_copy import copied_source
from artsdata_assets.scheduling.sources import source_states
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.store import Table, connect, open_store
from artsdata_assets.store.leases import hold
from artsdata_assets.store.migrations import migrate
from tests.support import first_release, knowledge
from tests.support.command import artsdata
from tests.support.first_release import FIXTURES, QUESTIONS, TITLE, rows_of, serve
from tests.support.github import StandInGitHub
from tests.support.stages import run_stages

ANSWERS = json.loads((FIXTURES / "answers.json").read_text("utf-8"))
IDS = {row["name"]: row["id"] for row in ANSWERS["export"]}
CACHES = {"canonical_jsonld", "trimmed_graph", "validation_report", "artifact_file", "databus_version"}


@pytest.fixture(params=["sqlite", pytest.param("mongo", marks=pytest.mark.xdist_group("mongo"))])
def install(request, monkeypatch):
    """Makes the old store the installation's, and returns a function that does so again."""
    if request.param == "mongo":
        monkeypatch.setenv("ARTSDATA_MONGO_URI", request.getfixturevalue("mongo_uri"))

    def install():
        uri = os.environ.get("ARTSDATA_MONGO_URI")
        first_release.install_mongo(uri) if uri else first_release.install_sqlite()

    install()
    return install


@pytest.fixture
def site():
    with first_release.servers() as (site, databus):
        first_release.write_sources(site, databus)
        yield site
        assert not databus.requests


def ids_in(data):
    return {event.text("name"): event.id for event in events(read_graph(data))}


def published_ids():
    return ids_in(Path("output/venue.jsonld").read_bytes())


def like(found, expected):
    """`found` without the fields that were added since."""
    if isinstance(expected, dict):
        return {key: like(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return [like(*pair) for pair in zip(found, expected, strict=True)]
    return found


def test_commands_answer_as_they_did_before_any_run(install, site):
    for name, words in QUESTIONS.items():
        printed = artsdata(*words).out
        assert like(rows_of(printed), ANSWERS[name]) == ANSWERS[name]
    upcoming = {line["source"]: line["upcoming"] for line in artsdata("status", "--json").lines}
    assert upcoming == {"down": None, "people": 0, "venue": 2}
    artsdata("rollback", "venue")
    assert published_ids()[first_release.FIRST_TITLE] == IDS[TITLE]
    assert not site.requests


def test_every_durable_entry_is_decoded(install, site):
    for module in pkgutil.walk_packages(artsdata_assets.__path__, "artsdata_assets."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    gc.unfreeze()  # `preloaded` freezes what was imported, which hides it from `get_objects`.
    declared = [found for found in gc.get_objects() if issubclass(type(found), Table | VersionedMap)]
    with open_store() as store:
        decoded = {
            (table.kind, *place) for table in declared if isinstance(table, Table) for place in table.everywhere(store)
        }
        assert {entry[:3] for entry in store.entries() if entry.kind not in {*CACHES, "knowledge_step"}} == decoded
        maps = [found for found in declared if isinstance(found, VersionedMap) and found.read(store)]
        assert len(maps) == len(store.entries("knowledge_journal"))
        assert authenticate(store, ANSWERS["key"]).name == "newsroom"
        assert [job.order.url for job in JOBS.in_scope(store, "venue").values()] == [site.url("/shows/gala")]
        assert len(DELIVERIES.in_scope(store, "a-key")) == 1
        assert copied_source(store, "down") == load_catalog().get("down")
        assert UPCOMING_PAGES.get(store, "venue") == [site.url("/shows/gala"), site.url("/shows/marees")]
        assert ID_HISTORY.get(store, "venue").overridden


def test_an_upgrade_rebuilds_with_no_request_and_no_new_version_and_keeps_every_id(install, site):
    catalog = load_catalog()

    def due():
        members = [member for member in source_states(store, catalog) if member.source.artifact != "down"]
        return {work.artifact: work.stage for work in outstanding(store, members, datetime.now(UTC))}

    with open_store() as store:
        outcomes = [run_stages(store, catalog.get(name), stage) for name, stage in due().items()]
        assert ([outcome.status for outcome in outcomes], site.requests, due()) == (["unchanged"] * 2, [], {})
        assert published_ids() == IDS
        knowledge.build(store)
        assert sorted(tuple(row.values()) for row in ANSWERS["query"]) == knowledge.rows(first_release.ENTITIES)

        serve(site, "Encore un autre titre")
        assert run_stages(store, catalog.get("venue")).status == "saved"
        assert published_ids()["Encore un autre titre"] == IDS[TITLE]
        history = History(store, "venue")
        assert [len(events(history.graph(version))) for version in history.versions()] == [2, 2, 2]


def test_a_crawl_straight_after_the_upgrade_keeps_a_failing_page(install, site):
    site.routes["/shows/marees"] = Response("Forbidden", 403)
    venue = load_catalog().get("venue").model_copy(update={"keep_days": 36_500})
    with open_store() as store:
        outcome = run_stages(store, venue)
    assert (outcome.status, outcome.pages.kept, published_ids()) == ("unchanged", 1, IDS)


def test_only_the_history_keeps_the_retitled_events_id(store, site):
    run_stages(store, load_catalog().get("venue"))
    assert published_ids()[TITLE] != IDS[TITLE]


def test_a_copy_has_the_id_history(install, site):
    artsdata("store", "copy", "backup.sqlite")
    with open_store("backup.sqlite") as backup:
        run_stages(backup, load_catalog().get("venue"))
    assert published_ids() == IDS


class Killed(BaseException):
    pass


def migrate_with(interruption, before_write):
    """Returns False if the migration makes fewer writes than that."""
    writes = itertools.count()

    def interruptible(write):
        def wrapper(*arguments, **options):
            if next(writes) == before_write:
                interruption()
            return write(*arguments, **options)

        return wrapper

    with connect() as store:
        for name in ("put", "swap", "delete", "replace", "_write_blob", "delete_blobs"):
            setattr(store, name, interruptible(getattr(store, name)))
        try:
            migrate(store)
        except Killed:
            return True
    return next(writes) > before_write


def contents():
    with open_store() as store:
        return [entry for entry in store.entries() if entry.kind != "lease"], store.blob_names()


def test_a_migration_that_is_killed_at_any_write_loses_nothing(install):
    def kill():
        raise Killed

    whole = contents()
    for write in itertools.count():
        install()
        if not migrate_with(kill, write):
            break
        assert contents() == whole
    assert write >= 4


def test_a_migration_that_another_process_overtakes_at_any_write_undoes_nothing(install):
    newer = Memory(shared_ids=["https://venue.example/#event"])

    def overtake():
        with open_store() as store:
            ID_HISTORY.put(store, "venue", newer)

    for write in itertools.count():
        install()
        if not migrate_with(overtake, write):
            break
        with open_store() as store:
            assert ID_HISTORY.get(store, "venue") == newer
    assert write >= 4


def test_the_migration_stops_a_run_of_the_old_code_and_no_later_one(install):
    with connect() as old, hold(old, "venue") as lease, open_store() as store:
        with pytest.raises(ArtsdataError, match="another took over"):
            lease.confirm()
        with hold(store, "venue") as later, open_store():
            later.confirm()


def test_the_actions_first_state_file_keeps_ids_versions_and_pages(site, tmp_path):
    with StandInGitHub() as github:
        for name in first_release.ACTION_FILES:
            github.commit(f"output/{name}", (FIXTURES / name).read_bytes())
        action = first_release.action_on(site, github, tmp_path)
        site.routes["/shows/gala"] = Response("Forbidden", 403)
        assert action.run().status == "unchanged"
        serve(site, "Encore un autre titre")
        action.run()
        assert ids_in(github.files()["output/venue.jsonld"]) == {
            "Gala": IDS["Gala"],
            "Encore un autre titre": IDS[TITLE],
        }
