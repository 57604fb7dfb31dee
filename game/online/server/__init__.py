"""The server. It plays every seat again, and needs no display and no compiled bot."""
