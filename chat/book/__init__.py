"""Standard questions and their answers."""
