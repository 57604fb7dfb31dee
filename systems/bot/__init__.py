"""The computer player's search, compiled by numba. Every rule reaches it through `tables`."""
