import pytest

from tests.support.repairing import codes, repair, simple
from tests.support.samples import event


def garbled(text, times=1):
    for _ in range(times):
        text = text.encode().decode("cp1252")
    return text


@pytest.mark.parametrize(
    ("stated", "expected"),
    {
        garbled("Théâtre"): "Théâtre",
        garbled("Théâtre", 2): "Théâtre",
        garbled("L’Œil à l’été", 2): "L’Œil à l’été",
        garbled("Fête 🎉"): "Fête 🎉",
        "Marée et " + garbled("forêt"): "Marée et forêt",
        "&Atilde;&copy;t&Atilde;&copy;": "été",
        "L\x92Orage": "L’Orage",
        "Moss %26 Fern": "Moss & Fern",
        "L%27%C3%A9t%C3%A9%20indien": "L'été indien",
        "100%25 jazz": "100% jazz",
        "Top%2040%20hits": "Top 40 hits",
        "Brume</b et orage": "Brume et orage",
    }.items(),
)
def test_text_is_restored(stated, expected):
    assert simple(repair(event(stated)).entities)["name"] == expected


@pytest.mark.parametrize(
    "title",
    [
        *("SÃO PAULO", "ÂME ET THÉÂTRE", "L’ÉTÉ…", "Créée à Noël", "“CAFÉ”", "Ｊazz ﬁn"),
        *("100%Découverte", "10%20%30%", "50% off", "100%Bach", "99%ers", "Voir https://a.example/b%20c"),
        *("I </3 you", "a </ b", "</pas une balise"),
    ],
)
def test_sound_text_is_left_alone(title):
    page = repair(event(title))
    assert (simple(page.entities)["name"], codes(page)) == (title, set())


@pytest.mark.parametrize("text", ["<p>One.</p\n\n<p>Two.</p>", "<p>One.</p<p>Two.</p", "<div>One.</div Two."])
def test_a_closing_tag_needs_no_bracket(text):
    assert simple(repair(event("A", description=text)).entities)["description"] == "One.\n\nTwo."


def test_an_identifier_keeps_its_percent_codes():
    assert simple(repair(event("A", identifier="a%20b")).entities)["identifier"] == "a%20b"


def test_lost_characters_are_doubted():
    [issue] = repair(event("Caf\ufffd")).issues
    assert (issue.kind.code, issue.kind.level, issue.property) == ("text-damaged", "doubt", "name")


@pytest.mark.parametrize(
    ("stated", "expected"),
    {
        "tickets.example.com/a/b": {"url": "https://tickets.example.com/a/b"},
        "billets.example/orage?n=1": {"url": "https://billets.example/orage?n=1"},
        "/billets/12": {"url": "https://venue.example/billets/12"},
        "25.00/person": {"price": "25", "description": "25.00/person"},
        "See tickets.example.com": {"description": "See tickets.example.com"},
    }.items(),
)
def test_an_offer_given_as_a_url_needs_no_scheme(stated, expected):
    assert simple(repair(event("A", offers=stated)).entities)["offers"] == {"@type": "Offer"} | expected
