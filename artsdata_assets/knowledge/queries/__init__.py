"""The bundled queries, which `artsdata query` takes by name."""

import os
from importlib.resources import files
from pathlib import Path

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.fields import suggestion
from artsdata_assets.sources.settings.text import read_text

BUNDLED = {file.name.removesuffix(".rq"): file for file in files(__name__).iterdir() if file.name.endswith(".rq")}


def text_of(query: str) -> str:
    """Returns the SPARQL of a bundled query's name, of a file's path, or of the text itself."""
    if query in BUNDLED:
        return BUNDLED[query].read_text("utf-8")
    if os.path.isfile(query):  # noqa: PTH113 - Path.is_file raises for text too long to be a name.
        try:
            return read_text(Path(query))
        except ValueError as error:
            raise SettingsError(str(error)) from None
    if "{" in query or len(query.split()) > 1:
        return query
    names = ", ".join(sorted(BUNDLED))
    raise SettingsError(f'"{query}" is not SPARQL, a file or a bundled query ({names}).{suggestion(query, BUNDLED)}')
