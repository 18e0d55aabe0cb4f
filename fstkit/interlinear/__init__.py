"""Interlinear glossed text and its file formats, a module each.

`detection.interlinear_format` tells whether a file is interlinear, and imports little. `interlinear_file.read` gives
its sentences, and `interlinear_file.write` saves them.
"""
