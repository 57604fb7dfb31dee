from contextlib import contextmanager

from game.bots.machine_code import ENTRY_POINTS


@contextmanager
def uncompiled():
    """Runs the search as plain Python."""
    runs = [entry.run for entry in ENTRY_POINTS]
    assert all(entry.run != entry.interpret for entry in ENTRY_POINTS)
    try:
        for entry in ENTRY_POINTS:
            entry.run = entry.interpret
        yield
    finally:
        for entry, run in zip(ENTRY_POINTS, runs, strict=True):
            entry.run = run
