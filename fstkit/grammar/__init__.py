"""Grammars as linguists write them: YAML and CSV files, read into the frozen types of `model`.

`reader.read_grammar` is the way in. Nothing is imported here, so that a built machine starts without YAML.
"""
