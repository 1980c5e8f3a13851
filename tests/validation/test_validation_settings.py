import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from artsdata_assets.sources.model import Source
from tests.support.samples import source

CONFIG = {"file_name": "venue.jsonld", "same_as": "", "skip_crawl": "true"}


@pytest.mark.parametrize("written", ["fr", "FR", "fr-CA", "fr_ca", "Français", " French "])
def test_a_language_as_people_write_it(written):
    assert source(report_language=written).report_language == "fr"


@pytest.mark.parametrize("form", [CONFIG, json.dumps(CONFIG), "config.json", {"File-Name": "venue.jsonld"} | CONFIG])
def test_metadata_config_in_each_form(form):
    Path("config.json").write_text(json.dumps(CONFIG, indent=2), "utf-8-sig", newline="\r\n")
    settings = source(metadata_config=form)
    config = settings.metadata_config
    assert (config.file_name, config.same_as, config.skip_crawl) == ("venue.jsonld", None, True)
    assert Source.model_validate(settings.model_dump(mode="json")) == settings


def test_an_empty_metadata_config_is_off():
    assert source(metadata_config="{}").metadata_config is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"shacl": "absent.ttl"}, 'no file "absent.ttl"'),
        ({"shacl": "https://user:word@shapes.example/a.ttl"}, "user name or password"),
        ({"shacl": ["a.ttl", "b.ttl"]}, "must be one file"),
        ({"on_violation": "ignore"}, "'report', 'drop' or 'hold'"),
        ({"report_language": "de"}, "'en' or 'fr'"),
        ({"metadata_config": "{file_name"}, "not JSON"),
        ({"metadata_config": "[1]"}, "`key: value`"),
        ({"metadata_config": {"crawl_name": "Weekly"}}, "file_name"),
        ({"metadata_config": CONFIG | {"datafeed_titel": "Feed"}}, 'Did you mean "datafeed_title"'),
        ({"metadata_config": CONFIG | {"same_as": "Q42"}}, "not an absolute IRI"),
        ({"metadata_config": CONFIG | {"datafeed_uri": "urn:a feed"}}, "not an absolute IRI"),
        ({"metadata_config": {"file_name": "../sources/venue.yml"}}, "inside the metadata folder"),
        ({"metadata_config": {"file_name": "/venue.jsonld"}}, "inside the metadata folder"),
    ],
)
def test_a_mistake_is_named_at_load(keys, message):
    with pytest.raises(ValidationError, match=message):
        source(**keys)
