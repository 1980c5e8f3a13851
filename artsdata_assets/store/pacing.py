"""A host's pace, shared by every run that uses the store."""

import time

from artsdata_assets.store.base import Store
from artsdata_assets.store.table import Table

NEXT_TURNS = Table("pace", float)


def reserve_turn(store: Store, host: str, delay: float) -> float:
    """Books the next request to `host`, and returns the seconds to wait before sending it."""
    now = time.time()
    following = NEXT_TURNS.update(store, host, lambda turn: max(turn or now, now) + delay)
    return max((following or now) - delay - now, 0.0)
