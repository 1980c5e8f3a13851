import threading
import time

import pytest

from artsdata_assets.errors import ArtsdataError
from artsdata_assets.store.leases import CLAIMS, Claim, held_names, hold
from artsdata_assets.store.pacing import reserve_turn
from tests.support.programs import wait_until


def test_a_second_holder_waits_for_the_first(either_store):
    order, waiting = [], threading.Event()

    def second():
        with hold(either_store, "venue", on_wait=waiting.set):
            order.append("second")

    with hold(either_store, "venue"):
        thread = threading.Thread(target=second)
        thread.start()
        assert waiting.wait(60)
        assert held_names(either_store) == {"venue"}
        order.append("first")
    thread.join()
    assert (order, held_names(either_store)) == (["first", "second"], set())


def test_a_dead_holders_lease_lapses(store):
    expires = time.time() + 0.3
    CLAIMS.put(store, "venue", Claim("dead", expires))
    with hold(store, "venue"):
        assert time.time() >= expires


def test_a_living_holder_extends_its_lease(store):
    with hold(store, "venue", seconds=0.3):
        first = CLAIMS.get(store, "venue")
        assert wait_until(lambda: CLAIMS.get(store, "venue").expires > first.expires)


def test_a_holder_that_was_replaced_finds_out_and_leaves_the_new_lease_alone(store):
    rival = Claim("rival", time.time() + 60)
    with hold(store, "venue") as lease:
        CLAIMS.put(store, "venue", rival)
        with pytest.raises(ArtsdataError, match="another took over"):
            lease.confirm()
    assert CLAIMS.get(store, "venue") == rival


def test_turns_on_a_host_queue_up(store):
    waits = [reserve_turn(store, host, 1000) for host in ("a", "a", "b", "a")]
    assert waits == pytest.approx([0, 1000, 0, 2000], abs=100)
