import io
import json
import re
from datetime import UTC, date, datetime

import msgspec
import pytest
from rich.console import Console
from selectolax.lexbor import LexborHTMLParser

from artsdata_assets.crawl.model import CrawlSummary, FailedPage, PageCounts
from artsdata_assets.fetch.errors import Cause
from artsdata_assets.graph.build import Memory, build_graph
from artsdata_assets.graph.templates import load_template
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.markup import Block, PageContext
from artsdata_assets.publish.holds import Hold
from artsdata_assets.repairs import repair_page
from artsdata_assets.report.building import build_report
from artsdata_assets.report.model import Report
from artsdata_assets.report.rendering import render_html, render_json
from artsdata_assets.report.score import ITEMS
from artsdata_assets.report.terminal.report import print_report
from artsdata_assets.report.wording import Wording, sentences
from artsdata_assets.validation import check, load_shapes
from tests.support.flat_graphs import SITE, graph_of
from tests.support.samples import event, place, source

TODAY, NOW = date(2044, 5, 1), datetime(2044, 5, 1, tzinfo=UTC)
SHAPES = load_shapes(source())
TIDIED = IssueKind("tidied", "repair", "A value was tidied.", "Une valeur a été nettoyée.")
LOST = IssueKind("lost", "drop", "A value was unusable.", "Une valeur était inutilisable.")


def report_on(graph, *, issues=(), crawl=None, previous=None, hold_reason=None, on_violation="report"):
    validation = check(graph, SHAPES, on_violation)
    return build_report(
        source(),
        validation=validation,
        issues=issues,
        crawl=crawl,
        previous=previous,
        hold=hold_reason and Hold("fewer", hold_reason, hold_reason),
        today=TODAY,
    )


def full_report(text="Orage", page=f"{SITE}/orage"):
    """One with every section, and with this text and this page in each."""
    failures = [FailedPage(page, "network", text, kept=True), FailedPage(page, "status", "Not found", 404)]
    crawl = CrawlSummary(started=NOW, ended=NOW, counts=PageCounts(2, 0, 1, 2), failures=failures, partial=True)
    graph = graph_of(event(text, text, location=text, page=page), event("Sain", location=place(text)))
    issues = [TIDIED.at(page, text, text, where=text), LOST.at("", text)]
    previous = graph_of(event("Ancien", page=page), event("Sain"), event(text, page=page))
    return report_on(graph, issues=issues, crawl=crawl, previous=previous, hold_reason=text)


def printed(report):
    console = Console(file=io.StringIO(), width=120)
    print_report(report, console)
    return console.file.getvalue()


def words(report, language="en", selector="body"):
    return " ".join(LexborHTMLParser(render_html(report, language)).css_first(selector).text().split())


def test_the_score_is_the_mean_and_the_best_change_comes_first():
    report = report_on(graph_of(event("Sain"), event("Nulle part", location=None)))
    assert [scored.points for scored in report.event_scores] == [0, 43]
    assert (report.events, report.violations, report.score, report.verdict) == (2, 1, 33.15, "violations")
    best = report.improvements[0]
    assert (best.item, best.events, best.gain, best.required) == ("location", 1, 26.09, True)
    assert {row.item: row.events for row in report.coverage if row.item in ("name", "location", "image")} == {
        "name": 2,
        "location": 1,
        "image": 0,
    }


@pytest.mark.parametrize(
    ("graph", "options", "sentence"),
    [
        (graph_of(event("Sain")), {}, "The data meets every requirement."),
        (graph_of(event("Sain"), event(None)), {}, "Some of the data needs correcting."),
        (graph_of(event(None)), {}, "needs attention. Upcoming or undated events that can be used: 0 of 1."),
        (graph_of(event("Sain"), event(None)), {"on_violation": "drop"}, "Some data was left out."),
        (graph_of(event("Sain")), {"hold_reason": "Too few."}, "is not published. Too few."),
        ({}, {}, "There is no data to publish."),
    ],
)
def test_the_verdict(graph, options, sentence):
    assert sentence in words(report_on(graph, **options), selector="header")


def test_a_source_with_no_event_has_no_score():
    report = report_on(graph_of({"@type": "Person", "name": "Soliste"}))
    assert (report.score, report.verdict, report.coverage) == (None, "attention", [])
    assert "Score: none" in printed(report)


def test_the_preview_has_the_next_events_and_then_the_latest():
    report = report_on(graph_of(*(event(str(year), f"{year}-06-01") for year in (2045, 2001, 2044, 2002))))
    assert [shown.name for shown in report.preview(3)] == ["2044", "2045", "2002"]


def test_the_json_keeps_every_issue_once_and_reads_back():
    issues = [TIDIED.at(f"{SITE}/{number}", number) for number in range(50)]
    crawl = CrawlSummary(started=NOW, ended=NOW, counts=PageCounts(), issues=[issues[0], LOST.at(SITE)])
    data = render_json(report_on(graph_of(event("Sain")), issues=issues, crawl=crawl))
    assert [(group["code"], len(group["occurrences"])) for group in json.loads(data)["issues"]] == [
        ("lost", 1),
        ("tidied", 50),
    ]
    assert data.count(TIDIED.en.encode()) == 1
    assert msgspec.json.decode(render_json(full_report()), type=Report) == full_report()


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["May 1, 2044", "A start date cannot be read", TIDIED.en, "1 event gone", "Only part", "Not found"]),
        (
            "fr",
            ["1er mai 2044", "début est illisible", TIDIED.fr, "1 événement retiré", "Seule une partie", "une erreur"],
        ),
    ],
)
def test_the_page_tells_everything_in_its_language(language, expected):
    text = words(full_report(), language)
    assert [part for part in expected if part not in text] == []


def test_each_sentence_has_both_languages_and_each_hint_its_item():
    assert {tuple(versions) for versions in sentences().values()} == {("en", "fr")}
    assert {key.removeprefix("hint ") for key in sentences() if key.startswith("hint ")} <= set(ITEMS)


def test_figures_follow_the_language_and_never_round_to_all_or_none():
    english, french = Wording("en"), Wording("fr")
    assert [english("n events", count) for count in (0, 1, 2000)] == ["0 events", "1 event", "2,000 events"]
    assert (french("n events", 0), french("n points", 1.5)) == ("0 événement", "+1,5 point")
    assert [english.percent(value) for value in (0, 0.1, 99.9, 100)] == ["0%", "1%", "99%", "100%"]


def test_a_sites_text_stays_text():
    text = '"><img src=x>[bold]\x1b[2J'
    report = full_report(text, page="javascript:void(0)")
    page = LexborHTMLParser(render_html(report))
    assert page.css("img, script, link, [src]") == []
    assert [a for a in page.css("a") if not re.match("https://|#", a.attributes["href"])] == []
    assert '"><img src=x>[bold] [2J' in printed(report)
    assert "\x1b" not in printed(report)


def test_the_terminal_shows_events_violations_repairs_changes_and_score():
    text = printed(full_report())
    expected = ["Sain", "66%", "violation: A start date", TIDIED.en, "copy kept", "1 gone", "Score: 33%", "Held: Orage"]
    assert [part for part in expected if part not in text] == []


def test_a_large_source_gets_a_light_page():
    graph = graph_of(*(event(f"Concert {number}", location=None) for number in range(2000)))
    issues = [TIDIED.at(f"{SITE}/shows/{number % 2000}", number) for number in range(30_000)]
    page = render_html(report_on(graph, issues=issues, previous={}))
    assert len(page) < 3_000_000
    assert "Concert 1999" in page
    assert "30,000 cases · 2,000 pages" in page


def test_inherited_values_are_marked():
    settings = source(template={"inherit": ["location"], "values": {"location": place()}})
    blocks = [
        Block("JSON-LD", event("Tournée", "2044-06-01", location=None)),
        Block("JSON-LD", event("Tournée", "2044-06-02", location=place("Grange", "J1H 1A1"))),
        Block("JSON-LD", event("Sans adresse", "2044-06-03", location=place(address=None))),
    ]
    page = repair_page(SITE, blocks, PageContext(SITE), settings, crawled=NOW)
    build = build_graph([page], settings, template=load_template(settings), memory=Memory(), today=TODAY)
    report = report_on(build.graph, issues=build.issues)
    assert [scored.inherited for scored in report.event_scores] == [["location"], [], ["location.address"]]
    inherited = {row.item: row.inherited for row in report.coverage}
    assert (inherited["name"], inherited["location.name"], inherited["location.address.postalCode"]) == (0, 1, 2)
    assert "Inherited: Location" in words(report, selector="#events")


def test_the_page_fits_a_phone_and_loads_nothing(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page, requests = browser.new_page(viewport={"width": 320, "height": 600}), []
        page.on("request", requests.append)
        page.set_content(render_html(full_report("m" * 300, f"{SITE}/{'m' * 300}"), "fr"))
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert (page.evaluate("document.documentElement.scrollWidth"), requests) == (320, [])
        labels = "[...document.querySelectorAll('#drops td')].map(cell => getComputedStyle(cell, '::before').content)"
        assert page.evaluate(labels) == ['"Valeur"']
        assert "À ajouter d’abord" in page.inner_text("#events tbody tr")


def test_every_cause_of_a_failed_page_is_worded():
    reported = set(Cause) - {Cause.DISALLOWED, Cause.OUT_OF_TIME}
    keys = {f"{kind} {cause.name.lower()}" for cause in reported for kind in ("failure", "advice")}
    assert keys <= sentences().keys()
