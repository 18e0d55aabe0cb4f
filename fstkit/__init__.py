"""Finite-state-first morphology for people who document languages with little data.

>>> import fstkit
>>> turkish = fstkit.load("turkish")
>>> turkish.analyze("evlerimde")[0].gloss
'house-PL-1SG.POSS-LOC'
>>> turkish.inflect("book-ACC")
['kitabı']
"""

import lazy_loader

# `__init__.pyi` lists the names. Each is imported when it is first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
