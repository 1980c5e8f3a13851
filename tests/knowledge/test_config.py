from pathlib import Path

import pytest

from artsdata_assets.errors import SettingsError
from artsdata_assets.knowledge.config import Config, load_config


def test_nothing_outside_is_asked_by_default():
    assert not load_config().asks_outside


def test_a_file_as_people_type_it_travels_without_its_files(monkeypatch):
    Path("etc").mkdir()
    Path("etc/k.yml").write_bytes(
        b"\xef\xbb\xbfWikidata: Yes\r\ngetty: off\r\nBatch_Size: 50\r\nserver:\r\n"
        b"decisions: d.yml\r\nontologies: o.ttl\r\n"
    )
    Path("etc/d.yml").write_text("Same:\n- [<x:a>, https://www.wikidata.org/wiki/Q1]\ndifferent:\n")
    Path("etc/o.ttl").write_text("<x:A> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <x:B> .")
    monkeypatch.setenv("ARTSDATA_KNOWLEDGE", "etc/k.yml")
    config = load_config()
    assert (config.wikidata.endpoint, config.getty, config.batch_size) == (
        "https://query.wikidata.org/sparql",
        None,
        50,
    )
    assert config.decisions.same == [["x:a", "http://www.wikidata.org/entity/Q1"]]
    assert config.ontologies[0][0].broader == "x:B"
    assert Config.model_validate(config.model_dump(mode="json")) == config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wikidatta: true", 'Did you mean "wikidata"'),
        ("batch-size: 0", "batch-size"),
        ("getty: {delay: '0,5'}", "getty.delay: must be a number, written with a decimal point"),
        ("languages: en fr", "is not a language code"),
        ("getty: maybe", "not a web address"),
        ("- a list", "key: value"),
        ("decisions: lost.yml", "no file"),
        ("ontologies: [knowledge.yml]", "cannot be read as RDF"),
        ("decisions: {same: [['x:a']]}", "two things or more"),
        ("decisions: {same: [['x:a', Inès Joly]]}", "neither the IRI"),
        ("decisions: {same: [['x:a', 'x:b'], ['x:b', 'x:c']], different: [['x:a', 'x:c']]}", "both the same"),
        ("server: {query-url: 'https://me:s3cret@db.example/'}", "no password"),
        ("server: {query-url: 'me:s3cret@db.example/'}", "no password"),
    ],
)
def test_a_mistake_is_named(text, message):
    Path("knowledge.yml").write_text(text, "utf-8")
    with pytest.raises(SettingsError, match=message) as raised:
        load_config()
    assert "knowledge.yml" in str(raised.value)
    assert "s3cret" not in str(raised.value)
