import pytest
from pydantic import ValidationError

from artsdata_assets.model.graph import id_text
from artsdata_assets.sources.settings.repairs import RepairSettings
from tests.support.repairing import codes, repair, simple
from tests.support.samples import event, place

TORONTO = {"timezone": "America/Toronto"}
RELABEL = TORONTO | {"relabel_offsets": "true"}


@pytest.mark.parametrize(
    ("stated", "settings", "expected", "code"),
    [
        ("2044-01-10T20:00:00", TORONTO, "2044-01-10T20:00:00-05:00", "time-zone-added"),
        ("2044-07-10T20:00:00", TORONTO, "2044-07-10T20:00:00-04:00", "time-zone-added"),
        ("2044-11-06T01:30:00", TORONTO, "2044-11-06T01:30:00", None),
        ("2044-03-13T02:30:00", TORONTO, "2044-03-13T02:30:00", None),
        ("2044-07-10", TORONTO, "2044-07-10", None),
        ("2044-07-10T20:00:00-05:00", TORONTO, "2044-07-10T20:00:00-05:00", None),
        ("2044-07-10T20:00:00-05:00", RELABEL, "2044-07-10T20:00:00-04:00", "time-relabelled"),
        ("2044-07-11T00:00:00Z", RELABEL, "2044-07-11T00:00:00Z", None),
        ("2044-07-10T20:00:00Z", TORONTO | {"relabel_offsets": "z"}, "2044-07-10T20:00:00-04:00", "time-relabelled"),
        ("2044-07-10T00:00:00-04:00", {"placeholder_times": "0:00, noon"}, "2044-07-10", "time-placeholder"),
        ("2044-07-11T00:00:00Z", TORONTO | {"placeholder_times": "00:00"}, "2044-07-11T00:00:00Z", None),
        ("2044-01-15T17:03:25Z", {}, None, "date-is-now"),
        ("2044-01-15T12:03:25", {}, None, "date-is-now"),
        ("2044-01-15T12:00:00-05:00", {}, "2044-01-15T12:00:00-05:00", None),
    ],
)
def test_start_times(stated, settings, expected, code):
    page = repair(event("A", stated), **settings)
    assert simple(page.entities).get("startDate") == expected
    assert codes(page) - {"date-missing"} == ({code} if code else set())


@pytest.mark.parametrize("key", ["theatre des marees", "G4R", "Sept-Îles", "Québec", "Canada"])
def test_a_place_has_its_own_zone(key):
    away = event("B", "2044-07-10T20:00", location={"@type": "Place", "name": "Elsewhere"})
    page = repair(event("A", "2044-07-10T20:00"), away, place_timezones={key: "America/St_Johns"}, **TORONTO)
    assert [simple(entity)["startDate"][-6:] for entity in page.entities] == ["-02:30", "-04:00"]


def test_a_part_of_an_event_is_in_the_zone_of_the_whole():
    whole = event("A", location=place("Rock"), subEvent=event("B", "2044-07-10T20:00", location=None))
    page = repair(whole, place_timezones={"Rock": "America/St_Johns"}, **TORONTO)
    assert simple(page.entities)["subEvent"]["startDate"].endswith("-02:30")


@pytest.mark.parametrize(
    ("start", "end", "stays"),
    [
        ("2044-05-12T19:30:00-04:00", "2044-05-12T23:30:00Z", False),
        ("2044-05-12T19:30:00-04:00", "2044-05-12T00:00:00", False),
        ("2044-05-12T19:30:00-04:00", "2044-05-12", True),
        ("2044-05-13T00:00:00Z", "2044-05-12", True),
        ("2044-05-12", "2044-05-12", True),
        ("2044-05-12", "2044-05-11", False),
    ],
)
def test_an_end_must_follow_the_start(start, end, stays):
    assert simple(repair(event("A", start, endDate=end)).entities).get("endDate") == (end if stays else None)


def test_what_settings_change_is_remembered_position_for_position():
    starts = ["2044-07-11T20:00:00", "2044-07-10", "2044-07-10T00:00:00", "2044-07-09T12:00:00"]
    rules = TORONTO | {"placeholder_times": ["00:00", "12:00"], "strip_site_name": "Salle d'Été"}
    [show] = repair(event("Orage – salle d’été", starts), **rules).entities
    assert simple(show)["startDate"] == ["2044-07-11T20:00:00-04:00", "2044-07-10", "2044-07-09"]
    assert [id_text(start) for start in show.properties["startDate"]] == [
        starts[0],
        starts[1],
        starts[3],
    ]
    assert (simple(show)["name"], show.properties["name"][0].origin.id_text) == ("Orage", "Orage – salle d’été")


@pytest.mark.parametrize(
    ("show", "language", "code"),
    [
        (event("A", endDate="2045-07-12"), "en", "date-long-span"),
        (event("A", None), "en", "date-missing"),
        (event("A", description="It begins […]"), "en", "description-cut-off"),
        (event("A"), None, "title-language-unknown"),
        (event("La Tempête / The Tempest"), "fr", "title-two-languages"),
    ],
)
def test_doubts(show, language, code):
    assert codes(repair(show, language=language)) == {code}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"relabel-offsets": "true"}, "needs timezone"),
        (TORONTO | {"relabel-offsets": "EST"}, "not an offset"),
        ({"placeholder-times": "25:00"}, "not a time of day"),
        ({"place-timezones": {"NL": "America/St_John"}}, "America/St_Johns"),
        ({"custom-sparql": "missing.sparql"}, "there is no file"),
    ],
)
def test_mistakes_show_at_load(keys, message):
    with pytest.raises(ValidationError, match=message):
        RepairSettings.model_validate(keys)
