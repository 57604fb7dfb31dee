"""Solving a puzzle."""

from components.player import Ending
from game.cases.solution import solution_replay
from game.flows.dialog import Dialog, Tone
from game.flows.game import GameFlow
from game.flows.menu import Action
from game.loading.setup import load_puzzle
from game.play.plan import GamePlan
from game.play.puzzles import puzzle_after
from game.replay.playback import Playback


class PuzzleFlow(GameFlow):
    def ways_out(self) -> list[Action]:
        puzzle = self.session.plan.setup.rules.puzzle
        solution = [Action("Solution", self._show_solution)] if puzzle and puzzle.solution else []
        return [*solution, Action("Puzzles", self.app.show_puzzles)]

    def back(self) -> None:
        self.app.show_puzzles() if self.session.match.over else super().back()

    def result(self) -> Dialog:
        rows = [self.bound("Try again", "restart"), *self.ways_out()]
        if self.session.match.seats[0].ending is not Ending.GOAL:
            return Dialog("Not yet", rows)
        onward = [Action("Next puzzle", self._next)] if puzzle_after(self.session.plan.setup) else []
        return Dialog("Solved!", [*onward, *rows], [(self.session.match.rules.name, Tone.PLAIN)])

    def _next(self) -> None:
        if path := puzzle_after(self.session.plan.setup):
            self.app.guarded(lambda: self.app.start(GamePlan(load_puzzle(path))))

    def _show_solution(self) -> None:
        plan = self.session.plan
        self.app.guarded(
            lambda: self.app.watch(Playback(solution_replay(plan.setup), "Solution"), lambda: self.app.start(plan))
        )
