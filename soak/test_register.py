"""`kill -9` while a source tells the register of its venue, and while the others gain from that."""

from contextlib import ExitStack

import pytest

from artsdata_assets.register import entries
from artsdata_assets.register.entries import HOLDERS, SCOPE, STATEMENTS
from artsdata_assets.store import open_store
from artsdata_assets.store.leases import CLAIMS
from soak.installation import Checkpoint, ids_in, lapse_leases, let_the_daemon_finish, output, published
from soak.killing import finish
from tests.support.samples import event, html
from tests.support.several_sites import K1, K2, Sites, hall

RUN = ("run", "theatre", "seller", "--parallel", "1")
DOOR = {"street": "40, avenue du Phare", "town": "Sept-Îles", "region": "QC"}


def season(code, identifier, singer):
    place = hall(**DOOR, code=code, sameAs=identifier)
    return event("Tide", location=place, performer={"@type": "Person", "name": singer})


OLD, NEW = season("G4R 2X5", K1, "Inès Joly"), season("G4R 1A1", K2, "Luc Roy")


@pytest.fixture
def theatre(back_end):
    """The theatre's own site. A ticket seller and the town give its venue with no postal code and no identifier."""
    with ExitStack() as stack:
        with open_store() as store:
            sites = Sites(store, stack)
            sites.crawl("seller", event("Ebb", "2044-06-02", location=hall(**DOOR)))
            sites.crawl("town", event("Wave", "2044-06-03", location=hall(**DOOR)))
            sites.crawl("theatre", OLD)
            sites.settle()
        yield sites.servers["theatre"]


def register():
    """Returns the register's entries. Fails unless each statement is found under each of its keys."""
    with open_store() as store:
        for filed in STATEMENTS.in_scope(store, SCOPE).values():
            assert all(filed.statement.ref in entries.holders(store, [key])[key] for key in filed.keys)
        holders = {key: sorted(refs) for key, refs in HOLDERS.in_scope(store, SCOPE).items()}
        return holders, [entry for entry in store.entries(scope=SCOPE) if entry.kind not in (CLAIMS.kind, HOLDERS.kind)]


def test_kills_while_the_register_changes(theatre, killer):
    start, before = Checkpoint(), (output(), register())
    theatre.routes["/"] = html(NEW)
    undisturbed = finish(*RUN)
    let_the_daemon_finish()
    after, versions = (output(), register()), published()
    for name in ("seller", "town"):
        old, new = before[0][name], after[0][name]
        assert (b"G4R 2X5" in old, b"G4R 1A1" in new, K2.encode() in new, ids_in(old)) == (
            True,
            True,
            True,
            ids_in(new),
        )

    moments = killer.moments(undisturbed, 15, lambda effect: effect.target == SCOPE)
    for number, moment in enumerate(moments + killer.moments(undisturbed, 5, lambda effect: effect.stage)):
        start.restore()
        theatre.routes["/"] = html(NEW)
        killer.kill(moment, *RUN)
        lapse_leases()
        register()
        assert all(files == versions[name][: len(files)] for name, files in published().items()), moment
        if number % 2:
            # The site goes back on its change, so that the next run does not simply repeat the writes.
            theatre.routes["/"] = html(OLD)
        finish("run", "theatre")
        let_the_daemon_finish()
        assert (output(), register()) == (before if number % 2 else after), moment
        assert number % 2 or published() == versions, moment
