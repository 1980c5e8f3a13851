"""Changes one key of a source file, and leaves its comments and every other character as they are."""

import codecs
from pathlib import Path

import yaml

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.text import parse_yaml, read_keys, with_plain_spaces
from artsdata_assets.sources.writing import replace_source_file


def set_switch(path: Path, key: str, *, on: bool) -> None:
    """Sets a key to true or false."""
    keys, value = read_keys(path, example=f"{key}: true"), str(on).lower()
    written = next((name for name in keys if proper_key(name) == key), key)
    data = path.read_bytes()
    edited = _with_value(data.decode("utf-8-sig"), written, value)
    try:
        is_sound = parse_yaml(edited) == keys | {written: value}
    except ValueError:
        is_sound = False
    if not is_sound:  # Such as a value that has an anchor, which other keys refer to.
        raise SettingsError(f"{path} was not changed: write `{key}: {value}` in it yourself.")
    replace_source_file(path, "\N{BYTE ORDER MARK}" * data.startswith(codecs.BOM_UTF8) + edited)


def _with_value(text: str, key: str, value: str) -> str:
    documents = yaml.compose_all(with_plain_spaces(text), yaml.BaseLoader)
    mapping = next(node for node in documents if isinstance(node, yaml.MappingNode))
    for name, old in mapping.value:
        if name.value == key:
            start, end = old.start_mark.index, old.end_mark.index
            return f"{text[:start]}{' ' if start == end else ''}{value}{text[end:]}"
    if mapping.flow_style:
        start = mapping.value[0][0].start_mark.index
        return f'{text[:start]}"{key}": {value}, {text[start:]}'
    line_end = "\r\n" if "\r\n" in text else "\n"
    line = f"{' ' * mapping.value[0][0].start_mark.column}{key}: {value}{line_end}"
    before, after = text[: mapping.end_mark.index], text[mapping.end_mark.index :]
    return before + ("" if before.endswith("\n") else line_end) + line + after
