from datetime import date

import pytest

from artsdata_assets.extract.quick_look import QuickLook
from tests.support.reading import document_of

PROSE = "The season brings songs and stories to the river. " * 30
GAP = "\n" + " " * 500


def look_at(body):
    return QuickLook(document_of(body))


@pytest.mark.parametrize(
    "body",
    [
        "<script>'12 mai 2030'</script><p>You may call 418 555-0100.</p>",
        "<nav><a>12 mai</a></nav><select><option>12 mai</select>",
        f"<p>Room 12. {PROSE} May",
        f"<p>May {PROSE} 12",
    ],
    ids=len,
)
def test_a_page_with_no_date_is_not_laid_out(body):
    assert not look_at(body).may_show_a_date


@pytest.mark.parametrize("words", ["<b>12</b><b>mai</b>", "May 12th", f"12{GAP}mai", f"May{GAP}12"], ids=len)
@pytest.mark.parametrize("page", ["{}", PROSE + "{} " + PROSE], ids=["alone", "in prose"])
def test_a_day_is_seen_wherever_it_stands(page, words):
    look = look_at(page.format(words))
    assert look.may_show_a_date
    assert look.shows(date(2030, 5, 12))
    assert not look.shows(date(2030, 6, 12))


def test_times_are_seen_in_long_prose():
    look = look_at(f"{PROSE} from noon {PROSE} 7:30{GAP}pm {PROSE} 21 h")
    assert {(12, 0), (19, 30), (21, 0)} <= look.clocks()
    assert (7, 30) not in look.clocks()
