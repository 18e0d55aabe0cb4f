"""A language's own text, from whatever file holds it: running text, counts, transcripts and interlinear formats."""
