"""Bytes to games and back: replays, stored rules, fumen, cases and TETR.IO's files."""
