"""`sources/_defaults.yml`."""

import json
from pathlib import Path

import pytest

from artsdata_assets.cli.choosing import choose
from artsdata_assets.pipeline.results import results_of
from artsdata_assets.pipeline.stages import TRIMMED_GRAPH
from artsdata_assets.scheduling.settings_copy import copied_source, copy_settings
from artsdata_assets.sources.catalog import load_catalog, load_source
from tests.support.command import artsdata, write_source
from tests.support.samples import event, html
from tests.support.stages import run_stages

URL = {"page-url": "https://venue.example/"}


def write_defaults(text, name="_defaults.yml"):
    Path("sources").mkdir(exist_ok=True)
    Path("sources", name).write_bytes(text.encode())


@pytest.mark.parametrize("name", ["_defaults.yml", "_Defaults.YAML"])
def test_a_source_gets_the_keys_that_it_does_not_set(name):
    write_defaults("\ufeffMax_Pages: 7\r\nschedule: daily\r\n\r\nkeep-past-days: 3\r\n", name)
    write_source("plain", **URL)
    write_source("own", **URL, max_pages=9, **{"keep-past-days": None})
    write_source("apart", **URL, **{"use-defaults": "no"})
    catalog = load_catalog()
    assert not catalog.broken
    found = {name: (source.max_pages, source.keep_past_days) for name, source in catalog.sources.items()}
    assert (found["plain"], found["own"], found["apart"][1]) == ((7, 3), (9, None), None)


def test_a_key_replaces_its_default_under_any_name_and_so_does_another_host():
    write_defaults("report-callback-url: https://a.example/\nrepository: owner/name\n")
    source = load_source(
        write_source(**URL, reportCallbackUrl="https://b.example/", publish_folder="p", publish_url=URL["page-url"])
    )
    assert (source.report_callback_url, source.repository) == ("https://b.example/", None)


@pytest.mark.parametrize("text", ["", "# Nothing yet\n"])
def test_an_empty_file_sets_nothing(text):
    without = load_source(write_source(**URL))
    write_defaults(text)
    assert load_catalog().sources == {"venue": without}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timezone: Halifax Time", "timezone:"),
        ("time-zon: UTC", 'Did you mean "timezone"'),
        ("page-url: https://a.example/", "sources cannot share it"),
        ("downloadFile: a.jsonld", "sources cannot share it"),
        ("- a", "one `key: value` a line"),
        ("a: [", "not valid YAML"),
    ],
)
def test_a_mistake_names_the_file_and_stops_every_source(text, message):
    write_defaults(text)
    write_source(**URL)
    catalog = load_catalog()
    assert (catalog.sources, list(catalog.broken)) == ({}, ["_defaults.yml"])
    Path("page.html").write_text(html(event("Brume")))
    commands = [("add", "https://other.example/"), ("inspect", "page.html"), ("diff", "venue"), ("export",)]
    for said in (*catalog.broken.values(), *(artsdata(*words, code=2).err for words in commands)):
        assert said.startswith("sources/_defaults.yml:")
        assert message in said


def test_a_mistake_between_the_two_files_names_both():
    write_defaults("mode: fetch-push")
    write_source(**URL)
    assert "venue.yml (with sources/_defaults.yml):\n  mode fetch-push also" in load_catalog().broken["venue.yml"]


def test_add_counts_on_the_defaults_and_does_not_copy_them():
    write_defaults("publisher: https://a.example/me\napi-key: ${KEY}\ngroup: events\nrepository: a/b\ntoken: ${T}")
    artsdata("add", "https://venue.example/", "--set", "mode=fetch-push")
    assert "publisher" not in Path("sources/venue-example.yml").read_text()
    assert load_catalog().get("venue-example").registers


def at(**address):
    return {"@type": "Place", "name": "Hall", "address": {"@type": "PostalAddress"} | address}


@pytest.mark.parametrize(
    ("location", "offset"),
    [
        ("Hall", "-04:00"),
        (at(addressCountry="CA"), "-04:00"),
        (at(addressLocality="Toronto", addressRegion="ON", postalCode="M5B 1A1"), "-05:00"),
        (at(addressCountry="FR", addressLocality="Lyon"), "+01:00"),
    ],
)
def test_the_zone_applies_only_where_the_venues_is_unknown(location, offset):
    write_defaults("timezone: America/Halifax")
    Path("page.html").write_text(html(event("Brume", "2044-01-10T20:00", location=location)))
    report = json.loads(artsdata("inspect", "page.html", "--json").out)
    assert report["event_scores"][0]["start"] == f"2044-01-10T20:00:00{offset}"


def test_a_change_reaches_workers_and_makes_the_graph_stale(store, site):
    site.routes["/"] = html(event("Brume"))
    write_source(**{"page-url": site.url(), "urls-are-entities": True})
    run_stages(store, load_catalog().get("venue"))
    write_defaults("timezone: America/Halifax")
    copy_settings(store, load_catalog())
    source, results = copied_source(store, "venue"), results_of(store, "venue")
    assert source == load_catalog().get("venue")
    assert TRIMMED_GRAPH.inputs(source, results) != results["trimmed_graph"].inputs


def test_a_file_that_the_defaults_name_is_found_for_a_source_elsewhere():
    write_defaults("custom-sparql: clean.ru")
    Path("sources/clean.ru").write_text("DELETE WHERE { ?s <http://schema.org/image> ?o }")
    Path("config.yml").write_text("page-url: https://venue.example/")
    assert "DELETE" in load_catalog().get("config.yml").custom_sparql


def test_a_site_that_is_run_by_its_url_gets_the_defaults():
    write_defaults("max-pages: 7")
    assert [choose(["https://venue.example/"], {}, save=save)[0][0].max_pages for save in (False, True)] == [7, 7]
