import sys

import pytest

from artsdata_assets.extract.page_context import read_context
from artsdata_assets.extract.plain.reader import PLAIN_HTML
from artsdata_assets.extract.reader import Reading
from artsdata_assets.model.markup import Markup
from artsdata_assets.sources.settings.extraction import ExtractionSettings
from tests.support.plain import AS_OF, events_of, page
from tests.support.reading import document_of

CARD = "<div><h3><a href='/s/{0}'>Brume {0}</a></h3><p>12 octobre 2030, portes 19 h, spectacle 20 h</p>{1}</div>"


def reading_of(body, *blocks):
    document = document_of(page(body))
    return Reading(document, ExtractionSettings(), AS_OF, Markup(list(blocks), read_context(document)))


def test_an_event_is_written_as_json_ld():
    details = "<p>Salle Desjardins</p><p>25 $</p><p>Complet</p><a href='/b'>Billets</a>"
    (block,) = PLAIN_HTML.read(reading_of(CARD.format("noire", details)))
    assert block.sure
    assert block.data == {
        "@context": "http://schema.org/",
        "@type": "Event",
        "name": "Brume noire",
        "startDate": "2030-10-12T20:00:00",
        "doorTime": "2030-10-12T19:00:00",
        "url": "https://venue.example/s/noire",
        "location": {"@type": "Place", "name": "Salle Desjardins"},
        "offers": {
            "@type": "Offer",
            "url": "https://venue.example/b",
            "price": "25 $",
            "availability": "http://schema.org/SoldOut",
        },
    }


def calls_to_read(body):
    """Counts function calls, which unlike time are the same on every run."""
    count = 0

    def counter(*_):
        nonlocal count
        count += 1

    sys.setprofile(counter)
    try:
        events_of(body)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "part",
    [
        CARD.format("{0}", ""),
        "<div><h3>Brume {0}</h3><p>12 octobre 2030, 20 h</p>",
        "<b>Brume {0}</b><br>12 octobre 2030<br>20 h<br>",
        "<p>12 octobre 20{0:02}, 20 h</p>",
        "<td>12 octobre 20{0:02}<td>Brume {0}",
        "<div><p>12 octobre 20{0:02}</p></div><p>20 h</p>",
        "<span class='c{0}'>12 octobre, </span>",
        "<a href='/{0}'>Brume {0}</a> 12 octobre 20 h, ",
    ],
)
def test_work_grows_in_step_with_the_page(part):
    short, long = (calls_to_read("<h1>Ressac</h1><table>" + "".join(map(part.format, range(n)))) for n in (50, 500))
    assert long < 14 * short
