"""What a version changed; going back to one; and releasing one that is held. Each shows its effect first."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response

from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.desk.pages.sources import NamedSource
from artsdata_assets.desk.visit import Field, Visiting
from artsdata_assets.inbox.releasing import release_hold
from artsdata_assets.publish.history import History, Version
from artsdata_assets.publish.holds import FATES
from artsdata_assets.report.versions import changes_between
from artsdata_assets.scheduling.requests import ask
from artsdata_assets.scheduling.source_details import held_version

router = APIRouter()


def _versions_up_to(visit: Visiting, source: NamedSource, number: int) -> list[Version]:
    versions = [version for version in History(visit.store, source.artifact).versions() if version.number <= number]
    if not versions or versions[-1].number != number:
        raise HTTPException(404)
    return versions


VersionsUpTo = Annotated[list[Version], Depends(_versions_up_to)]


@router.get("/sources/{name}/versions/{number}")
def version(visit: Visiting, source: NamedSource, versions: VersionsUpTo) -> Response:
    history, before = History(visit.store, source.artifact), versions[-2] if len(versions) > 1 else None
    return visit.page(
        "version.html",
        source=source,
        version=versions[-1],
        before=before,
        current=history.last_good(),
        changes=changes_between(history, before, versions[-1], visit.language, source.today()),
    )


@router.get("/sources/{name}/versions/{number}/rollback")
def rollback(visit: Visiting, source: NamedSource, versions: VersionsUpTo) -> Response:
    history = History(visit.store, source.artifact)
    current = history.last_good()
    changes = changes_between(history, current, versions[-1], visit.language, source.today())
    return visit.page("rollback.html", source=source, version=versions[-1], current=current, changes=changes)


@router.post("/sources/{name}/versions/{number}/rollback")
def roll_back(visit: Visiting, source: NamedSource, versions: VersionsUpTo) -> Response:
    ask(visit.store, source.artifact, "rollback", versions[-1].name, visit.author)
    return visit.redirect(f"/sources/{source.artifact}")


@router.get("/sources/{name}/hold")
def hold(visit: Visiting, source: NamedSource) -> Response:
    return visit.page("hold.html", source=source, held=held_version(visit.store, source.artifact), fates=FATES)


@router.post("/sources/{name}/hold")
def release(visit: Visiting, source: NamedSource, seal: Field) -> Response:
    try:
        decision = release_hold(visit.store, source.artifact, seal, author=visit.author)
    except Refusal:
        held = held_version(visit.store, source.artifact)
        return visit.page("hold.html", 409, source=source, held=held, fates=FATES, has_changed=True)
    return visit.redirect(f"/sources/{source.artifact}", decided=decision.id)
