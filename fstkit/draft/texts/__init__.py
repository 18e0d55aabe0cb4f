"""Inducing a sketch from glossed texts."""
