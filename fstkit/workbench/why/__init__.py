"""Why a word has its analyses, or why it has none.

`derivation` builds a word from chosen morphs step by step, and `rules` applies the rules to it; either can be told to
allow one mistake. `pieces` finds what may be morphs in a word, `readings` strings them together with little regard
for the grammar, and `constraints` says what each such reading violates. `explaining` ranks the readings.
"""
