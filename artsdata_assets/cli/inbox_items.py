"""The inbox's items in a terminal, and as JSON."""

import shlex
from collections.abc import Iterator, Sequence

import msgspec
import typer

from artsdata_assets.inbox.model import Item
from artsdata_assets.model.display_text import without_controls
from artsdata_assets.questions.model import Details, Evidence
from artsdata_assets.scheduling.summary_copies import source_list
from artsdata_assets.store import Store

MAX_SOURCES_NAMED = 3


def artifact_named(store: Store, name: str | None) -> str | None:
    """Returns the artifact of a source that may be named by its file. Reading every file is slow, so it comes last."""
    if name is None:
        return None
    listed = source_list(store)
    if name in listed.summaries or name in (file.rpartition(".")[0] for file in listed.broken):
        return name
    from artsdata_assets.sources.catalog import load_catalog

    return load_catalog().get(name).artifact


def print_rows(items: Sequence[Item], details: Details | None, language: str) -> None:
    more = _details_as_json(details, language) if details else {}
    rows = [item.row(language) | more for item in items]
    typer.echo(msgspec.json.Encoder().encode_lines(rows), nl=False)


def _details_as_json(details: Details, language: str) -> dict[str, object]:
    return {
        "evidence": [
            msgspec.structs.asdict(found) | {"note": found.note and found.note.text(language)}
            for found in details.evidence
        ],
        "proposals": [proposal.label.text(language) for proposal in details.proposals],
        "fields": {field.path: field.value for field in details.form.fields} if details.form else {},
        "advice": details.advice and details.advice.text(language),
    }


def print_items(shown: Sequence[tuple[Item, Details]], every: Sequence[Item], language: str, *, in_full: bool) -> None:
    for item, details in shown:
        sources = item.sources if in_full else item.sources[:MAX_SOURCES_NAMED]
        others = f" and {len(item.sources) - len(sources)} more" if sources != item.sources else ""
        events = f" · {item.events:,} event{'s' * (item.events > 1)}" if item.events else ""
        typer.secho(without_controls(f"{item.id}  {item.kind}{events} · {', '.join(sources)}{others}"), bold=True)
        for line in _lines(item, details, language, in_full):
            typer.echo(f"  {without_controls(line)}")
        typer.echo()
    if not every:
        typer.echo("Nothing needs you.")
    elif not in_full:
        minor = sum(item.harm == "minor" for item in every)
        rest = f" The first {len(shown)} are shown." if len(every) > len(shown) else ""
        typer.echo(f"Items: {len(every):,}{f', of which {minor:,} can wait' if minor else ''}.{rest}")
        typer.echo(
            "See one in full with `artsdata inbox ITEM`. Answer with `artsdata decide accept ITEM` or `dismiss`."
        )


def _lines(item: Item, details: Details, language: str, in_full: bool) -> Iterator[str]:
    yield item.message.text(language)
    for found in details.evidence if in_full else details.evidence[:1]:
        yield from _evidence(found, language, in_full)
    for number, proposal in enumerate(details.proposals if in_full else details.proposals[:1], 1):
        yield f"accept{f' --choice {number}' if number > 1 else ''}: {proposal.label.text(language)}"
    if details.form and (in_full or not details.proposals):
        fields = details.form.fields
        if any(field.path.startswith("address.") for field in fields) and not in_full:
            name = '"name=..." ' if fields[0].path == "name" else ""
            yield f'accept {item.id} {name}"address=STREET, TOWN, POSTAL CODE"'
        else:
            yield f"accept {item.id} " + " ".join(
                shlex.quote(f"{field.path}={field.value or '...'}") for field in fields
            )
    if details.advice and (in_full or not (details.proposals or details.form)):
        yield details.advice.text(language)


def _evidence(found: Evidence, language: str, in_full: bool) -> Iterator[str]:
    facts = (found.name, found.says and f"says: {found.says}", found.read and f"read: {found.read}")
    if in_full or found.says or found.read:
        yield "- " + " · ".join(filter(None, (*facts, found.note and found.note.text(language))))
    if in_full and (found.page or found.id):
        yield "  " + " · ".join(filter(None, (found.page, found.id)))
