import msgspec
from hypothesis import assume, given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from artsdata_assets.model.entities import innermost_first
from artsdata_assets.model.graph import Link, RepairedPage
from tests.support.repairing import PAGE, as_markup, repair

PIECES = [
    *(
        "2044-5-12",
        "2044-07-01T00:00",
        "T19:30",
        "-0400",
        "Z",
        " 8 PM",
        "12 mai 2044",
        "24,50",
        " $",
        " - ",
        "PT",
        "1h",
    ),
    *(
        "&amp;",
        "&lt;b&gt;",
        "<p>",
        "\\n",
        "e\u0301",
        "Ã©",
        " ",
        ", ",
        "\n",
        "Orage",
        "Salle",
        "ANNULÉ",
        "complet",
        "CAN",
    ),
    *("2 rue A", "Québec", "g4r2x5", "Canada", "https://a.example/", "../b c.jpg", "#", "%", "Q42", "inStock", "false"),
    *("NL(ON", "ON", "%26", "%2526", "</p", "Ãƒ", "N/A", "12 Main St", "48,45", "X0A 0H0", "(", ")"),
]
NAMES = st.sampled_from(
    [
        "@id",
        "name",
        "description",
        "startDate",
        "endDate",
        "doorTime",
        "duration",
        "location",
        "address",
        "streetAddress",
        "addressLocality",
        "postalCode",
        "addressRegion",
        "addressCountry",
        "offers",
        "price",
        "lowPrice",
        "priceCurrency",
        "availability",
        "url",
        "image",
        "sameAs",
        "identifier",
        "performer",
        "subEvent",
        "item",
        "telephone",
        "keywords",
        "latitude",
        "inLanguage",
        "eventStatus",
        "unknown",
    ]
)
TYPES = st.sampled_from(
    ["Event", "musicEvent", "Place", "BarOrPub", "PostalAddress", "Offer", "Person", "WebSite", "ListItem", "WebPage"]
)
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
SCALARS = TEXTS | st.none() | st.booleans() | st.integers() | st.floats()
RULES = st.fixed_dictionaries(
    {},
    optional={
        "timezone": st.just("America/Toronto"),
        "placeholder_times": st.just("00:00"),
        "strip_site_name": st.just("Salle"),
        "status_from_title": st.booleans(),
        "availability_from_title": st.booleans(),
    },
)


def nodes(values):
    return st.builds(lambda kind, found: {"@type": kind} | found, TYPES, st.dictionaries(NAMES, values, max_size=6))


MARKUP = nodes(st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | nodes(inner), max_leaves=10))
KEYS = NAMES | st.sampled_from(["@type", "@value", "@language", "@list", "@graph"]) | st.text(max_size=4)
ANY_JSON = st.recursive(
    SCALARS | TYPES | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=6),
    max_leaves=25,
)


def unlabelled(markup):
    """Canonicalisation gives blank nodes new labels, or none."""
    if isinstance(markup, dict):
        return {key: unlabelled(value) for key, value in markup.items() if key != "@id" or value[0] != "_"}
    return [unlabelled(item) for item in markup] if isinstance(markup, list) else markup


@given(st.lists(MARKUP, max_size=3), RULES)
def test_repair_is_idempotent(markup, rules):
    once = [as_markup(entity) for entity in repair(*markup, **rules).entities]
    # A second reading drops the labels that nothing refers to, and with them all that told two things apart.
    assume(len(set(map(repr, unlabelled(once)))) == len(set(map(repr, once))))
    twice = [as_markup(entity) for entity in repair(*once, **rules).entities]
    assert unlabelled(twice) == unlabelled(once)


@given(st.lists(ANY_JSON | MARKUP, max_size=3), RULES)
def test_any_json_gives_a_page_that_can_be_stored_and_published(markup, rules):
    page = repair(*markup, **rules)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(page), type=RepairedPage) == page
    for entity in innermost_first(page.entities):
        for value in (value for values in entity.properties.values() for value in values):
            assert value.origin.pages == (PAGE,)
            assert not isinstance(value, Link) or NamedNode(value.iri)
