"""A solo game."""

from typing import TYPE_CHECKING

from components.player import Ending
from game.play.plan import GamePlan, Series
from game.play.wording import legend
from game.text import clock_time
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.solo_scene import SoloScene
from game.window.paint.style import BODY, HERO, STRONG
from game.window.screens.game import GameScreen
from game.window.screens.overlay import Line, Overlay

if TYPE_CHECKING:
    from game.window.app import App


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: "App", plan: GamePlan) -> None:
        super().__init__(app, plan, Series())
        rules = plan.setup.rules
        self.scene = SoloScene(self.session.match, rules.name, plan.setup.mode_title, legend(rules, self.bindings))
        self.page = self.scene.page

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        self.scene.paint(canvas, self.session.best, status)

    def result(self) -> Overlay:
        session = self.session
        seat = session.match.seats[0]
        record = seat.score > session.previous_best
        lines = [
            Line(f"{seat.score:,}", HERO, "good" if record else "text"),
            Line("New best!", STRONG, "good") if record else Line(f"Best {session.best:,}", BODY),
            Line(f"Level {seat.level}  ·  Lines {seat.lines}  ·  {clock_time(session.match.seconds, 1)}", BODY),
        ]
        menu = Menu([self.bound("Play again", "restart"), *self.ways_out()])
        return Overlay("Finished" if seat.ending is Ending.GOAL else "Game over", lines, menu)
