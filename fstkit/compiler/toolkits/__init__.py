"""The files of other finite-state toolkits, read and written without them.

`stack.read_stack` gives a `Transducer` for each net in any such file. Each format has its own module.
"""
