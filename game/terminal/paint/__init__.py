"""Drawing on a grid of characters."""
