"""What a steward can do about a run that failed. The failure's own message is for the administrator, in English."""

from artsdata_assets.errors import Category
from artsdata_assets.model.sentence import Sentence

PASS_IT_ON = Sentence(
    "Pass the technical details to whoever runs the desk.",
    "Transmettez les détails techniques à la personne qui administre le pupitre.",
)
_TRY_AGAIN = Sentence(
    "Run the source again. If it still fails, pass the technical details to whoever runs the desk.",
    "Relancez la source. Si elle échoue encore, transmettez les détails techniques à la personne qui administre "
    "le pupitre.",
)
_OPEN_THE_SITE = Sentence(
    "Open the site in your browser. If it works, run the source again. If it has moved, add its new address.",
    "Ouvrez le site dans votre navigateur. S’il fonctionne, relancez la source. S’il a déménagé, ajoutez sa nouvelle "
    "adresse.",
)
_WRITE_TO_THE_VENUE = Sentence(
    "If the site opens in your browser, send the technical details to its webmaster, or add the address of the "
    "venue’s ticket seller.",
    "Si le site s’ouvre dans votre navigateur, envoyez les détails techniques à son webmestre, ou ajoutez l’adresse "
    "de la billetterie de la salle.",
)
_LOOK_FOR_THE_EVENTS = Sentence(
    "Look for the events on the site. If they are on another page, add its address. If they are on this one, pass the "
    "technical details to whoever runs the desk.",
    "Cherchez les événements sur le site. S’ils sont sur une autre page, ajoutez son adresse. S’ils sont sur celle-ci, "
    "transmettez les détails techniques à la personne qui administre le pupitre.",
)
_ADVICE = {
    Category.NO_PAGES_LOADED: _OPEN_THE_SITE,
    Category.TIMEOUT: _OPEN_THE_SITE,
    Category.BLOCKED: _WRITE_TO_THE_VENUE,
    Category.ROBOTS: _WRITE_TO_THE_VENUE,
    Category.EMPTY_GRAPH: _LOOK_FOR_THE_EVENTS,
    Category.NO_ENTITY_URLS: _LOOK_FOR_THE_EVENTS,
    Category.MISSING_CONFIG: PASS_IT_ON,
    Category.BROWSER: PASS_IT_ON,
    Category.CUSTOM_SPARQL: PASS_IT_ON,
    Category.TEMPLATE: PASS_IT_ON,
    Category.VERSION_CONFLICT: PASS_IT_ON,
}


def what_to_do(category: Category) -> Sentence:
    return _ADVICE.get(category, _TRY_AGAIN)
