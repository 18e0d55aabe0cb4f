"""Training data from a transducer, and its evaluation."""
