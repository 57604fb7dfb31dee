"""The computer player's search, which numba compiles. Every rule reaches it through `tables`."""
