"""The Tetris Bot Protocol, from both ends."""
