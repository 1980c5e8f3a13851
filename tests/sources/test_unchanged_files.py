"""A source is parsed again only when something that it was read from has changed."""

from pathlib import Path

import pytest

from artsdata_assets.sources import summaries
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.sources.settings import file_stamps
from artsdata_assets.sources.summaries import list_sources
from tests.support.command import write_source

SITE = "https://venue.example/"

pytestmark = pytest.mark.usefixtures("settled_files")


def parsed():
    return sorted(source.artifact for source in list_sources().parsed.values())


def test_only_the_edited_file_is_parsed_again():
    write_source("venue", page_url=SITE)
    write_source("other", page_url=SITE)
    assert (parsed(), parsed()) == (["other", "venue"], [])
    write_source("other", page_url=SITE, max_pages=7)
    assert parsed() == ["other"]
    assert load_catalog().get("other").max_pages == 7


def test_a_file_that_was_just_edited_is_not_trusted_to_be_unchanged(monkeypatch):
    monkeypatch.setattr(file_stamps, "SETTLING_SECONDS", 3600)
    write_source(page_url=SITE)
    assert parsed() == parsed() == ["venue"]


def test_new_code_and_a_damaged_file_of_summaries_have_every_file_parsed(monkeypatch):
    write_source(page_url=SITE)
    parsed()
    monkeypatch.setattr(summaries, "code_version", lambda: "next")
    assert (parsed(), parsed()) == (["venue"], [])
    (summaries.environment.home() / "sources.msgpack").write_bytes(b"\x93")
    assert (parsed(), parsed()) == (["venue"], [])


def test_a_site_in_a_variable_follows_the_variable(monkeypatch):
    write_source(page_url="${PAGE}")
    for site in ("https://a.example", "https://b.example"):
        monkeypatch.setenv("PAGE", f"{site}/shows")
        assert list_sources().summaries["venue"].site == site


def test_a_named_file_is_followed_as_it_is_edited_shadowed_and_removed():
    write_source(page_url=SITE, shacl="shapes.ttl")
    for name, text in [("shapes.ttl", "# First"), ("shapes.ttl", "# Second"), ("sources/shapes.ttl", "# Nearer")]:
        Path(name).write_text(text)
        assert (parsed(), parsed()) == (["venue"], [])
        assert load_catalog().get("venue").shacl.text == text
    Path("sources/shapes.ttl").unlink()
    Path("shapes.ttl").unlink()
    assert list(load_catalog().broken) == ["venue.yml"]


def test_saved_summaries_give_what_parsing_every_file_gives():
    defaults = Path("sources/_defaults.yml")
    for edit in [
        lambda: [write_source(name, page_url=SITE + name, use_defaults=name != "b") for name in "abc"],
        lambda: write_source("a", page_url=SITE, disabled=True),
        lambda: write_source("b", page_url=SITE, delay="soon"),
        lambda: write_source("d", page_url=SITE, artifact="c"),
        lambda: Path("sources/c.yml").unlink(),
        lambda: write_source("b", page_url=SITE),
        lambda: defaults.write_text("schedule: [\n"),
        lambda: defaults.write_text("disabled: true\n"),
        lambda: [Path("shapes.ttl").write_text(""), defaults.write_text("shacl: shapes.ttl\n")],
        lambda: Path("shapes.ttl").unlink(),
        lambda: defaults.unlink(),
        lambda: Path("sources/a.yml").rename("sources/e.yml"),
    ]:
        edit()
        quick = list_sources()
        (summaries.environment.home() / "sources.msgpack").unlink(missing_ok=True)
        anew = list_sources()
        assert (quick.summaries, quick.files, quick.broken) == (anew.summaries, anew.files, anew.broken)
