"""`kill -9` in each stage of `artsdata run`."""

import shutil
from pathlib import Path

from artsdata_assets.pipeline.stages import STAGES
from artsdata_assets.store import open_store
from artsdata_assets.store.leases import held_names
from soak.installation import lapse_leases
from soak.killing import Moment, finish
from soak.venue import Venue
from tests.support.command import write_source

KILLS_IN_A_STAGE = 3
"""For each of the two hosts."""


def published_venue(*arguments):
    venue = Venue(*arguments)
    write_source(venue.name, **venue.open())
    venue.check_next_run_finishes()
    return venue


def run_of_a_change(venue):
    venue.change()
    return finish("run", venue.name)


def test_kills_in_every_stage(back_end, site, elsewhere, databus, github, killer):
    for venue in (
        published_venue("in-a-folder", site, databus),
        published_venue("on-github", elsewhere, databus, github),
    ):
        undisturbed = run_of_a_change(venue)
        for stage in STAGES:
            for moment in killer.moments(undisturbed, KILLS_IN_A_STAGE, lambda e, s=stage: e.stage == s.name):
                venue.change()
                killer.kill(moment, "run", venue.name)
                assert min(venue.check_whole()) >= venue.edition - 1, moment
                lapse_leases()
                if killer.chance.random() < 0.3:
                    venue.change()
                venue.check_next_run_finishes()


def test_the_next_run_waits_for_a_dead_runs_lease_to_lapse(site, databus, killer):
    venue = published_venue("venue", site, databus)
    [moment] = killer.moments(run_of_a_change(venue), 1, lambda effect: effect.stage == STAGES[0].name)
    venue.change()
    killer.kill(moment, "run", venue.name)
    with open_store() as store:
        assert held_names(store) == {"venue"}
    venue.check_next_run_finishes()


def test_kills_while_dagster_creates_its_history(site, databus, killer):
    venue, history = published_venue("venue", site, databus), Path(".artsdata/dagster")
    shutil.rmtree(history)
    effects = run_of_a_change(venue).effects
    # It is created between the taking of the lease and the first stage.
    before_the_crawl = [effect for effect in effects if not effect.stage]
    seconds = effects[len(before_the_crawl)].time - effects[0].time
    for part in range(8):
        shutil.rmtree(history)
        venue.change()
        killer.kill(Moment(0, seconds * (part + killer.chance.random()) / 8), "run", venue.name)
        lapse_leases()
        venue.check_next_run_finishes()
