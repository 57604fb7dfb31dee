"""`Match`, and what can be read of it."""
