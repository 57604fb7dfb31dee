"""Text and numbers as people read them. Text from a user's file stays text."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime


def printable(text: str, limit: int = 400) -> str:
    """One line with no control characters, so that it cannot steer a terminal or fake a message."""
    cut = text if len(text) <= limit else text[: limit - 1] + "…"
    return "".join(mark if mark.isprintable() else mark.encode("unicode_escape").decode() for mark in cut)


def encodable(text: str) -> str:
    """A file's name or an argument may hold bytes that are not text. Each becomes a question mark."""
    return text.encode(errors="replace").decode()


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, naming the closest choice; empty if none is close."""
    by_fold = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(unicodedata.normalize("NFKC", word[:80]).lower(), by_fold, n=1)
    return f' Did you mean "{by_fold[close[0]]}"?' if close else ""


def listing(words: Iterable[str], limit: int = 40) -> str:
    items = list(words)
    return ", ".join(items[:limit]) + (", …" if len(items) > limit else "")


def clock_time(seconds: float, decimals: int = 0) -> str:
    """As m:ss, or h:mm:ss, cut off like a stopwatch rather than rounded."""
    whole, part = divmod(int(seconds * 10**decimals + 1e-6), 10**decimals)
    minutes, second = divmod(whole, 60)
    hours, minute = divmod(minutes, 60)
    head = f"{hours}:{minute:02}" if hours else str(minute)
    return f"{head}:{second:02}" + (f".{part:0{decimals}}" if decimals else "")


def local_date(stamp: str) -> str:
    """An ISO 8601 time, on the user's clock."""
    try:
        return datetime.fromisoformat(stamp).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return stamp


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def table_lines(rows: Sequence[Sequence[object]], align: str, widest: int = 60) -> list[str]:
    """The first row is the heading. `align` has `<`, `^` or `>` for each column."""
    cells = [[printable(str(cell), widest) for cell in row] for row in rows]
    widths = [max(map(_columns, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, side: str, width: int) -> str:
        return f"{cell:{side}{width + len(cell) - _columns(cell)}}"

    return ["  ".join(map(padded, row, align, widths)).rstrip() for row in cells]


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(mark) in "WF" else not unicodedata.combining(mark) for mark in text)


def print_table(rows: Sequence[Sequence[object]], align: str, widest: int = 60) -> None:
    print(*table_lines(rows, align, widest), sep="\n")
