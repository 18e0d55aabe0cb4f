"""The built transducer."""
