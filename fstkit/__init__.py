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
    "Machine": "machine.machine",
    "Morph": "machine.analysis",
    "analyze_text": "machine.text",
    "build": "compiler.cache",
    "check": "compiler.checking",
    "compile_grammar": "compiler.pipeline",
    "export": "compiler.export",
    "init": "grammar.starter",
    "load": "compiler.cache",
    "read_grammar": "grammar.reader",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fstkit' has no attribute {name!r}")
    return getattr(import_module(f"fstkit.{_HOMES[name]}"), name)
