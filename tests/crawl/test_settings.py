import pytest

from artsdata_assets.errors import SettingsError
from artsdata_assets.fetch.signing import new_key
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.parsing import parse_source
from tests.support.crawls import run_crawl
from tests.support.samples import serve_season, source


@pytest.mark.parametrize(
    ("written", "first"), [("true", 1), (True, 1), ("False", None), (False, None), ("0", 0), (3, 3)]
)
def test_is_paginated(written, first):
    assert Source.model_validate(source(is_paginated=written).model_dump(mode="json")).is_paginated == first


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("is-paginated", "ture"),
        ("entity-identifier", "a[href"),
        ("entity-identifier", "//a[@href"),
        ("next-page", ">>"),
        ("delay", "nan"),
        ("concurrency", "0"),
        ("custom-user-agent", "Bot\r\nX: y"),
        ("signature-agent", "http://agent.example"),
        ("page-url", "https://me:hunter2@venue.example/"),
        ("cookies", "session=hunter2"),
        ("cloudflare-private-key", "hunter2"),
    ],
)
def test_a_mistake_names_its_key_and_no_secret(key, value):
    with pytest.raises(SettingsError, match=key) as caught:
        parse_source({"artifact": "venue", "page-url": "https://venue.example/", key: value}, origin="venue.yml")
    assert "hunter2" not in str(caught.value)


def test_only_the_path_of_the_cookies_is_kept(site, tmp_path):
    (tmp_path / "jar.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\thunter2")
    keys = serve_season(site, 1) | {"cookies": "jar.txt", "custom_user_agent": "SceneBot/1"}
    assert "hunter2" not in source(**keys).model_dump_json() + str(run_crawl(keys))
    assert {(r.headers["Cookie"], r.headers["User-Agent"]) for r in site.requests} == {("member=hunter2", "SceneBot/1")}


def test_the_signature_agent_is_sent_only_with_a_signature(site):
    keys = serve_season(site, 1)
    run_crawl(keys)
    run_crawl(keys | {"cloudflare_private_key": new_key()})
    assert [r.headers["Signature-Agent"] for r in site.requests] == [None] * 3 + ['"https://kg.artsdata.ca"'] * 3


def test_an_unknown_xpath_function_is_a_settings_error(site):
    with pytest.raises(SettingsError, match="nope"):
        run_crawl(serve_season(site, 1) | {"entity_identifier": "//a[nope()]"})
