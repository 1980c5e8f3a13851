import pytest

from tests.support.graphs import build
from tests.support.samples import event


def prices_of_first(*prices):
    built = build({f"/{n}": event(f"Show {n}", offers={"@type": "Offer", "price": p}) for n, p in enumerate(prices)})
    return [
        text for name in ("price", "lowPrice", "highPrice") for text in built.follow(built.events[0], "offers", name)
    ], built


@pytest.mark.parametrize(
    ("prices", "expected"),
    [
        (["48,45,20"], ["20", "48"]),
        (["31.50,28.25"], ["28.25", "31.5"]),
        (["48,120,100"], ["48", "120"]),
        (["25,50 $ / 18 $"], ["18", "25.5"]),
        (["$30, $20"], ["20", "30"]),
        (["24,50,32,50"], []),
        (["20/2"], []),
        (["1,200.50"], ["1200.5"]),
        (["42,38"], ["42.38"]),
        (["42,38", "30 $, 20 $"], ["42.38"]),
        (["42,38", "48,45,20"], ["38", "42"]),
        (["120,100", "31.50,28.25"], ["100", "120"]),
        (["1,250"], ["1250"]),
        (["1,250", "48,45,20"], []),
        (["1,000", "48,45,20"], ["1000"]),
        (["$1,250", "48,45,20"], ["1250"]),
        (["45,120", "48,45,20"], ["45", "120"]),
        (["0,120", "48,45,20"], ["0", "120"]),
        (["0,25", "48,45,20"], ["0", "25"]),
        (["0,25"], ["0.25"]),
        (["5,25", "48,45,20"], ["5", "25"]),
        (["950,1,250"], []),
        (["950, 1,250"], ["950", "1250"]),
        (["42,00", "48,45,20"], ["42"]),
        (["42,50 $", "48,45,20"], ["42.5"]),
    ],
)
def test_a_comma_is_read_as_the_site_uses_it(prices, expected):
    assert prices_of_first(*prices)[0] == expected


def test_a_list_is_kept_word_for_word_and_reported_once():
    _, built = prices_of_first("42,38", "48,45,20")
    assert built.follow(built.events[0], "offers", "description") == ["42,38"]
    assert (len(built.issues("price-list")), built.issues("number-format")) == (2, [])


@pytest.mark.parametrize(("price", "other"), [("42,38", "15,00"), ("1,250", "42,38")])
def test_a_price_that_may_be_one_amount_or_two_leaves_a_doubt(price, other):
    found, built = prices_of_first(price, "48,45,20", other)
    assert (found, built.follow(built.events[0], "offers", "description")) == ([], [price])
    assert [issue.value for issue in built.issues("price-list-or-decimal")] == [price]
