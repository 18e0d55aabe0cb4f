"""From a grammar to a machine."""
