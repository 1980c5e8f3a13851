"""Makes a site's text fit to show on one line."""

import re

LINE_LENGTH = 140
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def without_controls(text: str) -> str:
    """Replaces line ends and other control codes, which could move a terminal's cursor or retitle its window."""
    return _CONTROLS.sub(" ", text)


def short(text: str, length: int = LINE_LENGTH) -> str:
    """Returns at most `length` characters, of which the last is an ellipsis if the text was cut."""
    return text if len(text) <= length else f"{text[: length - 1]}…"
