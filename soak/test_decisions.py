"""`kill -9` while a steward's decisions are recorded, accepted, undone and applied."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from artsdata_assets.deciding.listing import waiting_sources
from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.inbox.listing import list_items
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.store import open_store
from soak.installation import Checkpoint, ids_in, lapse_leases, let_the_daemon_finish, output, published
from soak.killing import finish
from tests.support.command import artsdata
from tests.support.samples import event, place
from tests.support.several_sites import Sites, hall

APPLY = ("decide", "apply", "--parallel", "1")


@pytest.fixture
def sources(back_end):
    """One source gives a show twice on each of three nights. Two give a venue that lacks a street."""
    nights = [f"2044-05-{day}T19:30:00-04:00" for day in (12, 13, 14)]
    twice = [event(title, night) for night in nights for title in ("Hamlet", "Hamlet, prince du Danemark")]
    barn = hall("La Grange à Léon", town="Gaspé")
    with ExitStack() as stack:
        with open_store() as store:
            sites = Sites(store, stack)
            sites.crawl("theatre", *twice, event("Tide", "2044-06-01", location=barn))
            sites.crawl("seller", event("Ebb", "2044-06-02", location=barn), event("Wave", location=place()))
            sites.settle()
        yield


def id_of(name, source):
    return next(node.id for node in read_graph(output()[source]).values() if node.text("name") == name)


def item(kind, words=""):
    with open_store() as store:
        return next(found.id for found in list_items(store) if found.kind == kind and words in found.message.en)


def decided():
    """Returns the log without its times, and the inbox."""
    with open_store() as store:
        log = [replace(d, time=None, undone=d.undone and d.undone.author) for d in all_decisions(store)]
        return log, [found.id for found in list_items(store)]


def commands():
    """Yields a steward's commands, each once the one before has been done, with the decisions that it touches."""
    address = "address.streetAddress=7, rue du Quai", "address.postalCode=G4X 1A1"
    yield ("fix", id_of("Théâtre des Marées", "theatre"), "address.postalCode=G4R 1A1"), 1
    yield ("accept", item("duplicate", "Hamlet")), 3
    yield ("hide", id_of("Ebb", "seller")), 1
    yield ("undo", "3"), 3
    yield ("accept", item("incomplete-venue"), *address), 1
    yield ("dismiss", item("unlinked-venue")), 1
    yield ("undo",), 1


def test_kills_while_decisions_are_recorded_accepted_and_undone(sources, killer):
    for words, count in commands():
        start, before = Checkpoint(), decided()
        undisturbed, after = finish("decide", *words), decided()
        assert sum(decision not in before[0] for decision in after[0]) == count, words
        first_line = next(n for n, effect in enumerate(undisturbed.effects) if effect.target == "output")
        for moment in killer.every_moment(undisturbed, undisturbed.effects[: first_line + 2].__contains__):
            start.restore()
            acknowledged = killer.kill(moment, "decide", *words).out
            found = decided()
            assert found in ([after] if acknowledged else [before, after]), (words, moment)
            if found == before:
                assert (finish("decide", *words).out, decided()) == (undisturbed.out, after), (words, moment)


@pytest.mark.parametrize("is_undone", [False, True], ids=["made", "undone"])
def test_kills_while_decisions_are_applied(sources, killer, is_undone):
    first = output()
    artsdata("decide", "fix", id_of("Théâtre des Marées", "theatre"), "address.postalCode=G4R 1A1")
    artsdata("decide", "accept", item("duplicate", "Hamlet"))
    if is_undone:
        finish(*APPLY)
        artsdata("decide", "undo", "1")
        artsdata("decide", "undo", "2")
    start, before = Checkpoint(), output()
    undisturbed = finish(*APPLY)
    end = published(), output(), decided()
    assert all(output()[name] != before[name] for name in before)
    assert output() == first if is_undone else all(ids_in(output()[name]) <= ids_in(first[name]) for name in first)
    for number, moment in enumerate(killer.moments(undisturbed, 10, lambda effect: effect.stage)):
        start.restore()
        killer.kill(moment, *APPLY)
        lapse_leases()
        assert all(files == end[0][name][: len(files)] for name, files in published().items()), moment
        with open_store() as store:
            behind = {name for name, data in output().items() if data != end[1][name]}
            assert behind <= set(waiting_sources(store, load_catalog())), f"said to be applied after {moment}"
        if number % 2:
            let_the_daemon_finish()
        else:
            finish(*APPLY)
        assert (published(), output(), decided()) == end, moment
