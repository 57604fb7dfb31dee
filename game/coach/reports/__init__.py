"""What many reviewed games say of a player."""
