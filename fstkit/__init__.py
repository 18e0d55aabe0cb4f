"""Finite-state-first morphology for people who document languages with little data."""
