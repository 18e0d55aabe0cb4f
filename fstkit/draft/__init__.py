"""Drafting a grammar from glossed texts, paradigm tables and dictionaries."""
