import pytest

from artsdata_assets.repairs.geography import PARTS
from tests.support.repairing import as_markup, codes, repair, simple
from tests.support.samples import event, place


def line_of(address):
    return "|".join(address.get(name, "") for name in PARTS)


def address_from(line):
    return {"@type": "PostalAddress"} | {name: part for name, part in zip(PARTS, line.split("|"), strict=True) if part}


def repaired_once_for_all(markup):
    page = repair(markup)
    assert simple(repair(*map(as_markup, page.entities)).entities) == simple(page.entities)
    return page


@pytest.mark.parametrize(
    ("stated", "expected", "is_doubted"),
    [
        ("|G4R 2X5||Sept-Îles|", "|Sept-Îles|QC|G4R 2X5|CA", False),
        ("|g1r4p5|QC|Québec|", "|Québec|QC|G1R 4P5|CA", False),
        ("|G4R 2X5||QC|", "||QC|G4R 2X5|CA", False),
        ("|Sept-Îles|G4R 2X5|Québec|", "|Sept-Îles|QC|G4R 2X5|CA", False),
        ("|Sept-Îles||Canada|G4R 2X5", "|Sept-Îles|QC|G4R 2X5|CA", False),
        ("|QC|Rimouski||", "|Rimouski|QC||", False),
        ("|05401|VT|Burlington|US", "|Burlington|VT|05401|US", False),
        ("|Sept-Îles (Québec) G4R 2X5|||", "|Sept-Îles|QC|G4R 2X5|CA", False),
        ("|Regina|SK S4P 3Y2||", "|Regina|SK|S4P 3Y2|CA", False),
        ("|G4R 2X5||G5L 1A1|", "|G4R 2X5|QC|G5L 1A1|CA", False),
        ("|||X0A 0H0|", "||NU|X0A 0H0|CA", False),
        ("|||X9Z 0H0|", "|||X9Z 0H0|CA", True),
        ("|Ottawa||K1A 0A9|", "|Ottawa|ON|K1A 0A9|CA", False),
        ("|Gatineau||K1A 0M8|", "|Gatineau||K1A 0M8|CA", True),
        ("|Montréal||T5J 0A1|", "|Montréal||T5J 0A1|CA", True),
        ("|Windsor||J1S 2L7|", "|Windsor|QC|J1S 2L7|CA", False),
        ("|Gaspé||A1A 1A1|", "|Gaspé||A1A 1A1|", True),
        ("|Paris||T5J 0A1|FR", "|Paris||T5J 0A1|FR", True),
        ("|London||SW1A 1AA|", "|London||SW1A 1AA|", False),
        ("N/A|Gaspé|Non spécifié|TBD|", "|Gaspé|||", False),
        ("|Lévis|Québec (QC)||", "|Lévis|QC||", False),
        ("||QC - Québec|G6V 1A1|", "||QC|G6V 1A1|CA", False),
        ("|Dieppe|New Brunswick / Nouveau-Brunswick||", "|Dieppe|NB||", False),
        ("|Guelph|Ontario ON||CA", "|Guelph|ON||CA", False),
        ("|Guelph|Ontario, Canada||", "|Guelph|ON||", False),
        ("||Ontario (QC)||CA", "||Ontario (QC)||CA", True),
        ("||Montréal (QC)||CA", "||Montréal (QC)||CA", True),
        ("||Ontario, CA||US", "||Ontario, CA||US", False),
        ("9, rue du Cap, Québec (QC)||||", "9, rue du Cap|Québec|QC||", False),
        ("|Fargo|ND||US", "|Fargo|ND||US", False),
    ],
)
def test_each_part_of_an_address_is_in_its_field(stated, expected, is_doubted):
    page = repaired_once_for_all(place(address=address_from(stated)))
    assert line_of(simple(page.entities)["address"]) == expected
    assert ("address-unrecognised" in codes(page)) == is_doubted


@pytest.mark.parametrize("line", ["NL(ON, ON", "Gaspé (QC), QC", "TBA, QC", "QC, QC, QC"])
def test_what_one_repair_of_an_address_uncovers_is_repaired_too(line):
    repaired_once_for_all(place(address=line))


@pytest.mark.parametrize(
    ("stated", "name", "address"),
    [
        ("Le Phare, 9, rue du Cap Rimouski (Québec) G5L 1A1", "Le Phare", "9, rue du Cap|Rimouski|QC|G5L 1A1|CA"),
        ("Kelp Hall - 12 Main St, Wolfville, NS B4P 1A1", "Kelp Hall", "12 Main St|Wolfville|NS|B4P 1A1|CA"),
        ("Kelp Hall (12 Queen Street West)", "Kelp Hall", "12 Queen Street West||||"),
        ("Kelp Hall, #200-12 Main St SW, Calgary, AB T2P 1A1", "Kelp Hall", "#200-12 Main St SW|Calgary|AB|T2P 1A1|CA"),
        ("Kelp Hall, 12 Main St, Toronto", "Kelp Hall", "12 Main St|Toronto|||"),
        ("Salle 2, Le Phare, 90, 3e Avenue, Amos, QC", "Salle 2, Le Phare", "90, 3e Avenue|Amos|QC||"),
        ("Sainte-Brume 6300 Av. du Cap", "Sainte-Brume", "6300 Av. du Cap||||"),
        ("Le Phare, 45 Saint-Denis, Amos, QC", "Le Phare", "45 Saint-Denis|Amos|QC||"),
        ("Kelp Barn 120 Main St Red Deer AB T4N 1A1", "Kelp Barn", "120 Main St|Red Deer|AB|T4N 1A1|CA"),
        ("Le Phare, 45 Saint-Denis J9T 1A1", "Le Phare", "45 Saint-Denis||QC|J9T 1A1|CA"),
        ("Kelp Hall 12 Main St Toronto", "Kelp Hall", "12 Main St|Toronto|||"),
        ("Hall 12 Main St Wolfville", "Hall", "12 Main St|Wolfville|||"),
        ("Kelp Hall 12 Main St", "Kelp Hall", "12 Main St||||"),
        ("Kelp Hall 12 Main St Kelpville", "Kelp Hall", "12 Main St Kelpville||||"),
        ("Kelp Hall 12 Queen St West", "Kelp Hall", "12 Queen St West||||"),
        ("Kelp Barn 12 Queen St West Toronto", "Kelp Barn", "12 Queen St West|Toronto|||"),
        ("Kelp Barn 12 Main St North Vancouver", "Kelp Barn", "12 Main St|North Vancouver|||"),
        ("Kelp Barn 12 Main St Wolfville NS B4P 1A1", "Kelp Barn", "12 Main St|Wolfville|NS|B4P 1A1|CA"),
        ("Le Phare 9 rue du Cap Rimouski", "Le Phare", "9 rue du Cap|Rimouski|||"),
        ("Le Phare, 9 rue de Rimouski", "Le Phare", "9 rue de Rimouski||||"),
        ("Le Phare, 9 rue Sherbrooke", "Le Phare", "9 rue Sherbrooke||||"),
        ("Le Phare, 9 avenue Louis Amos", "Le Phare", "9 avenue Louis Amos||||"),
        ("Kelp Hall, Wolfville, NS", "Kelp Hall", "|Wolfville|NS||"),
        ("9, rue du Cap, Amos, QC", "9, rue du Cap, Amos, QC", "9, rue du Cap|Amos|QC||"),
    ],
)
def test_an_address_is_read_out_of_a_name(stated, name, address):
    found = simple(repaired_once_for_all({"@type": "Place", "name": stated}).entities)
    assert (found["name"], line_of(found["address"])) == (name, address)


@pytest.mark.parametrize(
    "name",
    [
        *("Studio 54", "Pier 21", "Salle 2, Place des Marées", "Salle 200, rue du Cap", "Club 21 Main Street"),
        *("12 Main Street Theatre", "Le Phare, Grande Scène, Québec", "Théâtre du 100e Rang", "Kelp Hall, Room 12"),
        *("Club 21 Main Street Toronto", "Kelp Studio 2 Main St Toronto", "Pier 21 Marginal Road Halifax"),
        *("Kelp Barn 12 Main St", "Hall 12 Main St", "Kelp Hall 12 Main Street Theatre"),
    ],
)
def test_a_number_in_a_name_is_no_address(name):
    assert simple(repair({"@type": "Place", "name": name}).entities) == {"@type": "Place", "name": name}


@pytest.mark.parametrize(("number", "is_cut"), [(40, True), (41, False)])
def test_a_name_keeps_an_address_that_is_not_the_places(number, is_cut):
    name = f"Le Phare, {number} av. du Phare"
    found = simple(repair(place(name)).entities)
    assert (found["name"], found["address"]) == ("Le Phare" if is_cut else name, place()["address"])


@pytest.mark.parametrize(
    "name", ["Non spécifié", "NON PRÉCISÉE", "Not specified", "Lieu à confirmer", "Venue TBA", "s.o."]
)
def test_a_placeholder_is_no_name(name):
    show = event(
        "A", location=place(name), organizer={"@type": "Organization", "name": name, "url": "/"}, performer=name
    )
    found = simple(repair(show).entities)
    assert found.keys().isdisjoint({"organizer", "performer"})
    assert found["location"] == {"@type": "Place", "address": place()["address"]}


@pytest.mark.parametrize(
    "name", ["Unknown Pleasures", "No Doubt", "Salle Inconnue du Nord", "TBA Collective", "La Place"]
)
def test_a_name_may_hold_the_words_of_a_placeholder(name):
    assert (
        simple(repair(event("A", performer={"@type": "MusicGroup", "name": name})).entities)["performer"]["name"]
        == name
    )


@pytest.mark.parametrize(
    ("title", "kept", "code"),
    [("Non spécifié", None, "thing-placeholder"), ("TBA", "TBA", "title-placeholder"), ("Unknown", "Unknown", None)],
)
def test_placeholders_in_titles(title, kept, code):
    page = repair(event(title))
    assert (simple(page.entities).get("name"), codes(page)) == (kept, {code} - {None})
