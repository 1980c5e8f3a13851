"""An event, a place or an artist: each published value with its origin, its history and the decisions on it."""

from fastapi import APIRouter, Response

from artsdata_assets.deciding.dossier import decisions_on
from artsdata_assets.desk.agenda import by_day, yesterday
from artsdata_assets.desk.decision_views import views_of
from artsdata_assets.desk.opening import Opened
from artsdata_assets.desk.paging import PageNumber, Paging
from artsdata_assets.desk.record_view import lacking, sections_of
from artsdata_assets.desk.visit import Visiting
from artsdata_assets.index import EventFilter, open_index
from artsdata_assets.model.issues import KINDS
from artsdata_assets.publish import History
from artsdata_assets.report.timeline import timeline

MOST_DECISIONS = 20

router = APIRouter()


@router.get("/record")
def record(
    visit: Visiting, dossier: Opened, page: PageNumber = 1, until: int | None = None, formerly: str = ""
) -> Response:
    paging, performances, aliases = Paging(1, 0), [], []
    if dossier.sort in ("place", "artist"):
        involving = EventFilter(involving=dossier.node.id)
        with open_index(visit.store) as index:
            paging = Paging(page, index.count_performances(involving), size=20)
            found = index.performances(involving, language=visit.language, limit=paging.size, offset=paging.offset)
            performances, entity = list(found), index.entity(dossier.node.id, source=dossier.source)
        if entity:
            aliases = [name for name in (entity.name, *entity.aliases) if name != dossier.name(visit.language)]
    decisions = decisions_on(visit.ledger, dossier)[::-1][:MOST_DECISIONS]
    return visit.page(
        "record.html",
        dossier=dossier,
        sections=sections_of(dossier),
        lacking=lacking(dossier),
        aliases=aliases,
        timeline=timeline(History(visit.store, dossier.source), formerly or dossier.node.id, until=until),
        decisions=views_of(visit.ledger, decisions, visit.words),
        days=by_day(performances, yesterday()),
        paging=paging,
        repairs=KINDS,
    )
