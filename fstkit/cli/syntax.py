"""`fstkit syntax`: commands for treebanks and parsers."""

import typer

app = typer.Typer(help="Project treebanks from glosses and translations, and train parsers.", no_args_is_help=True)
