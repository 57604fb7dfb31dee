"""A player's side of a room."""
