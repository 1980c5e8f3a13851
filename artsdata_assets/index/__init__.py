"""One index of what the last good versions publish: events, places, organizations and people, across sources.

It is a cache: a SQLite file on the machine that reads it, whichever store holds the versions. `open_index` first takes
in the sources whose version has changed. `entries` reads a version, `regrouping` matches what changed with its
neighbours by the rules of `knowledge.reconcile`, `records` stores it, `summaries` describes each group, and `queries`
reads the result.
"""

from artsdata_assets.index.model import Entity, EventFilter, Performance, Published
from artsdata_assets.index.queries import Index
from artsdata_assets.index.updating import catch_up, open_index, take_in

__all__ = ["Entity", "EventFilter", "Index", "Performance", "Published", "catch_up", "open_index", "take_in"]
