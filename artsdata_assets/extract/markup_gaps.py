"""What the visible text may add on a page with event markup. graph/site_repairs/shown_events.py puts it to use."""

from typing import TYPE_CHECKING

from artsdata_assets.compare.names import name_key, name_words
from artsdata_assets.compare.text import is_within, overlap, unaccented
from artsdata_assets.extract.reader import Reading
from artsdata_assets.repairs.time_values import is_round
from artsdata_assets.vocabulary import is_a

if TYPE_CHECKING:
    from artsdata_assets.extract.plain.model import PlainEvent

MIN_CARDS = 3
MAX_LOOKS = 5


class MarkupGaps:
    """Markup may lack a date, garble it, or be about other events than the page's own."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        events = reading.events_in([block for block in reading.markup.blocks if not (block.sighting or block.addition)])
        self._starts = [start for event in events for start in event.starts]
        # A time to the second may be that at which the page was served, which the repairs drop.
        self._undated = {e.name for e in events if not any(is_round(start.moment) for start in e.starts)}
        self._names = {event.name for event in events}
        tags = reading.markup.context.tags
        title = name_key(tags.get("heading") or tags.get("title", ""), "Event")
        self._own_starts = [start for start in self._starts if overlap(start.name, title)]

    def may_exist(self) -> bool:
        """Returns False if the markup plainly has the page's own event, on a day that the page shows."""
        rule_sets = self._reading.settings.html_extract_config
        if self._starts and any(is_a([rule_set.entity_type], "Event") for rule_set in rule_sets):
            return False  # A steward has said that the markup's event is the page's.
        shows = self._reading.quick_look.shows
        return bool(self._undated) or not any(shows(start.moment) for start in self._own_starts[:MAX_LOOKS])

    def filled_by(self, displayed: list["PlainEvent"]) -> list["PlainEvent"]:
        """Returns the page's own event and the cards that markup does not date; and the rest, if it has only a few."""
        if not self._starts:
            return displayed
        titles = [name_key(event.name.text, "Event") for event in displayed]
        days = {start.moment.date() for start in self._starts}
        unmarked = {title for title, event in zip(titles, displayed, strict=True) if event.is_sure} - self._names
        is_a_widget = not self._own_starts and len(unmarked) >= max(MIN_CARDS, len(self._names) + 1)

        def is_new(title: str, event: "PlainEvent") -> bool:
            is_other = title in unmarked and event.when.first_day not in days
            return is_a_widget and is_other and not any(overlap(title, name) for name in self._names)

        return [
            event
            for title, event in zip(titles, displayed, strict=True)
            if event.is_own or title in self._undated or is_new(title, event)
        ]

    def hidden_names(self) -> list[str]:
        """Returns the name of the markup's one show if the page displays it nowhere."""
        if self._own_starts or len(self._names) != 1:
            return []
        lines = unaccented(self._reading.document.text_without()).splitlines()
        words = " ".join(word for line in lines if line.strip() for word in name_words(line))
        return [name for name in self._names if name and not is_within(name, words)]
