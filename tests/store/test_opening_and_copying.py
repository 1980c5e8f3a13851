from pathlib import Path

import pytest

from artsdata_assets.errors import ArtsdataError, SettingsError, StoreError
from artsdata_assets.store import Entry, open_store
from artsdata_assets.store.copying import UNFINISHED
from tests.support.command import artsdata
from tests.support.programs import free_port


def test_a_file_that_is_no_store_is_named_and_left_alone():
    Path("notes.txt").write_text("These are not the bytes of a database. " * 9)
    with pytest.raises(StoreError, match=r"notes\.txt"):
        open_store("notes.txt")
    assert Path("notes.txt").read_text().startswith("These")


@pytest.mark.parametrize(
    "uri", ["mongodb://me:hunter2@{host}/?serverSelectionTimeoutMS=50", "mongo://me:hunter2@{host}"]
)
def test_a_mongodb_failure_never_shows_the_password(uri):
    with pytest.raises(ArtsdataError, match="MongoDB") as caught:
        open_store(uri.format(host=f"127.0.0.1:{free_port()}"))
    assert "hunter2" not in str(caught.value)


def fill(store):
    store.put(Entry("version", "a", "1", store.put_blob("a", b"file")))
    store.replace("pages", "a", [{"url": "u", "schema": {"$odd": 2**65}}])
    store.replace("records", "b", [{"url": "v"}])


def contents(store):
    blobs = {(scope, name): store.get_blob(scope, name) for scope, name in store.blob_names()}
    return store.entries("version"), blobs, list(store.read("pages", "a")), list(store.find({}))


@pytest.mark.xdist_group("mongo")
def test_everything_survives_a_trip_through_mongodb(store, mongo_uri):
    fill(store)
    artsdata("store", "copy", mongo_uri)
    artsdata("store", "copy", mongo_uri, "backup.sqlite")
    with open_store("backup.sqlite") as backup:
        assert contents(backup) == contents(store)


def test_a_copy_never_overwrites_a_store_but_resumes_its_own(store):
    fill(store)
    artsdata("store", "copy", "backup.sqlite")
    assert "already holds data" in artsdata("store", "copy", "backup.sqlite", code=2).err
    with open_store("backup.sqlite") as backup:
        UNFINISHED.put(backup, "", True)
    artsdata("store", "copy", "backup.sqlite")


def test_a_mistyped_origin_is_not_taken_for_an_empty_store():
    assert "missing.sqlite" in artsdata("store", "copy", "missing.sqlite", "backup.sqlite", code=2).err
    assert not list(Path().glob("*.sqlite"))


def test_a_uri_without_its_scheme_is_refused_and_becomes_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("ARTSDATA_MONGO_URI", f"steward:hunter2@127.0.0.1:{free_port()}/artsdata")
    with pytest.raises(SettingsError, match="not valid") as refused:
        open_store()
    assert ("hunter2" in str(refused.value), list(tmp_path.iterdir())) == (False, [])
