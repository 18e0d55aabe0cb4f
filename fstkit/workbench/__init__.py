"""The loop of writing a grammar: try a word, see why it fails, edit, and see what else moved.

Everything here reads a built machine's arrays and the grammar's model, so it is the same on either engine.
"""
