"""Commands for the loop of writing a grammar."""

import typer

app = typer.Typer()
