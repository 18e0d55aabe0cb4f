"""Why a word has its analyses, or why it has none. `explaining` is the way in.

`retracing` builds a real analysis again with the interpreter. For a word without one:

1. `alternations` says what the rules can make of each letter, and `sightings` finds by that what may be morphs.
2. `near_search` strings them into `readings` with a fault or two, from a listed root or from one of the `new_roots`.
3. `judging` has the interpreter check each reading, with one of the `mistakes` if need be, and `violation_texts` and
   `arrangement` put the obstacles into words. `typos` come from the machine.
4. `likelihoods` prices all these on one scale, and `repairs` finds the words that the grammar has instead.
"""
