"""Practice, the opener trainer and drills."""
