"""Training data from a transducer, and its evaluation (Lane and Bird 2020, sections 4 to 6).

`sampling` draws pairs, `hallucination` and `invention` add what the transducer lacks, `zipf` resamples them,
`training` fits a model, and `bootstrap` runs all of that. `scoring` measures the result.
"""

import lazy_loader

# `__init__.pyi` lists the names. Each is imported when it is first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
