from pathlib import Path

import pytest
from typer.testing import CliRunner

from artsdata_assets.cli import app
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.adding import SourceAdder, source_for_url
from artsdata_assets.sources.catalog import load_catalog, load_source

SITES = """name,url,timezone,delay,max-events,headless
Théâtre des Marées,https://marees.example/saison,America/Toronto,0.5,1500,true
"Barn, The",https://barn.example/,,2,,false
"""
FRENCH = """Salles à explorer;;;;;;;
;;;;;;;
Nom de la salle;Adresse;Site Web;Fuseau horaire;Délai (s);Max events;HEADLESS;Notes
Théâtre des Marées;40, av. du Phare; marees.example/saison ;america/toronto;0,5;1\xa0500;VRAI;"Deux
lignes"
;;;;;;;
Barn;Rang 2;HTTPS://Barn.example;s/o;2;;Non
"""


def add(*words):
    result = CliRunner().invoke(app, ["add", *words])
    assert result.exception is None or isinstance(result.exception, SettingsError), result.exception
    return result.output, str(result.exception or "")


def add_sheet(text, encoding="utf-8", newline="\n"):
    Path("sites.csv").write_text(text, encoding, newline=newline)
    return add("sites.csv")


def page_urls():
    catalog = load_catalog()
    assert not catalog.broken
    return {name: source.page_url for name, source in catalog.sources.items()}


@pytest.mark.parametrize(
    ("typed", "name", "url"),
    [
        ("https://www.venue.example/events?a=1,2", "venue-example", "https://www.venue.example/events?a=1,2"),
        ("Venue.example", "venue-example", "https://venue.example/"),
        ("https://théâtre.example/", "theatre-example", "https://xn--thtre-4qa2c.example/"),
        ("http://127.0.0.1:8000/", "127-0-0-1-8000", "http://127.0.0.1:8000/"),
    ],
)
def test_a_source_is_named_after_its_site(typed, name, url):
    assert source_for_url(typed) == Path(f"sources/{name}.yml")
    assert page_urls() == {name: [url]}


def test_a_calendar_feed_is_read_as_it_is():
    source = load_source(source_for_url("webcal://venue.example/all.ics"))
    assert (source.page_url, source.urls_are_entities) == (["https://venue.example/all.ics"], True)


def test_a_url_that_has_a_source_keeps_it_even_with_a_mistake_in_it():
    Path("sources").mkdir()
    mine = Path("sources/mine.yaml")
    mine.write_text("Page_URL: http://www.venue.example/events/\ndelai: 3\n")
    assert source_for_url("https://venue.example/events", {"delay": 1}) == mine
    assert list(Path("sources").iterdir()) == [mine]


def test_the_name_that_a_file_gives_its_source_is_taken():
    Path("sources").mkdir()
    Path("sources/Venue Example.yml").write_text("page-url: https://venue.example/a")
    assert SourceAdder().plan("venue.example/a", {}).name == "venue-example"
    source_for_url("https://venue.example/b")
    assert sorted(page_urls()) == ["venue-example", "venue-example-b"]


def test_other_urls_on_a_site_get_other_names():
    names = [source_for_url(f"https://venue.example/{path}").stem for path in ("a", "jeunesse", "jeunesse?y=2")]
    assert names == ["venue-example", "venue-example-jeunesse", "venue-example-jeunesse-2"]


@pytest.mark.parametrize(
    ("typed", "keys", "message"),
    [
        ("info@venue.example", {}, "not a web address"),
        ("file:///etc/hosts", {}, "not a web address"),
        ("https://b.example/", {"artifact": "../outside"}, "artifact"),
        ("https://b.example/", {"artifact": "A-example"}, "is taken by"),
        ("https://b.example/", {"timezon": "UTC"}, 'Did you mean "timezone"'),
    ],
)
def test_a_mistake_writes_nothing(typed, keys, message):
    source_for_url("https://a.example/")
    with pytest.raises(SettingsError, match=message):
        source_for_url(typed, keys)
    assert [str(path) for path in Path().rglob("*.yml")] == ["sources/a-example.yml"]


def test_keys_from_the_command_line_stay_text():
    add("venue.example", "--set", "entity-identifier=#main a[rel=x]", "--set", "version=1.10")
    source = load_catalog().get("venue-example")
    assert (source.entity_identifier, source.version) == ("#main a[rel=x]", "1.10")


@pytest.mark.parametrize(
    "saved",
    [
        (SITES,),
        (SITES, "utf-8-sig", "\r\n"),
        (SITES.replace(",", "\t"), "utf-16", "\r\n"),
        ("sep=,\n" + SITES + SITES.splitlines()[0], "utf-8", "\r"),
        ("Taken from,https://list.example/\n\n" + SITES,),
        (SITES.replace("https://barn.example/", '"=HYPERLINK(""https://barn.example/"",""Barn"")"'),),
        (FRENCH, "cp1252", "\r\n"),
        (FRENCH, "utf-32", "\r\n"),
    ],
    ids=["plain", "excel", "unicode-text", "repeated-header", "title", "formula", "french", "utf-32"],
)
def test_a_spreadsheet_as_people_save_it(saved):
    assert add_sheet(*saved)[1] == ""
    sources = load_catalog().sources.values()
    assert [(s.artifact, s.page_url, s.timezone, s.delay, s.max_events, s.headless) for s in sources] == [
        ("barn-example", ["https://barn.example/"], None, 2, None, False),
        ("marees-example", ["https://marees.example/saison"], "America/Toronto", 0.5, 1500, True),
    ]
    assert "# Théâtre des Marées" in Path("sources/marees-example.yml").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example/events\nb.example\n",
        "Sites\nhttps://a.example/events\nb.example\n",
        "A;https://a.example/events\nB;b.example\n",
        "https://a.example/events,A\nb.example,B\n",
        "Org,Where to look\nA,https://a.example/events\nB,b.example\n",
        "Website,Events page\na.example,https://a.example/events\nb.example,\n",
    ],
)
def test_the_column_of_urls_is_found(text):
    assert add_sheet(text)[1] == ""
    assert page_urls() == {"a-example": ["https://a.example/events"], "b-example": ["https://b.example/"]}


def test_bad_rows_are_named_and_good_ones_kept():
    rows = ["url,delay,Contact", "à venir", "a.example", "b.example,slow", 'c.example,"1,500"', "d.example,1,5,x", ",1"]
    output, mistakes = add_sheet("\n".join([*rows, "e.example", "www.a.example"]))
    assert list(page_urls()) == ["a-example", "e-example"]
    causes = {2: "not a web address", 4: "delay", 5: "decimal mark", 6: "more cells", 7: "no web address"}
    for line, (number, cause) in zip(mistakes.splitlines(), causes.items(), strict=True):
        assert f"row {number}," in line
        assert cause in line
    assert "not source keys: Contact" in output
    assert "Kept sources/a-example.yml" in output


def test_a_name_cannot_add_keys():
    add_sheet('name,url\n"A\nmode: push\u2028delay: 9\x1b",a.example\n')
    source = load_catalog().get("a-example")
    assert (source.mode, source.delay) == ("fetch", 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no web address"),
        ("PK\x03\x04", "is no Excel or OpenDocument workbook"),
        ("a.example,b.example\n", "unclear which column"),
        ("url,delay,Délai\na.example,1,2\n", "both set delay"),
        ('name,url\nA,a.example\n"B,b.example\nC,c.example\n', "closing quote"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained(text, message):
    assert message in add_sheet(text)[1]


@pytest.mark.parametrize("title", ["Œuvre", "Café « Bis »", "Théâtre à 5 €"])
def test_a_short_windows_sheet_keeps_its_accents(title):
    add_sheet(f"nom de la salle,url\n{title},https://marees.example/\n", "cp1252")
    assert f"# {title}" in Path("sources/marees-example.yml").read_text("utf-8")
