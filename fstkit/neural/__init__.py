"""Neural analyzers that learn from a machine's pairs (Lane and Bird 2020, sections 4.2 and 4.5).

A model reads a word as a sequence of `MorphUnit`s, in an order that the grammar allows. Only `tokens`,
`morph_units`, `order` and `settings` work without torch.
"""
