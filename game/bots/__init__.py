"""Bots at a seat: clocks, threads and processes around `systems.bot`."""
