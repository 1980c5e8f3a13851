"""`artsdata keys`."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from artsdata_assets.api.keys import Key

app = typer.Typer()
keys_app = typer.Typer(help="Manage the keys of the HTTP API.", no_args_is_help=True)
app.add_typer(keys_app, name="keys")

Reference = Annotated[str, typer.Argument(metavar="KEY", help="The key's id or name, or the key itself.")]
Days = Annotated[int, typer.Option(min=0, max=36_500, help="Days from now until it expires.")]
Never = Annotated[bool, typer.Option("--never", help="Let it never expire.")]


@keys_app.command()
def create(
    name: Annotated[str, typer.Argument(help="Who or what will use it.")],
    days: Days = 30,
    never: Never = False,
    rate: Annotated[int, typer.Option(min=1, max=1_000_000, help="Requests a minute.")] = 300,
    webhook_url: Annotated[str | None, typer.Option(help="Where parsed and archived links are sent.")] = None,
    webhook_token_variable: Annotated[
        str | None, typer.Option(help="The environment variable that holds the token which signs those calls.")
    ] = None,
) -> None:
    """Make a key and print it, once."""
    from artsdata_assets.api.keys import create_key, make_webhook
    from artsdata_assets.store import open_store

    webhook = make_webhook(webhook_url, webhook_token_variable)
    with open_store() as store:
        typer.echo(create_key(store, name, rate=rate, days=None if never else days, webhook=webhook))
    lifetime = "never expires" if never else f"expires in {days} days"
    typer.echo(f"Copy this key now: it cannot be shown again. It {lifetime}.", err=True)


@keys_app.command("list")
def list_keys() -> None:
    """Show each key's id, state, expiry, rate and webhook."""
    from artsdata_assets.api.keys import all_keys
    from artsdata_assets.store import open_store

    with open_store() as store:
        _show(all_keys(store))


@keys_app.command()
def revoke(key: Reference) -> None:
    """Stop a key for good, along with its background work."""
    from artsdata_assets.api.keys import revoke_key
    from artsdata_assets.store import open_store

    with open_store() as store:
        _show([revoke_key(store, key)])


@keys_app.command()
def expire(key: Reference, days: Days = 0, never: Never = False) -> None:
    """Make a key expire now, or move its expiry."""
    from artsdata_assets.api.keys import expire_key
    from artsdata_assets.store import open_store

    with open_store() as store:
        _show([expire_key(store, key, None if never else days)])


def _show(keys: "list[Key]") -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    if not keys:
        typer.echo("There is no key. Make one with `artsdata keys create NAME`.")
        return
    table = Table("Id", "Name", "State", "Expires (UTC)", "Rate", Column("Webhook", overflow="fold"), box=None)
    for key in keys:
        expires = f"{key.expires:%Y-%m-%d %H:%M}" if key.expires else "never"
        cells = key.id, key.name, key.state, expires, f"{key.rate}/min", key.webhook.url if key.webhook else ""
        table.add_row(*map(Text, cells))
    Console().print(table)
