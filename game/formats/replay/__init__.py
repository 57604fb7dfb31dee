"""Recorded games: their file, recording them, and playing them back."""
