"""`review --html`: one page that needs no other file, no network and no script. Its template is in assets/page/."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from game.base.errors import refuse
from game.base.files import write_atomically, writing
from game.base.folders import ASSETS, SHIPPED
from game.base.text import counted, listing, printable
from game.cli.page_boards import Scene, scene_of
from game.cli.replay_file import inexact_line
from game.coach.placements import PlacementReader
from game.coach.reports.report import Report, Reviewed
from game.coach.reports.report_text import game_sentences, result_word, sections, turn_of
from game.coach.store import StoredReview
from game.profile.theme import load_theme

MOST_DRAWN = 600
"""Moves with boards, at about 2 kB each. The rest are only listed."""
_SIGNATURE = b'<meta name="generator" content="Stackwright">'
_HEAD_BYTES = 400
_MOST_TICKS = 8


class Graph(NamedTuple):
    """Of values from 0 to 100, numbered from 1."""

    points: str
    """In a box as wide as there are values, and 100 high."""
    depths: tuple[int, ...]
    """Of each value, from the top."""
    ticks: range

    @classmethod
    def of(cls, values: Sequence[float]) -> "Graph":
        steps = (first * 10**power for power in count() for first in (1, 2, 5))
        step = next(step for step in steps if len(values) <= step * _MOST_TICKS)
        depths = tuple(round(min(max(100 - value, 0), 100)) for value in values)
        points = " ".join(f"{number},{depth}" for number, depth in enumerate(depths, start=1))
        return cls(points, depths, range(step, len(values) + 1, step))


class Page:
    def __init__(self, path: Path) -> None:
        """Raises ConfigError if another file has that name, before any time is spent."""
        self._path = path
        self._scenes: dict[int, dict[int, Scene]] = {}
        self._check_name()

    def add(self, reviewed: Reviewed, reader: PlacementReader) -> None:
        """Takes what it needs of the game's boards, which are too large to keep for every game."""
        review = reviewed.review
        self._scenes[id(reviewed)] = {
            index: scene_of(reader.book, reader.placements[index], review.verdicts[index]) for index in _notable(review)
        }

    def write(self, report: Report) -> None:
        """Each of its games must have been added. Raises ConfigError."""
        content = _render(report, [self._scenes[id(each)] for each in report.games]).encode(errors="backslashreplace")
        self._check_name()
        with writing(self._path):
            write_atomically(self._path, content)

    def _check_name(self) -> None:
        with writing(self._path):
            if os.path.lexists(self._path) and not _is_page(self._path):
                raise refuse(self._path, "this exists already, and is not a review. Choose another name for --html.")


def _is_page(path: Path) -> bool:
    """An empty file counts as one."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return not head or _SIGNATURE in head


def _notable(review: StoredReview) -> list[int]:
    """The moves that the page shows, those that most need their boards first."""
    verdicts, turn = review.verdicts, turn_of(review)
    praised = [index for index, verdict in enumerate(verdicts) if verdict.praise]
    flagged = sorted((index for index, each in enumerate(verdicts) if each.reason), key=lambda at: -verdicts[at].loss)
    return [*dict.fromkeys([*flagged[:1], *([] if turn is None else [turn]), *praised[:1], *flagged, *praised])]


def _drawn(report: Report, scenes: Sequence[dict[int, Scene]]) -> set[tuple[int, int]]:
    """The report's examples, and then a move of each game in turn."""
    examples = [(move.game, move.number - 1) for cost in report.costs for move in cost.examples]
    ranked = sorted((rank, -game, index) for game, own in enumerate(scenes) for rank, index in enumerate(own))
    return set([*dict.fromkeys([*examples, *((-game, index) for _, game, index in ranked)])][:MOST_DRAWN])


def _render(report: Report, scenes: Sequence[dict[int, Scene]]) -> str:
    environment = Environment(
        loader=FileSystemLoader(ASSETS / "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"printable": printable, "counted": counted}
    environment.globals |= {each.__name__: each for each in (Graph, game_sentences, inexact_line, result_word, turn_of)}
    is_one = len(report.games) == 1
    return environment.get_template("review.html").render(
        report=report,
        # One game's own sentences say the rest.
        sections=[each for each in sections(report) if not is_one or (each.rows and not each.links)],
        players=listing(dict.fromkeys(game.player for game, _ in report.games), 4),
        scenes=scenes,
        drawn=_drawn(report, scenes),
        themes={name: load_theme(SHIPPED / "themes" / f"{name}.toml") for name in ("light", "dark")},
    )
