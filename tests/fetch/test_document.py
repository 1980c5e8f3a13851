import subprocess

import pytest

from artsdata_assets.fetch.errors import FetchError
from tests.support.reading import document_of

PARAGRAPHS = "<p>x" * 1200


@pytest.mark.parametrize(
    "opening",
    [
        "<b id={}>",
        "<b id={}><!-- </b> -->",
        "<i id={}><script></i></script>",
        "<u id={}><textarea></u></textarea>",
        '<b id={}><br title="</b>">',
        '<b title="></b>" id={}>',
        '<b title=">" id={}>',
        "<b id={}><object></b></object>",
        "<FONT/id={}><template></font></template>",
        "<!-- <b x=' --><b id={}><!-- '></b> -->",
    ],
)
def test_formatting_tags_that_stay_open_are_refused_wherever_they_seem_to_close(opening):
    with pytest.raises(FetchError, match="leaves too many formatting tags open"):
        _ = document_of("<p>" + "".join(map(opening.format, range(1000))) + PARAGRAPHS).tree


@pytest.mark.parametrize("attributes", [f'href="{"x" * 300_000}"', " ".join(f"a{n}" for n in range(2000))], ids=len)
def test_one_heavy_link_that_stays_open_is_refused(attributes):
    with pytest.raises(FetchError, match="leaves too many formatting tags open"):
        _ = document_of(f"<p><a {attributes}>{PARAGRAPHS}").tree


@pytest.mark.parametrize(
    ("opening", "between"),
    [("<p ", " "), ("<p ", ' x=">" '), ('<!-- <p x=" --><p ', " y = '>'"), ("<body ", "><body ")],
)
def test_a_page_that_would_take_minutes_to_parse_is_refused(opening, between):
    runs = (" ".join(f"{n:x}" for n in range(start, start + 100)) for start in range(0, 160_000, 100))
    text = opening + between.join(runs) + ">"
    assert len(text) < 1_000_000
    with pytest.raises(FetchError, match="takes too long to parse"):
        _ = document_of(text).tree


@pytest.mark.parametrize(
    "card",
    [
        '<p><b id="{0}"><span>Show</span></b><!-- <b id="old-{0}"> --></p>',
        '<p><a href="/{0}" title="<b>Show</b>"><img></a></p>',
        "<p><font size=2><b>Show {0}",
    ],
)
def test_a_long_untidy_page_is_read(card):
    assert len(document_of("".join(map(card.format, range(4000)))).css("p")) == 4000


def test_a_large_drawing_is_not_taken_for_deep_nesting():
    assert len(document_of("<svg>" + '<circle r="4"/>' * 20_000 + "</svg>").css("svg > circle")) == 20_000


def test_an_ordinary_page_starts_no_process(monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    card = '<li><a href="/{0}" title="A > B"><img src=a.png></a><i class="icon-{0}"></i><b><span>Show</span></b></li>'
    assert len(document_of("".join(map(card.format, range(300)))).css("li")) == 300


def test_displayed_text_keeps_its_order_around_what_is_left_out():
    document = document_of(
        "one<div>two<p>three<svg><title>icon</title></svg>four</p><!-- note --><nav><b>menu</b></nav><i>five</i></div>"
        "<script>code</script><p>six<b>seven</b></p>"
    )
    assert " ".join(document.text_without("nav").split()) == "one two three four five six seven"
    assert "menu" in document.text_without().split()
