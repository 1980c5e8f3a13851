"""Each module here has a Typer `app` whose commands join `artsdata`.

A command imports what it needs inside its function, so that `artsdata --help` stays quick.
"""
