"""The installation in the working folder: putting it back as it was, and reading what it holds."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp

from pymongo import MongoClient

from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.publish import History, last_good_versions
from artsdata_assets.scheduling.due import outstanding
from artsdata_assets.scheduling.sources import source_states
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.store import connect, open_store
from artsdata_assets.store.leases import CLAIMS, Claim, held_names
from tests.support.stages import run_stages

FOLDERS = (".artsdata", "output")


class Checkpoint:
    """The store, Dagster's history and the output, so that each kill and the undisturbed run have one start."""

    def __init__(self):
        self.copy, self.uri = Path(mkdtemp(prefix="checkpoint-", dir=".")), os.environ.get("ARTSDATA_MONGO_URI")
        _copy_folders(Path(), self.copy)
        self.collections = _collections(self.uri) if self.uri else {}

    def restore(self):
        _copy_folders(self.copy, Path())
        if not self.uri:
            return
        with MongoClient(self.uri) as client:
            database = client.get_default_database()
            for name, documents in _collections(self.uri).items():
                wanted = self.collections.get(name, {})
                if changed := [key for key in documents if documents[key] != wanted.get(key)]:
                    database[name].delete_many({"_id": {"$in": changed}})
                if missing := [document for key, document in wanted.items() if documents.get(key) != document]:
                    database[name].insert_many(missing)


def _copy_folders(origin, destination):
    for name in FOLDERS:
        shutil.rmtree(destination / name, ignore_errors=True)
        if (origin / name).exists():
            shutil.copytree(origin / name, destination / name)


def _collections(uri):
    with MongoClient(uri) as client:
        database = client.get_default_database()
        return {name: {row["_id"]: row for row in database[name].find()} for name in database.list_collection_names()}


def lapse_leases():
    """Spares the 30 seconds that a dead process's leases last."""
    with connect() as store:
        for name in held_names(store):
            CLAIMS.put(store, name, Claim("dead", 0))


def published():
    """Returns each source's files, oldest first. Fails unless its output file is one of them."""
    with open_store() as store:
        histories = [History(store, name) for name in last_good_versions(store)]
        files = {history.artifact: list(map(history.file, history.versions())) for history in histories}
    for path in Path("output").glob("*.jsonld"):
        assert path.read_bytes() in files[path.stem], f"{path} is no saved version"
    return files


def output():
    return {path.stem: path.read_bytes() for path in Path("output").glob("*.jsonld")}


def ids_in(data):
    return set(read_graph(data))


def let_the_daemon_finish():
    """Does the work that the sensor would ask for, once each wait before a retry is over."""
    with open_store() as store:
        for _ in range(4):
            later = datetime.now(UTC) + timedelta(minutes=10)
            if not (work := list(outstanding(store, source_states(store, load_catalog()), later))):
                return
            for piece in work:
                outcome = run_stages(store, load_catalog().get(piece.artifact), piece.stage)
                assert outcome.exit_code == 0, outcome.message
    raise AssertionError(f"no end to the work: {work}")
