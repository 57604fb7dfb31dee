"""Practice, the finesse trainer and retried mistakes."""

from collections.abc import Callable

from components.piece import Cell
from game.ui.captions import subtitle
from game.ui.flows.game import GameView
from game.ui.flows.practice import PracticeFlow
from game.ui.flows.training import TrainingFlow
from game.ui.wording import legend
from game.window.paint.canvas import Canvas
from game.window.paint.solo_scene import SoloScene
from game.window.screens.base import Host
from game.window.screens.game import GameScreen


class TrainingScreen(GameScreen):
    flow: TrainingFlow
    scene: SoloScene

    def __init__(self, app: Host, make_flow: Callable[[GameView], TrainingFlow]) -> None:
        super().__init__(app, make_flow(self))
        setup = self.session.plan.setup
        self.scene = SoloScene(self.session.match, setup.rules.name, subtitle(setup))
        self.page = self.scene.page
        self._pointer: tuple[float, float] | None = None
        """While a stroke is being painted."""
        self.show_keys()

    def show_keys(self) -> None:
        self.scene.legend = legend(self.session.plan.setup.rules, self.shown_keys, self.flow.legend_actions)

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        if self.flow.session.take_jump():
            self.scene.forget_effects()
        status = status or "Click to paint" * isinstance(self.flow, PracticeFlow)
        self.scene.paint(canvas, None, status, notes=self.flow.notes())
        if guide := self.flow.guide():
            self.scene.wells(canvas)[0].paint_guide(guide, self.session.match.seats[0])
        if marks := self.flow.marks():
            self.scene.wells(canvas)[0].paint_marks(marks, canvas.colors.text)
        if cursor := self.flow.cursor:
            self.scene.wells(canvas)[0].paint_cursor(cursor)

    def key_repeat(self, key: str) -> None:
        if self.flow.cursor:
            self.key_down(key)

    def click(self, x: float, y: float) -> None:
        is_free = not self.menu or (self.flow.cursor and not self.menu.item_at(x, y))
        if is_free and isinstance(self.flow, PracticeFlow) and (cell := self._cell_at(x, y)):
            self._pointer = x, y
            self.flow.paint(cell, starting=True)
        else:
            super().click(x, y)

    def hover(self, x: float, y: float) -> None:
        if (self.menu and not self.flow.cursor) or not (self._pointer and isinstance(self.flow, PracticeFlow)):
            super().hover(x, y)
            return
        # A quick hand skips cells between two reports.
        (from_x, from_y), self._pointer = self._pointer, (x, y)
        steps = 1 + int(2 * max(abs(x - from_x), abs(y - from_y)) / self.scene.wells(self.app.easel)[0].cell)
        points = (
            (from_x + (x - from_x) * step / steps, from_y + (y - from_y) * step / steps) for step in range(steps + 1)
        )
        for cell in dict.fromkeys(self._cell_at(*point) for point in points):
            if cell:
                self.flow.paint(cell, starting=False)

    def unclick(self) -> None:
        self._pointer = None

    def _cell_at(self, x: float, y: float) -> Cell | None:
        return self.scene.wells(self.app.easel)[0].cell_at(x, y)
