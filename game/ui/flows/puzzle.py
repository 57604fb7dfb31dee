"""Choosing and solving a puzzle."""

from functools import partial

from components.commands import Ending
from game.formats.replay.playback import Playback
from game.formats.script import solution_replay
from game.loading.setup import load_puzzle
from game.session.plan import GamePlan
from game.ui.flows.game import SoloFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.puzzles import PuzzleEntry, list_puzzles, puzzle_after
from game.ui.shell import Flow, Shell


class PuzzleFlow(SoloFlow):
    def ways_out(self) -> list[Action]:
        puzzle = self.session.plan.setup.rules.puzzle
        solution = [Action("Solution", self._show_solution)] if puzzle and puzzle.solution else []
        return [*solution, Action("Puzzles", self.app.go.show_puzzles)]

    def back(self) -> None:
        self.app.go.show_puzzles() if self.session.match.over else super().back()

    def result(self) -> Dialog:
        rows = [self.bound("Try again", "restart"), *self.ways_out()]
        if self.session.match.seats[0].ending is not Ending.GOAL:
            return Dialog("Not yet", rows)
        onward = [Action("Next puzzle", self._next)] if puzzle_after(self.session.plan.setup) else []
        return Dialog("Solved!", [*onward, *rows], [(self.session.match.rules.name, Tone.PLAIN)])

    def _next(self) -> None:
        if path := puzzle_after(self.session.plan.setup):
            self.app.guarded(lambda: self.app.go.start(GamePlan(load_puzzle(path))))

    def _show_solution(self) -> None:
        plan = self.session.plan
        self.app.guarded(
            lambda: self.app.go.watch(
                Playback(solution_replay(plan.setup), "Solution"), lambda: self.app.go.start(plan)
            )
        )


class PuzzlePickerFlow(Flow):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.entries = entries = list_puzzles(app.profile.records)
        marks = ["Error" if entry.error else "Solved" if entry.solved else "" for entry in entries]
        self.rows = [
            Action(entry.title, partial(self._play, entry), mark) for entry, mark in zip(entries, marks, strict=True)
        ]
        self.first_unsolved = marks.index("") if "" in marks else 0
        self.progress = f"{sum(entry.solved for entry in entries)} of {len(entries)} solved"

    def back(self) -> None:
        self.app.go.show_learn("Puzzles")

    def _play(self, entry: PuzzleEntry) -> None:
        if entry.setup:
            self.app.go.start(GamePlan(entry.setup))
