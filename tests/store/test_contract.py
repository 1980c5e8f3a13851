"""What every back end promises."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from artsdata_assets.errors import SettingsError, StoreError
from artsdata_assets.store import Entry, Table, open_store
from artsdata_assets.store.migrations import FORMAT_VERSION


@pytest.fixture
def store(either_store):
    return either_store


def test_entries_are_listed_in_order_by_kind_and_scope(store):
    entries = [Entry("k", "a", "$1", "x"), Entry("k", "a", "é/2", "y"), Entry("k", "b", "", "z")]
    for entry in [*reversed(entries), Entry("other", "a", "", "w")]:
        store.put(entry)
    assert store.entries("k") == entries
    assert store.entries("k", "a") == entries[:2]
    store.delete("k", "a", "$1")
    assert (store.get("k", "a", "$1"), store.get("k", "a", "é/2")) == (None, "y")


def test_many_entries_are_written_and_read_at_once(store):
    entries = [Entry("k", "a", key, "new") for key in ("$1", "12", 'é/"2"')]
    store.put_many([])
    store.put_many([Entry("k", "a", "12", "old"), Entry("k", "b", "12", "other"), Entry("k", "a", "012", "other")])
    store.put_many(entries)
    assert sorted(store.get_many("k", "a", ["12", "12", "missing", "$1", 'é/"2"'])) == entries
    assert store.get_many("k", "a", []) == []


def test_a_swap_needs_the_expected_value(store):
    first, second = Entry("k", "a", "", "1"), Entry("k", "a", "", "2")
    assert not store.swap(first, expected="0")
    assert store.swap(first, expected=None)
    assert not store.swap(second, expected=None)
    assert store.swap(first, expected="1")
    assert store.swap(second, expected="1")
    assert store.get("k", "a", "") == "2"


def test_updates_from_many_connections_are_never_lost(store):
    counter = Table("counter", int)

    def count(_):
        with open_store() as own:
            for _ in range(10):
                counter.update(own, "a", lambda value: (value or 0) + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(4)))
    assert counter.get(store, "a") == 40


@pytest.mark.parametrize("size", [0, 1_000, 17_000_000])
def test_blobs_of_any_size_belong_to_their_scope(store, size):
    data = random.Random(1).randbytes(size)
    name = store.put_blob("a", data)
    assert store.put_blob("a", data) == store.put_blob("b", data) == name
    store.delete_blobs("b", [name])
    assert store.blob_names() == [("a", name)]
    assert store.get_blob("a", name) == data
    with pytest.raises(StoreError, match="lost data of b"):
        store.get_blob("b", name)


def test_a_snapshot_is_replaced_whole_and_keeps_its_order(store):
    store.replace("pages", "a", [{"n": 9}])
    store.replace("pages", "b", [{"n": 8}])
    store.replace("pages", "a", [{"n": 2}, {"n": 1}])
    assert list(store.read("pages", "a")) == [{"n": 2}, {"n": 1}]
    store.replace("pages", "b", [])
    assert (store.scopes("pages"), store.scopes("records")) == (["a"], [])


def test_a_replacement_that_fails_leaves_the_old_snapshot(store):
    def failing():
        yield {"n": 2}
        raise KeyboardInterrupt

    store.replace("records", "a", [{"n": 1}])
    with pytest.raises(KeyboardInterrupt):
        store.replace("records", "a", failing())
    assert list(store.find({})) == [{"n": 1}]


def test_writers_that_race_leave_one_whole_snapshot(store):
    def write(writer):
        for _ in range(4):
            store.replace("pages", "a", [{"writer": writer}] * 20)
            pages = list(store.read("pages", "a"))
            assert pages == [pages[0]] * 20

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, range(3)))


def nested(depth):
    return {"in": nested(depth - 1)} if depth else "bottom"


@pytest.mark.parametrize(
    "value",
    [
        pytest.param(2**70, id="wide integer"),
        pytest.param({"$ref": "x", "a.b": 1, "nul\0": 2, "": 3}, id="reserved keys"),
        pytest.param(nested(150), id="deep"),
        pytest.param("é" * 9_000_000, id="long text"),
        pytest.param([1] * 1_400_000, id="long list"),
    ],
)
def test_what_bson_cannot_hold_is_kept_and_found(store, value):
    record = {"url": "u", "schema": {"@type": "Event", "odd": value}}
    store.replace("records", "a", [record])
    assert list(store.find({"url": "u"})) == [record]


RECORDS = [
    {"id": 0, "schema": {"@type": "Event", "price": 5, "free": False, "start": "2044-01-02"}},
    {"id": 1, "schema": {"@type": ["Event", "Product"], "offers": [{"price": 0}, {"price": 20.5}, {"url": "u"}]}},
    {"id": 2, "schema": {"@type": "WebPage", "mainEntity": {"@type": "Event"}, "price": "5", "free": 0, "start": None}},
]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({}, [0, 1, 2]),
        ({"schema.@type": "Event"}, [0, 1]),
        ({"schema.@type": ["Event", "Product"]}, [1]),
        ({"schema.@type.1": "Product"}, [1]),
        ({"schema.mainEntity.@type": "Event"}, [2]),
        ({"schema.mainEntity": {"@type": "Event"}}, [2]),
        ({"schema.offers.price": 20.5, "id": 1}, [1]),
        ({"schema.price": 5.0}, [0]),
        ({"schema.free": False}, [0]),
        ({"schema.start": None}, [1, 2]),
        ({"schema.@type": {"$in": ["Product", "WebPage"]}}, [1, 2]),
        ({"schema.start": {"$exists": True}}, [0, 2]),
        ({"schema.offers.url": {"$exists": False}}, [0, 2]),
        ({"schema.start": {"$gte": "2044", "$lt": "2045"}}, [0]),
        ({"schema.price": {"$gt": 1}}, [0]),
        ({"schema.offers.price": {"$gt": 10, "$lte": 0}}, [1]),
    ],
)
def test_filters_mean_the_same_on_both(store, query, ids):
    store.replace("records", "b", RECORDS[2:])
    store.replace("records", "a", RECORDS[:2])
    assert [record["id"] for record in store.find(query)] == ids


@pytest.mark.parametrize("query", [{"url": {"$nonsense": 1}}, {"$nonsense": []}, {"url": {"$in": "u"}}])
def test_a_filter_that_cannot_be_answered_is_refused(store, query):
    with pytest.raises(SettingsError, match=r"\$(nonsense|in)"):
        store.find(query)


def test_a_newer_format_is_refused(store):
    store.put(Entry("store", "", "format", str(FORMAT_VERSION + 1)))
    with pytest.raises(StoreError, match="Upgrade artsdata-assets"):
        open_store()
