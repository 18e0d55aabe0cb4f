"""From a grammar to a machine.

The transducer under construction has morphs and spelled-out roots on its upper side, and on its lower side the
*tape*: the word as it stands, with its boundaries, marks and other bookkeeping symbols. `skeleton` and `morphotactics`
string the morphs together, `rounds` carries out the `operations` of those that do more than concatenate, `rewriting`
applies the rules, and `surface` leaves plain characters. `pipeline` runs them in turn, and `cache` keeps the result.
"""
