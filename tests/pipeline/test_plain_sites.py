"""Sites and saved files with no markup, through `run`, `status` and `inspect`."""

import json
from pathlib import Path

import pytest

from artsdata_assets.extract.plain.model import Doubt
from artsdata_assets.report.wording import sentences
from tests.support.command import artsdata, run, write_source
from tests.support.samples import anchors, html, source
from tests.support.stages import names_in, run_stages

VAGUE = html(body="<main><h1>Ressac &lt;b&gt;</h1><p>12 mai 2044, en principe</p></main>", lang="fr")
CARDS = "".join(f'<li><h3>Concert {n}</h3><p>1{n} mai, 20 h</p><a href="/b">Billets</a></li>' for n in range(3))
FILES = {
    "page.html": html(body=f"<h1>Spectacles</h1><ul>{CARDS}</ul>", lang="fr"),
    "feed.json": json.dumps({"events": [{"title": "Concert 0", "start": "2044-05-10T20:00", "venue": "Le Quai"}]}),
    "feed": '<?xml version="1.0"?><events><event><title>Concert 0</title>'
    "<start>2044-05-10T20:00</start></event></events>",
    "feed.ics": "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1\r\nSUMMARY:Concert 0\r\nDTSTART:20400510T200000\r\n"
    "RRULE:FREQ=YEARLY\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n",
}


def inspected(name, text, *flags):
    Path(name).write_text(text, "utf-8")
    return json.loads(artsdata("inspect", name, "--json", *flags).out)


@pytest.mark.parametrize("name", FILES)
def test_a_saved_file_is_read_as_of_its_day(name):
    report = inspected(name, FILES[name], "--url", "https://venue.example/events", "--as-of", "2044-01-15")
    first = report["event_scores"][0]
    assert (report["day"], first["name"], first["start"][:16]) == ("2044-01-15", "Concert 0", "2044-05-10T20:00")
    assert report["site"] == "https://venue.example"


def test_a_saved_file_costs_no_request_and_names_the_feed_that_a_crawl_would_read(site):
    text = html(head='<link rel="alternate" type="text/calendar" href="/all.ics">', body=f"<ul>{CARDS}</ul>")
    report = inspected("page.html", text, "--url", site.url("/events"), "--as-of", "2044-01-15")
    [group] = [group for group in report["issues"] if group["code"] == "feed-not-fetched"]
    assert (group["occurrences"][0]["value"], site.requests) == (site.url("/all.ics"), [])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["page.html", "--as-of", "12/05/2044"], "year-month-day"),
        (["page.html", "--as-of", "2044-02-30"], "year-month-day"),
        (["page.html", "--url", "venue.example"], "--url needs an address"),
        (["https://venue.example/", "--url", "https://venue.example/"], "where a saved file came from"),
        (["empty.html"], "is empty"),
    ],
)
def test_a_mistake_in_inspect_is_explained(words, message):
    Path("page.html").write_text(VAGUE, "utf-8")
    Path("empty.html").touch()
    assert message in artsdata("inspect", *words, code=2).err


def test_inspect_shows_a_suggestion_when_there_is_nothing_else():
    report = inspected("page.html", VAGUE)
    assert (report["event_scores"], [row["start"] for row in report["suggestions"]]) == ([], ["2044-05-12"])
    assert "Little shows that this is an event" in artsdata("inspect", "page.html").out


def test_a_site_with_only_suggestions_publishes_nothing_and_needs_attention(site):
    site.routes["/"] = html(body=anchors("/a/ressac"))
    site.routes["/a/ressac"] = VAGUE
    write_source(**{"page-url": site.url(), "report-language": "fr"})
    line = run("--force", code=1)
    assert (line["failure_category"], line["suggestions"]) == ("empty_graph", 1)
    assert not Path("output/venue.jsonld").exists()
    page = Path(line["report"]).read_text("utf-8")
    assert all(words in page for words in ("Événements suggérés", "Ressac &lt;b&gt; | 12 mai 2044", "Peu d’indices"))
    [status] = artsdata("status", "--json").lines
    assert (status["state"], [reason["code"] for reason in status["attention"]]) == ("attention", ["suggestions-wait"])


def test_every_doubt_has_its_sentence():
    assert {f"doubt {doubt}" for doubt in Doubt} <= sentences().keys()


def test_the_spider_spends_a_small_budget_on_the_pages_of_plain_events(site, store):
    shows = {f"/s/{n}": f"<h1>Concert {n}</h1><p>{n + 1} mai 2044, 20 h</p><p>30 $</p>" for n in range(12)}
    others = {f"/n/{n}": f"<h1>Mot {n}</h1>" for n in range(40)}
    site.routes |= {path: html(body=f"<main>{body}</main>", lang="fr") for path, body in (shows | others).items()}
    site.routes["/"] = html(body=anchors(*list(others)[:3], *shows, *others))
    settings = source(page_url=site.url(), max_pages=30)
    run_stages(store, settings)
    site.routes["/s/0"] = "<h1>Site en maintenance</h1>"
    outcome = run_stages(store, settings)
    assert outcome.pages.kept >= 1
    assert names_in(settings.output_file.read_bytes()) == sorted(f"Concert {n}" for n in range(12))
