"""A site that keeps changing, and what must be true of its published data whatever has happened."""

import json
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import httpx

from artsdata_assets.demo.databus import StandInDatabus
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events
from artsdata_assets.publish.history import History
from artsdata_assets.store import open_store
from tests.support.command import run, start
from tests.support.samples import event, html, serve_season

EVENTS = 40
LATENCY_SECONDS = 0.05


class WatchedDatabus(StandInDatabus):
    """Takes a version twice without complaint, so that only the sender can prevent it, and is slow to answer."""

    def __init__(self, folder):
        super().__init__(folder, duplicates="overwrite")
        self.busy = threading.Lock()
        self.accepted = []

    def register(self, request):
        with self.busy:
            time.sleep(LATENCY_SECONDS)
            reply = super().register(request)
            if reply.status == 201:
                self.accepted.append(self.versions[-1])
        time.sleep(LATENCY_SECONDS)
        return reply


def edition_of(data):
    """Fails unless the file holds every event, all from the same state of the site."""
    found = events(read_graph(data))
    [description] = {node.text("description") for node in found}
    assert len(found) == EVENTS
    return int(description.removeprefix("Edition "))


@dataclass
class Venue:
    name: str
    site: object
    databus: WatchedDatabus
    github: object = None
    """Hosts its versions. Without it, a folder does."""
    edition: int = 0

    def open(self):
        """Serves the first edition, and returns the source's keys."""
        keys = serve_season(self.site, EVENTS) | self.databus.keys()
        self.change()
        if self.github:
            return {key: value for key, value in keys.items() if not key.startswith("publish-")} | self.github.keys()
        return keys

    def change(self):
        self.edition += 1
        for number in range(EVENTS):
            markup = event(f"{self.name} {number}", description=f"Edition {self.edition}")
            self.site.routes[f"/shows/{number}"] = html(markup)

    def start_run(self, **options):
        return start("run", self.name, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def registered_editions(self):
        with self.databus.busy:
            versions = [version for version in self.databus.accepted if version["artifact"] == self.name]
        with httpx.Client(trust_env=False) as client:
            for version in versions:
                assert client.get(version["downloadUrl"]).content == version["bytes"]
        editions = [edition_of(version["bytes"]) for version in versions]
        assert editions == sorted(set(editions)), "registered twice, or out of order"
        return editions

    def check_whole(self):
        """Returns the editions of the output file, of the last good version, and on the Databus."""
        with open_store() as store:
            history = History(store, self.name)
            saved = [edition_of(history.file(version)) for version in history.versions()]
        written, registered = edition_of(Path(f"output/{self.name}.jsonld").read_bytes()), self.registered_editions()
        assert {written, *registered} <= set(saved)
        return written, saved[-1], registered[-1]

    def check_next_run_finishes(self):
        run(name=self.name)
        assert self.check_whole() == (self.edition,) * 3


def outcome_of(process):
    """The `--json` line of a run that may fail, but never with a traceback."""
    out, err = process.communicate(timeout=300)
    assert "Traceback" not in err
    assert process.returncode in (0, 1), err
    return json.loads(out)
