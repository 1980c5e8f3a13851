"""What no build can ask: runs that fail, files that are broken, and crawls that never start."""

from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path

from artsdata_assets.errors import Category
from artsdata_assets.inbox.advice import PASS_IT_ON, what_to_do
from artsdata_assets.inbox.model import Part
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.pipeline.attempts import Failure, Journal
from artsdata_assets.questions.answered import partial_crawl
from artsdata_assets.questions.model import Details, Evidence, Question, facts_of, item_id
from artsdata_assets.scheduling.cron import overdue_since
from artsdata_assets.sources.summaries import Summary

_SITE_DOWN = Sentence("The site seems to be down.", "Le site semble en panne.")
_OF_ONE_SOURCE = {
    Category.NO_PAGES_LOADED: _SITE_DOWN,
    Category.TIMEOUT: _SITE_DOWN,
    Category.BLOCKED: Sentence(
        "The site refuses the crawler. Its owner can let artsdata-crawler in.",
        "Le site refuse le robot. Son propriétaire peut autoriser artsdata-crawler.",
    ),
    Category.ROBOTS: Sentence(
        "The site’s robots.txt forbids its pages, or cannot be read because the site is down.",
        "Le fichier robots.txt du site interdit ses pages, ou le site est en panne.",
    ),
    Category.EMPTY_GRAPH: Sentence("No event was found on the site.", "Aucun événement n’a été trouvé sur le site."),
    Category.NO_ENTITY_URLS: Sentence(
        "The listing has no link to an event. Its design may have changed.",
        "La liste n’a aucun lien vers un événement. Elle a peut-être été refaite.",
    ),
    Category.MISSING_CONFIG: Sentence(
        "The source’s settings have a mistake.", "Les réglages de la source sont erronés."
    ),
    Category.DOWNLOAD_ERROR: Sentence("A file could not be downloaded.", "Un fichier n’a pas pu être téléchargé."),
    Category.INVALID_DATA: Sentence("The source’s data cannot be read.", "Les données de la source sont illisibles."),
    Category.CUSTOM_SPARQL: Sentence("The source’s SPARQL update fails.", "La mise à jour SPARQL de la source échoue."),
    Category.TEMPLATE: Sentence("The source’s template cannot be read.", "Le modèle de la source est illisible."),
    Category.HELD: Sentence("A version is held. Run the source again.", "Une version est retenue. Relancez la source."),
    Category.VERSION_CONFLICT: Sentence(
        "This version’s name is taken by other data.", "Le nom de cette version est déjà pris par d’autres données."
    ),
}
_DATABUS = Sentence("The Databus did not take a version.", "Le Databus n’a pas accepté une version.")
_STOPPED = Sentence("A run stopped before its end. Nothing was lost.", "Une exécution s’est arrêtée. Rien n’est perdu.")
_OF_THE_INSTALLATION = {
    Category.BROWSER: Sentence("The browser does not work.", "Le navigateur ne fonctionne pas."),
    Category.HOSTING_ERROR: Sentence("A file could not be put online.", "Un fichier n’a pas pu être mis en ligne."),
    Category.DATABUS_ERROR: _DATABUS,
    Category.DATABUS_EXCEPTION: _DATABUS,
    Category.SERVICE_ERROR: Sentence("An outside service does not answer.", "Un service externe ne répond pas."),
    Category.STORE_ERROR: Sentence("Data could not be saved or read.", "Des données n’ont pu être écrites ou lues."),
    Category.INTERRUPTED: _STOPPED,
    Category.TERMINATED: _STOPPED,
    Category.LEASE_LOST: _STOPPED,
    Category.NOT_BUILT: _STOPPED,
}
"""Each is one item, however many sources it stops."""
_BUG = Sentence("An unexpected error stopped a run.", "Une erreur inattendue a interrompu une exécution.")
_OVERDUE = Sentence(
    "Scheduled crawls have not run. Is `artsdata dev` or the daemon running?",
    "Des explorations prévues n’ont pas eu lieu. `artsdata dev` ou le démon est-il en marche?",
)
_OVERDUE_ID = item_id("failure", "overdue")
_LAST_CRAWL = Sentence("The day of its last crawl.", "Le jour de sa dernière exploration.")
_NOT_YET_ASKED = Sentence(
    "Some sources have not run since the upgrade. Their questions will come with their next run.",
    "Des sources n’ont pas été exécutées depuis la mise à niveau. Leurs questions suivront leur prochaine exécution.",
)
_NOTHING_LOST = Sentence(
    "Any file that was published is unchanged.", "Le fichier déjà publié, s’il y en a un, reste intact."
)


def broken_files(broken: dict[str, str]) -> Iterator[Part]:
    """Files that are broken for one reason, such as a mistake in their defaults, make one item."""
    message = Sentence(
        "A source’s file has a mistake, so it does not run.", "Une erreur dans son fichier bloque une source."
    )
    for file, why in broken.items():
        question = Question(item_id("failure", why), "failure", message, (), expires=False)
        yield Part(Path(file).stem, question, 0, Details((Evidence(file, says=why),), advice=PASS_IT_ON))


def why_it_failed(category: Category) -> Sentence:
    return _OF_THE_INSTALLATION.get(category) or _OF_ONE_SOURCE.get(category, _BUG)


def failed(name: str, failure: Failure, journal: Journal, today: date) -> Part:
    shared, message = failure.category in _OF_THE_INSTALLATION, why_it_failed(failure.category)
    # To fail again after a success is news.
    facts = facts_of([(name, journal.succeeded)])
    question = Question(
        item_id("failure", message.en, "" if shared else name), "failure", message, facts, expires=False
    )
    note = Sentence(
        f"Failures in a row: {failure.count}, the last on {failure.attempt.started:%Y-%m-%d}.",
        f"Échecs de suite : {failure.count}, dont le dernier le {failure.attempt.started:%Y-%m-%d}.",
    )
    step = what_to_do(failure.category)
    advice = Sentence(f"{_NOTHING_LOST.en} {step.en}", f"{_NOTHING_LOST.fr} {step.fr}")
    details = Details((Evidence(name, says=failure.message, note=note),), advice=advice)
    return Part(name, question, _published(journal, today), details)


def neglected(name: str, source: Summary, journal: Journal, now: datetime, today: date) -> Iterator[Part]:
    """Yields what is amiss with a source that does not fail."""
    crawled = journal.crawl_started
    if crawled and source.is_automated and overdue_since(source, crawled, now):
        # Whoever dismisses this runs sources by hand, and must not be asked again each week.
        question = Question(_OVERDUE_ID, "failure", _OVERDUE, (), expires=False)
        evidence = Evidence(name, read=crawled.date().isoformat(), note=_LAST_CRAWL)
        yield Part(name, question, _published(journal, today), Details((evidence,)))
    if journal.figures and journal.figures.partial and not journal.figures.partial_by_choice and not journal.attention:
        yield Part(name, partial_crawl(name), 0, Details())


def not_yet_asked(name: str) -> Part:
    """Returns the one item of all sources whose last run was by a release that had no inbox."""
    question = Question(item_id("attention", "upgrade"), "attention", _NOT_YET_ASKED, (), expires=False, harm="minor")
    return Part(name, question, 0, Details((Evidence(name),)))


def _published(journal: Journal, today: date) -> int:
    days = (journal.figures and journal.figures.usable_events) or {}
    return sum(count for day, count in days.items() if day >= today)
