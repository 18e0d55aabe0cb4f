"""The built transducer: it analyses and generates words from plain arrays, without a finite-state engine."""
