"""`kill -9` while today's code first opens, and first builds on, what release 0.1 stored."""

import json
import os
from copy import deepcopy
from pathlib import Path
from unittest import mock

import pytest

from artsdata_assets.action import state
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events
from artsdata_assets.store import connect
from artsdata_assets.store.leases import CLAIMS, Claim, is_held
from soak.installation import Checkpoint, lapse_leases, output, published
from soak.killing import finish
from tests.support import first_release, workflow
from tests.support.first_release import FIXTURES, TITLE, serve
from tests.support.github import StandInGitHub

IDS = {row["name"]: row["id"] for row in json.loads((FIXTURES / "answers.json").read_bytes())["export"]}
NEW_TITLE = "Encore un autre titre"
LASTING_IDS = {"Gala": IDS["Gala"], NEW_TITLE: IDS[TITLE]}
"""Only the id history can tell that the retitled event is the same."""


@pytest.fixture
def old_store(back_end):
    if back_end == "sqlite":
        first_release.install_sqlite()
    else:
        first_release.install_mongo(os.environ["ARTSDATA_MONGO_URI"])


@pytest.fixture
def retitled_site():
    with first_release.servers() as (site, databus):
        first_release.write_sources(site, databus)
        serve(site, NEW_TITLE)
        yield site


def contents():
    """Reads the store without migrating it."""
    with connect() as store:
        entries = {entry for entry in store.entries() if entry.kind not in (CLAIMS.kind, "store")}
        return entries | set(store.blob_names()), {key: store.get("store", "", key) for key in ("format", "migrated")}


def event_ids(data):
    return {event.text("name"): event.id for event in events(read_graph(data))}


def test_kills_while_the_store_is_migrated(old_store, killer):
    with connect() as store:
        CLAIMS.put(store, "venue", Claim("a run of the old code", 2**40))
    words, start, (old, _) = ("find",), Checkpoint(), contents()
    undisturbed = finish(*words)
    new, progress = contents()
    assert old < new
    moments = killer.every_moment(undisturbed, where=lambda effect: effect.target != "output")
    for moment in moments:
        start.restore()
        for next_moment in (moment, killer.chance.choice(moments)._replace(effect=killer.chance.randrange(2))):
            killer.kill(next_moment, *words)
            found, reached = contents()
            assert old <= found <= new, moment
            assert found == new or reached["migrated"] is None, f"marked as migrated too early at {moment}"
        assert (finish(*words).out, *contents()) == (undisturbed.out, new, progress), moment
        with connect() as store:
            assert not is_held(store, "venue"), moment


def test_kills_in_the_first_run_after_the_upgrade(old_store, retitled_site, killer):
    words, start = ("run", "venue"), Checkpoint()
    undisturbed = finish(*words)
    versions, files = published(), output()
    assert (len(versions["venue"]), event_ids(files["venue"])) == (3, LASTING_IDS)
    for moment in killer.moments(undisturbed, 12):
        start.restore()
        killer.kill(moment, *words)
        assert published()["venue"] in (versions["venue"][:2], versions["venue"]), moment
        lapse_leases()
        finish(*words)
        assert (published(), output()) == (versions, files), moment


def test_kills_while_the_action_takes_over_its_first_state_file(retitled_site, killer, tmp_path):
    def run_action(how):
        """Each run has an empty machine, and so only the repository to go by."""
        endings = []

        def in_a_process(code):
            Path(os.environ["GITHUB_OUTPUT"]).touch()
            endings.append(how("action"))

        with mock.patch.object(workflow, "_in_this_process", in_a_process):
            first_release.action_on(retitled_site, github, tmp_path).run()
        return endings[0]

    def committed():
        data, carried = (github.files()[f"output/{name}"] for name in first_release.ACTION_FILES)
        found = state.decode(carried, "")
        return data, [version.digest for version in found.versions][-1:], found.site.memory

    with StandInGitHub() as github:
        for name in first_release.ACTION_FILES:
            github.commit(f"output/{name}", (FIXTURES / name).read_bytes())
        start, old = deepcopy((github.trees, github.branches)), committed()
        undisturbed, new = run_action(finish), committed()
        assert event_ids(new[0]) == LASTING_IDS
        at_github = killer.moments(undisturbed, 10, lambda effect: effect.target.startswith(github.origin))
        for moment in at_github + killer.moments(undisturbed, 6):
            github.trees, github.branches = deepcopy(start)
            run_action(lambda *words, moment=moment: killer.kill(moment, *words))
            # The file is committed first, so that the state never describes one that is not there.
            assert committed() in (old, (new[0], *old[1:]), new), moment
            run_action(finish)
            assert committed() == new, moment
