"""Fitting into the player's desktop: the menu entry, starting without a console, and the standalone build."""
