"""Solving a puzzle."""

from typing import TYPE_CHECKING

from components.player import Ending
from game.cases.solution import solution_replay
from game.loading.setup import load_puzzle
from game.play.plan import GamePlan, Series
from game.play.puzzles import goal_text, puzzle_after
from game.replay.playback import Playback
from game.terminal.menu import Action, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import PLAIN
from game.terminal.screens.dialog import Dialog
from game.terminal.screens.game import GameScreen

if TYPE_CHECKING:
    from game.terminal.app import App

_HINT = "Hint"


class PuzzleScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: "App", plan: GamePlan) -> None:
        super().__init__(app, plan, Series())
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest

    def act(self, action: str | None) -> None:
        puzzle = self.session.plan.setup.rules.puzzle
        if action != "hint" or not puzzle or self.session.match.over:
            super().act(action)
        elif self.dialog and self.dialog.title == _HINT:
            self.back()
        else:
            self.session.pause()
            self.show_dialog(Dialog(_HINT, Menu([Action("Back", self.back, "Esc")]), [(puzzle.hint, PLAIN)]))

    def paint_scene(self, canvas: Canvas) -> None:
        rules, key = self.session.plan.setup.rules, self.key_for("hint")
        notes = [Figure("Goal", goal_text(rules.goal), PLAIN), *[Figure(_HINT, f"Press {key}", PLAIN)] * bool(key)]
        self.scene.paint(canvas, rules.name, notes, self.legend())

    def ways_out(self) -> list[Action]:
        hint = [] if self.session.match.over else [self.bound(_HINT, "hint")]
        return [*hint, Action("Solution", self._show_solution), Action("Puzzles", self.app.show_puzzles)]

    def back(self) -> None:
        self.app.show_puzzles() if self.session.match.over else super().back()

    def result(self) -> Dialog:
        retry = self.bound("Try again", "restart")
        if self.session.match.seats[0].ending is not Ending.GOAL:
            return Dialog("Not yet", Menu([retry, *self.ways_out()]))
        onward = [Action("Next puzzle", self._next)] if puzzle_after(self.session.plan.setup) else []
        return Dialog("Solved!", Menu([*onward, retry, *self.ways_out()]), [(self.session.match.rules.name, PLAIN)])

    def _next(self) -> None:
        if path := puzzle_after(self.session.plan.setup):
            self.app.guarded(lambda: self.app.start(GamePlan(load_puzzle(path))))

    def _show_solution(self) -> None:
        plan = self.session.plan
        self.app.guarded(
            lambda: self.app.watch(Playback(solution_replay(plan.setup), "Solution"), lambda: self.app.start(plan))
        )
