from pathlib import Path

import pytest

from artsdata_assets.errors import SettingsError
from artsdata_assets.publish.databus import databus_url
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.publishing import PublishSettings
from tests.support.publishing import venue


@pytest.mark.parametrize(
    ("mode", "keys", "missing"),
    [
        ("fetch", {}, []),
        ("fetch-test", {"repository": "team/data"}, []),
        ("fetch", {"repository": "team/data"}, ["token"]),
        ("fetch", {"publish_url": "https://files.example/"}, ["publish-folder"]),
        ("push", {}, ["downloadUrl", "publisher", "group"]),
        ("push", {"repository": "team/data"}, ["downloadUrl", "publisher"]),
        ("fetch-push", {"publish_folder": "public"}, ["publisher", "group", "publish-url"]),
        ("fetch-push", {}, ["publisher", "group", "repository and token (or publish-folder and publish-url)"]),
    ],
)
def test_every_absent_key_is_listed(mode, keys, missing):
    assert PublishSettings(**keys).missing_to_publish(mode) == missing


@pytest.mark.parametrize(
    "written", ["team/my.data", "https://github.com/team/my.data/", "git@github.com:team/my.data.git"]
)
def test_the_group_defaults_to_the_repositorys_name(written):
    source = venue(repository=written, token="t")
    assert (source.repository, source.databus_group) == ("team/my.data", "my.data")
    assert venue(repository=written, token="t", group="halls").databus_group == "halls"


def test_the_actions_older_names_are_read_and_the_newer_win():
    older = {"downloadFile": "old.jsonld", "reportCallbackUrl": "https://a.example/", "reference": "refs/heads/main"}
    source = venue(older | {"custum-databus-url": "https://bus.example/"})
    assert (source.output_file, source.report_callback_url) == (Path("old.jsonld"), "https://a.example/")
    assert databus_url(source) == "https://bus.example/"
    assert venue(older, artifact_file="output\\new.jsonld").output_file == Path("output/new.jsonld")
    assert Source.model_validate(source.model_dump(mode="json")) == source


@pytest.mark.parametrize("written", [None, "http://api.artsdata.ca/databus/"])
def test_artsdatas_databus_is_named_by_https(written):
    assert databus_url(venue(custom_databus_url=written)) == "https://api.artsdata.ca/databus/"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"repository": "data"}, "owner/name"),
        ({"repository": "team/.."}, "owner/name"),
        ({"repository": "team/data", "publish-folder": "public"}, "keep one"),
        ({"repository": "team/data", "artifact-file": "../venue.jsonld"}, "path in the repository"),
        ({"artifact-file": "output/"}, "path of a file"),
        ({"version": "2044/05"}, "version"),
        ({"publish-url": "https://files.example/?folder=1"}, "address of a folder"),
        ({"downloadUrl": "https://me:hunter2@files.example/a.ttl"}, "password"),
        ({"report-callback-url": "hooks.example/hunter2"}, "web address"),
    ],
)
def test_a_mistake_is_named_without_its_secret(keys, said):
    with pytest.raises(SettingsError, match=said) as mistake:
        venue(keys)
    assert "hunter2" not in str(mistake.value)
