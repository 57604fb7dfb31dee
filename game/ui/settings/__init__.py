"""The rows of the settings, and the ways to change them."""
