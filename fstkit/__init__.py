"""Finite-state-first morphology for people who document languages with little data.

>>> import fstkit
>>> turkish = fstkit.load("turkish")
>>> turkish.analyze("evlerimde")[0].gloss
'house-PL-1SG.POSS-LOC'
>>> turkish.inflect("book-ACC")
['kitabı']
"""

from importlib import import_module
from typing import Any

# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "Analysis": "machine.analysis",
    "InputError": "errors",
    "Language": "language",
    "Machine": "machine.machine",
    "Morph": "machine.analysis",
    "analyze_text": "machine.text",
    "build": "language",
    "check": "workbench.check",
    "compile_grammar": "compiler.pipeline",
    "complete": "workbench.completion",
    "coverage": "workbench.coverage",
    "diff": "workbench.diff",
    "export": "compiler.export",
    "format_tables": "workbench.paradigm_output",
    "import_dictionary": "workbench.lexicon_import",
    "init": "grammar.starter",
    "load": "language",
    "load_revision": "workbench.revisions",
    "open_language": "language",
    "open_project": "language",
    "paradigm": "workbench.paradigm",
    "read_grammar": "grammar.reader",
    "serve": "web.server",
    "suggest": "workbench.spelling",
    "why": "workbench.why.explaining",
    "write_tables": "workbench.paradigm_output",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fstkit' has no attribute {name!r}")
    return getattr(import_module(f"fstkit.{_HOMES[name]}"), name)
