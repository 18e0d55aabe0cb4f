"""One analyzer for every word: the grammar ranked by a corpus, then a finite-state guesser and a neural model."""
