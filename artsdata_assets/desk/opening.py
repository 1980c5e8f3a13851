"""Opens the event, place or artist that a URL's `source` and `id` name."""

from typing import Annotated

from fastapi import Depends, HTTPException

from artsdata_assets.deciding.dossier import Dossier, open_dossier
from artsdata_assets.desk.visit import Visiting
from artsdata_assets.index import Published, open_index


def _open(visit: Visiting, source: str, id: str) -> Dossier:
    with open_index(visit.store) as index:
        if dossier := open_dossier(visit.store, index, Published(source, id)):
            return dossier
    raise HTTPException(410)


Opened = Annotated[Dossier, Depends(_open)]
