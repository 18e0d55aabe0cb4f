"""Interlinear glossed text: read linguists' files, clean them, and gloss the rest."""

import lazy_loader

# `__init__.pyi` lists the names. Each is imported when it is first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
