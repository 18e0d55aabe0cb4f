"""`fstkit igt`: commands for interlinear text."""

import typer

app = typer.Typer(help="Read, clean and gloss interlinear text.", no_args_is_help=True)
