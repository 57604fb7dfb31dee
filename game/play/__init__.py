"""A game being played by a person, whatever shows it."""
