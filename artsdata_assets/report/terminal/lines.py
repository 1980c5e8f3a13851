"""Prints lines in which a site's text stays text."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from artsdata_assets.model.display_text import LINE_LENGTH, without_controls


def heading(console: Console, text: str) -> None:
    console.print()
    line(console, text, "bold")


def line(console: Console, text: str, style: str = "") -> None:
    console.print(plain(text), style=style, soft_wrap=True)


def details(console: Console, rows: Iterable[Sequence[str]]) -> None:
    for row in dict.fromkeys(" · ".join(part[: 2 * LINE_LENGTH] for part in parts if part) for parts in rows):
        if row:
            line(console, f"    {row}", "dim")


def plain(text: str) -> Text:
    return Text(without_controls(text))
