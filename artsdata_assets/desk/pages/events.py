"""Published events by day, with search and filters."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, BeforeValidator

from artsdata_assets.desk.agenda import by_day, yesterday
from artsdata_assets.desk.paging import PageNumber, Paging
from artsdata_assets.desk.visit import Visiting
from artsdata_assets.index import EventFilter, open_index

router = APIRouter()
OptionalDay = Annotated[date | None, BeforeValidator(lambda text: text or None)]


class Search(BaseModel):
    q: str = ""
    town: str = ""
    source: str = ""
    first: OptionalDay = None
    last: OptionalDay = None
    page: PageNumber = 1

    @property
    def filter(self) -> EventFilter:
        sources = (self.source.strip(),) if self.source.strip() else ()
        return EventFilter(text=self.q, town=self.town, sources=sources, first_day=self.first, last_day=self.last)


@router.get("/events")
def events(visit: Visiting, search: Annotated[Search, Query()]) -> Response:
    with open_index(visit.store) as index:
        paging = Paging(search.page, index.count_performances(search.filter))
        found = index.performances(search.filter, language=visit.language, limit=paging.size, offset=paging.offset)
        days, sources = by_day(list(found), search.first or (None if search.last else yesterday())), index.sources()
    return visit.page("events.html", search=search, days=days, paging=paging, sources=sources, problems=index.problems)
