from tests.support.archives import clock, perma, wayback  # noqa: F401
