"""`fstkit igt`: commands for interlinear text."""

import typer

from fstkit.cli import igt_models, igt_texts

app = typer.Typer(help="Read, clean and gloss interlinear text.", no_args_is_help=True)
app.add_typer(igt_texts.app)
app.add_typer(igt_models.app)
