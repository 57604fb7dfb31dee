"""Bytes to games and back: replays, fumen and cases."""
