"""Two sources with something of everything for a steward to look at."""

from types import SimpleNamespace

from tests.support.samples import event, place
from tests.support.venue import Venue

QUAI = {"@type": "Place", "name": "Le Quai des Brumes"}
INES = {"@type": "Person", "name": "Inès Joly"}


def season(theatre_start="2044-05-12T19:30:00-04:00", price="32"):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "CAD", "url": "https://billets.example/maree"}
    return [
        event(
            "Marée haute",
            theatre_start,
            description="Un concert pour  violoncelle et vagues, créé sur la Côte-Nord.",
            image="https://theatre.example/maree.png",
            performer=INES,
            offers=offer,
        ),
        event("Contes du large", "2044-05-12T14:00:00-04:00", eventStatus="EventCancelled"),
        event("Jazz de minuit", "2044-05-14T21:00:00-04:00", location=QUAI, performer={**INES, "name": "Trio Varech"}),
        event("Soirée jazz au quai", "2044-05-14T21:30:00-04:00", location=QUAI),
        event("Le Bal des battures", "2044-06-01T20:00:00-04:00", location=place("Salle Jean-Marc", None)),
    ]


def coast(store, site, elsewhere):
    theatre = Venue(store, site, "theatre").crawl(*season(), lang="fr")
    linked = INES | {"name": "Ines Joly-Roy", "sameAs": "http://www.wikidata.org/entity/Q4115189"}
    tickets = Venue(store, elsewhere, "tickets").crawl(
        event("Marée haute"), event("Récital", "2044-07-02T20:00:00-04:00", performer=linked), lang="fr"
    )
    return SimpleNamespace(theatre=theatre, tickets=tickets)
