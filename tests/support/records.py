"""Made-up records."""

from game.profile.database import opened, store
from game.profile.records import Record


def record(score, group="g"):
    date = "2026-01-02T12:00:00+00:00"
    return Record(f"{group}-{score}", group, "modern", "marathon", score, 2, 1, 9, 90, date, "", "score", score)


def fill(path, games):
    """Writes them at once, and with no backup."""
    with opened(path, write=True) as database:
        for game in games:
            store(database, game)
