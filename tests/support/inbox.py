"""Events to ask about, and the inbox's items."""

from artsdata_assets.inbox.listing import list_items
from tests.support.samples import event


def shows(count, first=0, **more):
    return [event(f"Show {n}", f"2044-05-{10 + n}T19:30:00-04:00", **more) for n in range(first, first + count)]


def items(store, kind=None, **options):
    """Those of one kind or, by default, all that are not minor."""
    return [item for item in list_items(store, **options) if (item.kind == kind if kind else item.harm != "minor")]
