import pytest

from artsdata_assets.fetch import Policy
from artsdata_assets.link_previews.cache import Links
from tests.support.internet import internet  # noqa: F401


@pytest.fixture
def links(store, site):
    return Links(store, Policy(trusted=[site.origin], attempts=1), "test")
