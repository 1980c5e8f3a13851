"""The options that several commands have."""

from enum import StrEnum
from typing import Annotated

import typer


class Language(StrEnum):
    EN = "en"
    FR = "fr"


TEXT_HELP = "Words of the title, the place or a performer's name. Case and accents do not matter."
Sources = Annotated[list[str] | None, typer.Option("--source", metavar="NAME", help="Only this source's. Repeatable.")]
Town = Annotated[str, typer.Option("--town", metavar="TOWN", show_default=False, help="Only in this town.")]
FirstDay = Annotated[str | None, typer.Option("--from", metavar="DAY", help="As 2044-05-31. Default: today.")]
LastDay = Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day, which is included.")]
