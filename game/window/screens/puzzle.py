"""Solving a puzzle."""

from typing import TYPE_CHECKING

from components.player import Ending
from game.cases.solution import solution_replay
from game.loading.setup import load_puzzle
from game.play.plan import GamePlan, Series
from game.play.puzzles import goal_text, puzzle_after
from game.play.wording import first_key, legend
from game.replay.playback import Playback
from game.window.menu import Action, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.solo_scene import SoloScene
from game.window.paint.style import BODY
from game.window.screens.game import GameScreen
from game.window.screens.overlay import Line, Overlay

if TYPE_CHECKING:
    from game.window.app import App


class PuzzleScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: "App", plan: GamePlan) -> None:
        super().__init__(app, plan, Series())
        rules = plan.setup.rules
        self.scene = SoloScene(self.session.match, rules.name, "Puzzle", legend(rules, self.shown_keys))
        self.page = self.scene.page
        self.hint_shown = False

    def act(self, action: str | None) -> None:
        if action == "hint":
            self.hint_shown = not self.hint_shown
        else:
            super().act(action)

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        rules, key = self.session.plan.setup.rules, first_key(self.shown_keys, "hint")
        hint = rules.puzzle.hint if rules.puzzle and (self.hint_shown or not key) else f"Press {key} for a hint."
        self.scene.paint(canvas, None, status, notes={"Goal": goal_text(rules.goal), "Hint": hint})

    def ways_out(self) -> list[Action]:
        return [Action("Solution", self._show_solution), Action("Puzzles", self.app.show_puzzles)]

    def back(self) -> None:
        self.app.show_puzzles() if self.session.match.over else super().back()

    def result(self) -> Overlay:
        retry = self.bound("Try again", "restart")
        if self.session.match.seats[0].ending is not Ending.GOAL:
            return Overlay("Not yet", [], Menu([retry, *self.ways_out()]))
        onward = [Action("Next puzzle", self._next)] if puzzle_after(self.session.plan.setup) else []
        return Overlay("Solved!", [Line(self.session.match.rules.name, BODY)], Menu([*onward, retry, *self.ways_out()]))

    def _next(self) -> None:
        if path := puzzle_after(self.session.plan.setup):
            self.app.guarded(lambda: self.app.start(GamePlan(load_puzzle(path))))

    def _show_solution(self) -> None:
        plan = self.session.plan
        self.app.guarded(
            lambda: self.app.watch(Playback(solution_replay(plan.setup), "Solution"), lambda: self.app.start(plan))
        )
