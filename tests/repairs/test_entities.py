import pytest

from artsdata_assets.model.entities import innermost_first
from tests.support.repairing import codes, repair, simple
from tests.support.samples import event, place

PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")


def value_of(name, stated):
    page = repair(event("A", **{name: stated}))
    return simple(page.entities[0].properties.get(name, [])), codes(page)


@pytest.mark.parametrize(
    ("line", "parts"),
    {
        "40, av. du Phare, Sept-Îles (Québec) g4r2x5": "40, av. du Phare|Sept-Îles|QC|G4R 2X5|CA",
        "1 Elgin St, Ottawa ON K1P 5W1, Canada": "1 Elgin St|Ottawa|ON|K1P 5W1|CA",
        "9 Water St, St. John's, Newfoundland and Labrador": "9 Water St|St. John's|NL||",
        "12 rue Saint-Jean, Québec, G1R 1A1": "12 rue Saint-Jean|Québec|QC|G1R 1A1|CA",
        "12, rue Ontario H2X 1Y4": "12, rue Ontario||QC|H2X 1Y4|CA",
        "5 Main St, Los Angeles, CA 90012": "5 Main St|Los Angeles|CA|90012|",
        "2 rue du Port<br>Gaspé, QC\nG4X 1A1": "2 rue du Port|Gaspé|QC|G4X 1A1|CA",
        "2 rue du Port, Gaspé, Canada": "2 rue du Port|Gaspé|||CA",
        "175, rue Ontario Est Montréal (Québec) H2X 1Z8": "175, rue Ontario Est|Montréal|QC|H2X 1Z8|CA",
        "175, rue du Port Amqui (Québec) G5J 1A1": "175, rue du Port Amqui||QC|G5J 1A1|CA",
        "9 Main St North Vancouver BC": "9 Main St|North Vancouver|BC||",
        "12 rue de Montréal, QC": "12 rue de Montréal||QC||",
        "12, Saint-Denis, H2X 1Z8": "12, Saint-Denis||QC|H2X 1Z8|CA",
        "10, Ontario": "10, Ontario||||",
        "5 King St, Elora Ontario N0B 1S0": "5 King St|Elora|ON|N0B 1S0|CA",
        "5 King St, Unit B, ON": "5 King St, Unit B||ON||",
        "5 King St, false, ON": "5 King St||ON||",
        "5 King St, Elora, ON, Elora, ON N0B 1S0": "5 King St|Elora|ON|N0B 1S0|CA",
        "Behind the old mill": "Behind the old mill||||",
    }.items(),
)
def test_an_address_on_one_line(line, parts):
    address = value_of("location", {"@type": "Place", "address": line})[0]["address"]
    assert "|".join(address.get(name, "") for name in PARTS) == parts


@pytest.mark.parametrize(
    "stated",
    [
        {"streetAddress": "2 rue du Port", "addressLocality": "Gaspé", "addressRegion": "QC"},
        {"address": {"@type": "PostalAddress", "name": "2 rue du Port, Gaspé, QC"}},
        {"address": {"@type": "Place", "streetAddress": "2 rue du Port", "addressLocality": "Gaspé (Québec)"}},
        {"address": {"streetAddress": "2 rue du Port, Gaspé, QC", "addressRegion": "Québec"}},
        {"@type": "Organization", "address": "2 rue du Port, Gaspé, QC"},
        {"@type": "Venue", "address": "2 rue du Port, Gaspé, QC", "geo": {"latitude": 0, "longitude": "0.0"}},
    ],
)
def test_a_misshapen_place_is_put_in_shape(stated):
    address = {"streetAddress": "2 rue du Port", "addressLocality": "Gaspé", "addressRegion": "QC"}
    venue = {"@type": "Place", "name": "Grange"}
    assert value_of("location", venue | stated)[0] == venue | {"address": {"@type": "PostalAddress"} | address}


def test_a_local_business_that_organizes_is_an_organization():
    assert value_of("organizer", {"@type": "BarOrPub", "name": "Le Quai"})[0]["@type"] == "Organization"


def test_a_name_that_resembles_a_placeholder_is_kept():
    assert value_of("performer", ["Avenir", "À venir", "Nä", "N/A"])[0] == [{"name": "Avenir"}, {"name": "Nä"}]


def test_a_price_in_another_currency_than_its_offer_is_no_amount():
    offer = {"@type": "Offer", "priceCurrency": "CAD"}
    assert value_of("offers", offer | {"price": "25 €"})[0] == offer | {"description": "25 €"}


def test_an_address_fits_the_closed_shape_and_its_details_go_to_the_place():
    address = {"name": "Grange", "telephone": "418 555-0100", "description": "Red door", "streetAddress": "2 rang Est"}
    address |= {
        "postOfficeBoxNumber": 7,
        "postalCode": "Gaspé",
        "addressCountry": {"@type": "Country", "name": "Canada"},
    }
    location, found = value_of("location", {"@type": "PostalAddress"} | address)
    assert location == {
        "@type": "Place",
        "name": "Grange",
        "telephone": "+1-418-555-0100",
        "address": {
            "@type": "PostalAddress",
            "streetAddress": "2 rang Est, PO Box 7",
            "addressLocality": "Gaspé",
            "addressCountry": "CA",
        },
    }
    assert "address-extra-dropped" in found


@pytest.mark.parametrize("code", ["G4R", "V6B 1A1", "G4R 2X"])
def test_a_doubtful_postal_code_is_kept(code):
    location, found = value_of("location", place(postal_code=code))
    assert (location["address"]["postalCode"], found) == (code, {"address-unrecognised"})


@pytest.mark.parametrize("text", ["Salle Bleue - 2 rue du Port, Gaspé, QC", "Salle Bleue, Gaspé (Québec)"])
def test_a_location_in_text_gives_a_name_and_an_address(text):
    location, _ = value_of("location", text)
    assert (location["name"], location["address"]["addressLocality"]) == ("Salle Bleue", "Gaspé")


def test_text_where_a_thing_is_expected():
    assert value_of("location", "Parc du Phare")[0] == {"@type": "Place", "name": "Parc du Phare"}
    assert value_of("performer", "Trio Nord") == ({"name": "Trio Nord"}, {"agent-from-text"})
    assert value_of("offers", "https://t.example/1")[0] == {"@type": "Offer", "url": "https://t.example/1"}


def test_an_empty_place_is_no_location():
    assert value_of("location", {"@type": "Place", "name": "", "address": {"@type": "PostalAddress"}})[0] == []


def test_a_local_business_is_a_place():
    location, _ = value_of("location", {"@type": "BarOrPub", "name": "Le Quai"})
    assert location == {"@type": "Place", "name": "Le Quai", "additionalType": "http://schema.org/BarOrPub"}


def test_the_address_of_an_online_event_is_a_virtual_location():
    page = repair(event("A", location="https://stream.example/a", eventAttendanceMode="online"))
    assert simple(page.entities)["location"] == {"@type": "VirtualLocation", "url": "https://stream.example/a"}


@pytest.mark.parametrize(
    ("price", "expected"),
    [
        ("24,50 $", {"price": "24.5"}),
        ("CA$30", {"price": "30", "priceCurrency": "CAD"}),
        ("12 €", {"price": "12", "priceCurrency": "EUR"}),
        ("Gratuit", {"price": "0"}),
        ("Gratuit / Free", {"price": "0"}),
        ("21 - 38", {"@type": "AggregateOffer", "lowPrice": "21", "highPrice": "38"}),
        ("de 21 $ à 38 $", {"@type": "AggregateOffer", "lowPrice": "21", "highPrice": "38"}),
        ("20 $ ou 15 $ étudiant", {"description": "20 $ ou 15 $ étudiant"}),
        ("1.200 €", {"description": "1.200 €"}),
        ({"@type": "MonetaryAmount", "value": 18, "currency": "CAN"}, {"price": "18", "priceCurrency": "CAD"}),
        ({"label": "Étudiant", "cost": "15"}, {"description": "15 – Étudiant"}),
    ],
)
def test_prices(price, expected):
    assert value_of("offers", {"@type": "Offer", "price": price})[0] == {"@type": "Offer"} | expected


def test_us_dollars_in_canada_are_only_doubted():
    offer = {"@type": "Offer", "priceCurrency": "USD"}
    assert value_of("offers", offer) == (offer, {"currency-foreign"})


@pytest.mark.parametrize(
    ("identifier", "link"),
    [
        ("0000 0001 2146 438X", "https://isni.org/isni/000000012146438X"),
        ({"@type": "PropertyValue", "propertyID": "Wikidata", "value": "Q42"}, "http://www.wikidata.org/entity/Q42"),
        ("0000 0001 2146 4381", None),
        ("0000123", None),
        ("Q42", None),
    ],
)
def test_identifiers_become_links_only_when_sure(identifier, link):
    assert value_of("performer", {"@type": "Person", "identifier": identifier})[0].get("sameAs") == link


def test_furniture_goes_and_what_it_holds_stays():
    listing = {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": event(name)} for name in "AB"]}
    site = {"@type": "WebSite", "name": "Site", "publisher": {"@type": "Organization", "name": "C"}}
    tags = {"@id": "https://venue.example/", "http://ogp.me/ns#title": "Title"}
    page = repair({"@type": "WebPage", "mainEntity": listing, "isPartOf": site}, site, tags)
    assert [simple(entity)["name"] for entity in page.entities] == ["C", "A", "B"]
    assert codes(page) == {"furniture"}


def test_an_event_keeps_its_web_page_and_the_items_of_its_lists():
    web_page = {"@type": "WebPage", "name": "Page", "breadcrumb": {"@type": "BreadcrumbList", "name": "Home"}}
    assert value_of("mainEntityOfPage", web_page)[0] == {"@type": "WebPage", "name": "Page"}
    parts = {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": event("Part")}]}
    assert value_of("subEvent", parts)[0]["name"] == "Part"


@pytest.mark.parametrize("wrapper", ["WebPage", "CreativeWork", "ItemList"])
def test_an_event_is_found_at_any_depth(wrapper):
    node = event("Deep")
    for _ in range(60):
        node = {"@type": wrapper, "name": "Wrapper", "about": [node]}
    assert "Deep" in [simple(entity).get("name") for entity in innermost_first(repair(node).entities)]


@pytest.mark.parametrize(
    ("price", "amounts"),
    [
        ("25$ + tx", ["25"]),
        ("24,50 $ + taxes et frais de service", ["24.5"]),
        ("$25+HST", ["25"]),
        ("$25 (plus applicable taxes & fees)", ["25"]),
        ("25 $ (taxes incluses)", ["25"]),
        ("25 $ par personne, taxes en sus", ["25"]),
        ("20 $ - 30 $ + tx", ["20", "30"]),
        ("30 $ / 20 $ + TPS/TVQ", ["20", "30"]),
        ("30$ + tx / 20$ + tx", ["20", "30"]),
        ("25 $ + 5 $ de frais", []),
        ("25 $ + consommation", []),
        ("$25 + taxi", []),
        ("$25+", []),
        ("$3 fee", []),
        ("25 $ par mois", []),
        ("Gratuit + frais", []),
    ],
)
def test_words_on_taxes_and_fees_leave_the_amount_and_are_kept(price, amounts):
    offer = value_of("offers", {"@type": "Offer", "price": price})[0]
    assert [offer[name] for name in ("price", "lowPrice", "highPrice") if name in offer] == amounts
    assert offer["description"] == price


def test_a_wording_given_for_two_prices_is_kept_once():
    offer = {"@type": "AggregateOffer", "lowPrice": "Selon vos moyens", "highPrice": "Selon vos moyens"}
    assert value_of("offers", offer)[0] == {"@type": "AggregateOffer", "description": "Selon vos moyens"}


def test_a_label_that_the_page_never_describes_is_left_out():
    page = repair(event("A", organizer={"@type": "Organization", "@id": "company_3"}))
    assert ("organizer" in simple(page.entities), codes(page)) == (False, {"thing-empty"})
