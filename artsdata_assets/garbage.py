"""How often a process of ours looks for cycles of unused objects."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def collect_garbage_rarely() -> None:
    """A run makes millions of objects and few cycles. Python's default looks for cycles every 700 objects.

    It also looks again among the survivors, such as all that was imported, every tenth time and as it exits.
    """
    gc.set_threshold(100_000, 50)
    atexit.register(gc.freeze)


@contextmanager
def importing() -> Iterator[None]:
    """Spares what a block imports from every search for cycles, as it lasts as long as the process does."""
    modules = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        gc.enable()
