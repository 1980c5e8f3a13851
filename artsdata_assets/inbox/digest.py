"""Once a day, an alert that lists the items that are new since the last one."""

import os
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from msgspec import Struct

from artsdata_assets.errors import ArtsdataError, SettingsError
from artsdata_assets.inbox.listing import list_items
from artsdata_assets.inbox.model import Item
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.scheduling.channels import Alert, channels
from artsdata_assets.store import Store, Table

MAX_LISTED = 10


class LastDigest(Struct):
    day: date
    items: list[str]
    """The ids of the items that were open then, but for the minor ones."""


LAST_DIGESTS = Table("digest", LastDigest)
"""By channel."""


def send_digest(store: Store, now: datetime | None = None) -> list[str]:
    """Sends the day's digest if it is due, and returns what went wrong. One that failed is tried by the next call."""
    now = now or datetime.now(UTC)
    try:
        day = _day_due(now)
    except SettingsError as error:
        return [str(error)]
    last = LAST_DIGESTS.by_scope(store) if day else {}
    due = {name: send for name, send in channels().items() if day and (name not in last or last[name].day < day)}
    if not (day and due):
        return []
    items, problems = [item for item in list_items(store, now=now) if item.harm != "minor"], []
    for name, send in due.items():
        told = set(last[name].items if name in last else ())
        try:
            if new := [item for item in items if item.id not in told]:
                send(_alert(new, len(items), os.environ.get("ARTSDATA_DIGEST_LANGUAGE", "en").strip().lower()[:2]))
            LAST_DIGESTS.put(store, name, LastDigest(day, [item.id for item in items]))
        except ArtsdataError as error:
            problems.append(str(error))
    return problems


def _day_due(now: datetime) -> date | None:
    """Returns today, once the time that `ARTSDATA_DIGEST_AT` gives has come."""
    if not (setting := os.environ.get("ARTSDATA_DIGEST_AT", "").strip()):
        return None
    clock, _, zone = setting.partition(" ")
    try:
        local = now.astimezone(ZoneInfo(zone.strip() or "UTC"))
        return local.date() if local.time() >= time.fromisoformat(clock.zfill(5)).replace(tzinfo=None) else None
    except (ValueError, KeyError, OSError):
        raise SettingsError(f'ARTSDATA_DIGEST_AT is "{setting}". Write it as 07:30 America/Toronto.') from None


def _alert(new: Sequence[Item], total: int, language: str) -> Alert:
    listed, rest = new[:MAX_LISTED], len(new[MAX_LISTED:])
    subject = Sentence(
        f"New in the inbox: {len(new)} of {total}", f"Nouveau dans la liste À traiter : {len(new)} sur {total}"
    ).text(language)
    lines = [f"- {_where(item, language)} {item.message.text(language)} [{item.id}]" for item in listed]
    lines += [Sentence(f"And {rest} more.", f"Et {rest} de plus.").text(language)] if rest else []
    body = "\n".join(lines)
    return Alert(subject, body, f"{subject}\n{body}", {"state": "digest", "items": [i.row(language) for i in listed]})


def _where(item: Item, language: str) -> str:
    others = f" +{len(item.sources) - 1}" if item.sources[1:] else ""
    events = Sentence(" event", " événement").text(language) + "s" * (item.events > 1)
    return f"({item.source}{others}{f', {item.events}{events}' if item.events else ''})"
