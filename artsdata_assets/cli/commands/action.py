"""`artsdata action`, which action.yml runs."""

from functools import partial

import typer

app = typer.Typer()


@app.command(hidden=True)
def action() -> None:
    """Run the source that a workflow's inputs describe."""
    from artsdata_assets.action.running import run_action
    from artsdata_assets.cli.display import show

    raise typer.Exit(run_action(partial(show, as_json=False)))
