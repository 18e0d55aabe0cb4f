"""Training data from a transducer, and its evaluation (Lane and Bird 2020, sections 4 to 6).

`sampling` draws pairs, `hallucination` and `invention` add what the transducer lacks, `zipf` resamples them,
`training` fits a model, and `bootstrap` runs all of that. `scoring` measures the result.
"""
