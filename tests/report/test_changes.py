from artsdata_assets.model.graph import Link
from artsdata_assets.report.changes import Changes, compare
from artsdata_assets.report.differences import Difference
from tests.support.flat_graphs import SITE, graph_of
from tests.support.samples import event, place


def show(name, **more):
    return event(name, **more) | {"@id": f"{SITE}/id/{name}"}


def differences(old, new):
    [changed] = compare(graph_of(old), graph_of(new)).changed
    return changed.differences


def test_each_event_is_in_one_list():
    called_off = {"eventStatus": "EventCancelled"}
    old = graph_of(show("Same"), show("Moved"), show("Off"), show("Gone"), show("StillOff", **called_off))
    new = graph_of(
        show("New"),
        show("StillOff", **called_off),
        show("Off", description="Désolés", **called_off),
        show("Moved", start="2044-06-01"),
        show("Same"),
    )
    changes = compare(old, new)
    lists = (changes.added, changes.changed, changes.cancelled, changes.gone)
    assert [[listed.name for listed in found] for found in lists] == [["New"], ["Moved"], ["Off"], ["Gone"]]
    assert changes.changed[0].differences == [Difference("startDate", "2044-05-12T19:30:00-04:00", "2044-06-01")]
    assert changes.unchanged == 2


def test_a_change_inside_a_nested_node_is_named_by_its_path():
    old = show("A", offers={"@type": "Offer", "price": "20"})
    new = show("A", offers={"@type": "Offer", "price": "25"}, location=place(postal_code="G4R 1A1"))
    assert differences(old, new) == [
        Difference("location.address.postalCode", "G4R 2X5", "G4R 1A1"),
        Difference("offers.price", "20", "25"),
    ]


def test_among_many_values_only_those_that_differ_are_shown():
    def cast(last, **more):
        people = [{"@type": "Person", "name": f"Voix {number}"} for number in range(12)]
        return show("A", performer=[*people, {"@type": "Person", "name": last} | more])

    assert differences(cast("Inès"), cast("Paul")) == [Difference("performer", "Inès", "Paul")]
    assert differences(cast("Inès"), cast("Inès", jobTitle="Alto")) == [
        Difference("performer.jobTitle", "", "Alto", of="Inès")
    ]


def test_another_date_on_one_page_is_another_event_but_a_lost_date_is_not():
    def version(number, start):
        return graph_of(event("A", start) | {"@id": f"urn:{number}"})

    assert len(compare(version(1, "2044-05-01"), version(2, "2044-05-08")).gone) == 1
    assert len(compare(version(1, "2044-05-01"), version(2, None)).changed) == 1
    assert len(compare(version(2, None), version(1, "2044-05-01")).changed) == 1


def test_another_venue_is_one_change():
    assert differences(show("A"), show("A", location=place("Grange", "J1H 1A1"))) == [
        Difference("location", "Théâtre des Marées", "Grange")
    ]


def test_a_long_text_is_shown_where_it_differs():
    old, new = (show("A", description=f"{'mot ' * 500}{word}{' mot' * 500}") for word in ("lundi", "mardi"))
    [difference] = differences(old, new)
    assert ("lundi" in difference.before, "mardi" in difference.after, len(difference.after)) == (True, True, 202)


def test_blank_labels_the_order_of_values_and_source_pages_are_no_change():
    def version(label, keywords):
        blank = {"@id": f"_:{label}", "page": f"{SITE}/{label}", "location": place() | {"@id": f"_:place{label}"}}
        return graph_of(event("A", keywords=keywords) | blank)

    assert compare(version("a", ["x", "y"]), version("b", ["y", "x"])) == Changes(unchanged=1)


def test_an_event_with_a_new_id_is_changed_rather_than_gone():
    assert differences(show("A"), show("A") | {"@id": "urn:new"}) == [Difference("@id", f"{SITE}/id/A", "urn:new")]


def test_a_cycle_ends():
    def version(phone):
        member = {"@type": "Person", "name": "Soliste", "memberOf": Link("urn:troupe"), "telephone": phone}
        return show("A", organizer={"@id": "urn:troupe", "@type": "Organization", "member": member})

    assert Difference("organizer.member.telephone", "1", "2") in differences(version("1"), version("2"))


def test_a_source_with_no_event_still_shows_a_change():
    old, new = (graph_of({"@type": "Person", "name": name}) for name in ("Un", "Deux"))
    assert compare(old, new).other_entities == 1
