from pathlib import Path

import pytest

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.catalog import load_catalog, load_source
from tests.support.command import write_source

CLEAN = "page-url: https://venue.example/\nentity-identifier: a.event\nheadless: true\ndelay: 2\nmode: fetch-test\n"


def load(text, **overrides):
    Path("venue.yml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_source(Path("venue.yml"), overrides)


def mistake(text):
    with pytest.raises(SettingsError) as caught:
        load(text)
    assert str(caught.value).startswith("venue.yml:")
    return str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "---\n# Our hall\n\n" + CLEAN + "\n\n---\n",
        CLEAN.replace("page-url", "Page_URL").replace("fetch-test", "Fetch-Test").replace("true", "YES"),
        CLEAN.replace("true", '"true"').replace("2", '" 2.0 "'),
        CLEAN.replace("https://venue.example/", "\n  - https://venue.example/\n  -"),
        CLEAN.replace("https://venue.example/", "' https://venue.example/ , '"),
        CLEAN + "comment:\nversion: ''\ntimezone: ~\nartifact: null\n",
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(typed):
    assert load(typed) == load(CLEAN)


NESTED = f"""{CLEAN}pass-words:
  - carte
template:
  inherit: organizer
  values:
    organizer:
      name: Les\xa0Marées
overrides:
  - id: x:a
    same-as: Q42
"""


@pytest.mark.parametrize(
    "typed",
    [
        NESTED.replace(" ", "\xa0"),
        NESTED.replace("- carte", "-\xa0carte").replace("name: ", "name:\xa0"),
        NESTED.replace("inherit", "Inherit").replace("id:", "ID:").replace("same-as", "sameAs"),
        NESTED + "    reason:\n    remove:\n",
    ],
)
def test_nested_keys_are_as_forgiving_as_the_others(typed):
    assert load(typed) == load(NESTED)
    assert load(typed).template.values == {"organizer": {"name": "Les\xa0Marées"}}


def test_a_selector_may_look_for_a_curly_quote():
    assert load(CLEAN.replace("a.event", 'a[title="L’été"]')).entity_identifier == 'a[title="L’été"]'


@pytest.mark.parametrize("version", ["1.10", "2044-01-02", "010", "NO"])
def test_a_value_stays_as_typed(version):
    assert load(f"{CLEAN}version: {version}").version == version


def test_the_names_of_the_actions_config_file_are_taken():
    source = load("page_url: https://venue.example/\ndownload_file: a.jsonld\ndatabus: https://bus.example/")
    assert (source.output_file, source.custom_databus_url) == (Path("a.jsonld"), "https://bus.example/")


def test_an_override_replaces_a_key_in_any_spelling():
    assert load("Page_Url: https://a.example/", **{"page-url": "https://b.example/"}).page_url == ["https://b.example/"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN + "time-zoen: UTC", 'time-zoen: no such key. Did you mean "timezone"?'),
        (CLEAN + "timezone: America/Montrael", 'Did you mean "America/Montreal"?'),
        (CLEAN.replace("fetch-test", "fetch-tset"), 'Did you mean "fetch-test"?'),
        (CLEAN + "schedule: weakly", 'Did you mean "weekly"?'),
        (CLEAN + "schedule: 61 * * * *", "neither a cron"),
        (CLEAN.replace("true", "peut-être"), "headless: must be true or false"),
        (CLEAN.replace("2", "0,5"), "decimal point"),
        (CLEAN + "delay: 3", '"delay" is written twice'),
        (CLEAN + "page_url: https://b.example/", "page-url is already set"),
        (CLEAN.replace("a.event", "#main a"), "put quotes around it"),
        (CLEAN.replace("https://", ""), "must start with http"),
        (CLEAN + "artifact: ../up", "artifact"),
        (CLEAN + "group: ${GROUP}", "cannot be used here"),
        (CLEAN + "token: ${{ secrets.TOKEN }}", "only in a GitHub workflow"),
        (CLEAN + "api-key: ${API-KEY}", "a variable is written ${NAME}"),
        (CLEAN + "template:\n\tinherit: []", "line 7 is not valid YAML"),
        (CLEAN.replace("a.event", "“a.event”"), "curly quotes"),
        (CLEAN.replace("a.event", "a[href*=‘show’]"), "curly quotes"),
        (CLEAN + "overrides: [{id: a, hide: true}, {id: b, hid: true}]", 'overrides (item 2): "hid" is not one of its'),
        (CLEAN + "overrides: [{id: a, hide: true, time: 15/01/2044}]", "overrides.time: must be a day written as"),
        (CLEAN + "overrides: {id: a, hide: true}", "a dash before each item"),
        (CLEAN + "edu-sharing: {metadata-set: a, Metadata_Set: b}", "written twice"),
        (CLEAN + "template: {inherit: name, values: {name: A}, language: french}", "is not a language code"),
        (CLEAN.encode("utf-16"), "save it again as UTF-8"),
        (CLEAN + "---\n" + CLEAN, "several YAML documents"),
        ("", "expected one `key: value`"),
        ("a: " + "[" * 60 + "]" * 60, "nested more than 50"),
        ("a: " + "[" * 100_000, "nest"),
        (
            "a: &a [x]\n" + "".join(f"a{'a' * n}: &a{'a' * n} [{f'*{chr(97) * n}, ' * 9}]\n" for n in range(1, 12)),
            "more than",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_named(text, said):
    assert said in mistake(text)


def test_every_mistake_and_all_that_is_missing_is_listed_at_once():
    said = mistake("mode: fetch-push\ndelay: soon\nheadles: true")
    assert all(part in said for part in ("delay:", '"headless"', "page-url", "publisher"))


def test_a_misplaced_variable_is_one_mistake():
    assert len(mistake(CLEAN + "group: ${GROUP}").splitlines()) == 2


def test_a_message_never_quotes_a_secret():
    assert "hunter2" not in mistake(CLEAN + 'token: "hunter2\npublisher: x')
    assert "hunter2" not in mistake(CLEAN + "token: [hunter2]") + repr(load(CLEAN + "token: hunter2"))


def test_a_broken_file_spares_the_others():
    write_source("good", page_url="https://good.example/", artifact="good-ca")
    write_source("bad", page_url="nowhere")
    Path("sources/._good.yml").write_bytes(b"\0\5")
    catalog = load_catalog()
    assert (list(catalog.sources), list(catalog.broken)) == (["good-ca"], ["bad.yml"])
    assert catalog.get("good") == catalog.get("good-ca") == catalog.get("sources/good.yml")
    with pytest.raises(SettingsError, match="page-url"):
        catalog.get("bad")
    with pytest.raises(SettingsError, match='Did you mean "good-ca"'):
        catalog.get("god-ca")


@pytest.mark.parametrize("shared", [{"artifact": "same"}, {"artifact_file": "same.jsonld"}])
def test_sources_that_would_erase_each_other_are_both_set_aside(shared):
    for name in "ab":
        write_source(name, page_url="https://venue.example/", **shared)
    catalog = load_catalog()
    assert (catalog.sources, sorted(catalog.broken)) == ({}, ["a.yml", "b.yml"])
    with pytest.raises(SettingsError, match="the same artifact"):
        catalog.get("sources/a.yml")


def test_pushed_sources_write_no_file_to_share(databus):
    keys = databus.keys() | {"mode": "push", "downloadUrl": "https://a.example/a.ttl", "downloadFile": "a.ttl"}
    for name in "ab":
        write_source(name, **keys)
    assert list(load_catalog().sources) == ["a", "b"]


def test_a_file_from_elsewhere_may_stand_in_only_for_a_source_of_the_same_pages():
    write_source("hall", page_url="https://hall.example/")
    write_source("barn", page_url="https://barn.example/")
    catalog, config = load_catalog(), Path("config.yml")
    config.write_text("artifact: hall\npage_url: https://hall.example/")
    assert catalog.get("config.yml").artifact == "hall"
    for keys in ({"artifact": "barn"}, {"artifact": "Barn"}, {"artifact-file": "./output/barn.jsonld"}):
        for path in (config, catalog.path("hall")):
            with pytest.raises(SettingsError, match=r"barn\.yml and .* have the same artifact"):
                catalog.load(path, keys)


@pytest.mark.parametrize(
    ("stem", "artifact"),
    [
        ("Théâtre du Nord", "theatre-du-nord"),
        ("The\u0301a\u0302tre du Nord", "theatre-du-nord"),
        ("L’Œil (2)", "l-oeil-2"),
        ("Theatre_du.Nord", "Theatre_du.Nord"),
    ],
)
def test_a_source_is_named_after_any_file(stem, artifact):
    write_source(stem, page_url="https://venue.example/")
    catalog = load_catalog()
    assert (list(catalog.sources), catalog.get(stem).artifact) == ([artifact], artifact)


def test_a_file_that_gives_no_name_or_anothers_is_told_so():
    for stem in ("劇場", "Théâtre", "theatre"):
        write_source(stem, page_url="https://venue.example/")
    broken = load_catalog().broken
    assert "Rename the file" in broken["劇場.yml"]
    assert "the same artifact" in broken["Théâtre.yml"]
