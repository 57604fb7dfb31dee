"""Choosing a puzzle."""

from functools import partial
from typing import TYPE_CHECKING

from game.flows.base import Flow
from game.flows.menu import Action
from game.play.plan import GamePlan
from game.play.puzzles import PuzzleEntry, list_puzzles

if TYPE_CHECKING:
    from game.flows.navigator import Navigator


class PuzzlePickerFlow(Flow):
    def __init__(self, app: "Navigator") -> None:
        super().__init__(app)
        self.entries = entries = list_puzzles(app.profile.records)
        marks = ["Error" if entry.error else "Solved" if entry.solved else "" for entry in entries]
        self.rows = [
            Action(entry.title, partial(self._play, entry), mark) for entry, mark in zip(entries, marks, strict=True)
        ]
        self.first_unsolved = marks.index("") if "" in marks else 0
        self.progress = f"{sum(entry.solved for entry in entries)} of {len(entries)} solved"

    def _play(self, entry: PuzzleEntry) -> None:
        if entry.setup:
            self.app.start(GamePlan(entry.setup))
