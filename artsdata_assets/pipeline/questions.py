"""Leaves a build's questions in the store, for the inbox."""

from collections.abc import Iterator
from contextlib import suppress

from artsdata_assets.decisions.overrides import from_overrides
from artsdata_assets.extract.own_address import is_contact_page
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.errors import FetchError
from artsdata_assets.knowledge.candidates import candidates_for
from artsdata_assets.model.graph import Graph, Node
from artsdata_assets.model.issues import Issue
from artsdata_assets.pipeline.durable_state import stored_pages
from artsdata_assets.pipeline.register import Consultation, consultation_of
from artsdata_assets.pipeline.run import Run
from artsdata_assets.pipeline.stages.raw_pages import last_summary
from artsdata_assets.pipeline.stages.trimmed_graph import TRIMMED_GRAPH, left_out
from artsdata_assets.publish.holds import Hold
from artsdata_assets.questions.asking import ask
from artsdata_assets.questions.build import Build
from artsdata_assets.questions.health import is_released
from artsdata_assets.questions.stored import QUESTIONS, keep_questions
from artsdata_assets.report.model import Report

PAGES_OF_EACH_SORT = 3
"""How many contact pages, and how many others, are searched for the site's address."""


def leave_questions(run: Run, report: Report, dropped: list[Node]) -> None:
    name = run.source.artifact
    earlier, stored = QUESTIONS.get(run.store, name), run.decisions.stored(name)
    consultation = consultation_of(run, TRIMMED_GRAPH) or Consultation()
    build = Build(
        run.source,
        run.load(TRIMMED_GRAPH, "graph", Graph),
        [],
        run.load(TRIMMED_GRAPH, "issues", list[Issue]),
        last_summary(run),
        run.today,
        report.suggestions,
        invalid=dropped,
        left_out=left_out(run),
        decisions=[*consultation.carried, *from_overrides(run.source), *run.decisions.of(name)],
        hold=report.hold,
        baseline=_last_version_name(run) if report.hold else "",
        attention=report.attention,
        own_pages=lambda: own_pages(run),
        earlier=earlier.asked if earlier else (),
        lookalikes=consultation.lookalikes,
        candidates=candidates_for(run.store, name),
    )
    asked = ask(build)
    run.lease.confirm()
    keep_questions(run.store, name, asked, [decision.id for decision in stored if decision.item])


def was_released(run: Run, hold: Hold) -> bool:
    """Returns whether a steward has accepted this hold in the inbox."""
    name = run.source.artifact
    return is_released(hold, name, _last_version_name(run), run.decisions.stored(name))


def _last_version_name(run: Run) -> str:
    last = run.history.last_good()
    return last.name if last else ""


def own_pages(run: Run) -> Iterator[Document]:
    """Yields the pages with the shortest URLs, the home page first, and then the contact pages."""
    pages = [page for page in stored_pages(run.store, run.source.artifact) if page.body and not page.context.is_feed]
    pages.sort(key=lambda page: (len(page.url), page.url))
    for is_contact in (False, True):
        for page in [page for page in pages if is_contact_page(page.url) is is_contact][:PAGES_OF_EACH_SORT]:
            body = run.store.get_blob(run.source.artifact, page.body or "")
            document = Document(page.url, body, page.content_type_header or page.content_type)
            with suppress(FetchError):  # Newer code may refuse to parse these bytes.
                _ = document.metas
                yield document
