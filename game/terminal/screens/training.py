"""Practice, the finesse trainer and retried mistakes."""

from collections.abc import Callable, Sequence

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import ACCENT, PLAIN
from game.terminal.paint.well import paint_cells
from game.terminal.screens.base import ARROWS, Host
from game.terminal.screens.game import GameScreen
from game.ui.captions import subtitle
from game.ui.flows.game import GameView
from game.ui.flows.training import TrainingFlow
from systems.mechanics.grid import is_blocked


class TrainingScreen(GameScreen):
    flow: TrainingFlow
    scene: SoloScene

    def __init__(self, app: Host, make_flow: Callable[[GameView], TrainingFlow]) -> None:
        super().__init__(app, make_flow(self))
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest

    @property
    def other_actions(self) -> Sequence[str]:
        return self.flow.legend_actions

    def paint_scene(self, canvas: Canvas) -> None:
        if self.flow.session.take_jump():
            self.scene.wells[0].forget()
        setup = self.session.plan.setup
        notes = [Figure(title, text, PLAIN) for title, text in self.flow.notes().items()]
        self.scene.paint(canvas, f"{subtitle(setup)} · {setup.rules.name}", notes, self.legend(), self.in_play)
        self.scene.wells[0].paint_guide(canvas, self.scene.frames(canvas)[0], self.flow.guide())
        marks = set(self.flow.marks()) - set(self.session.match.seats[0].cells)
        paint_cells(canvas, self.scene.frames(canvas)[0], marks, canvas.glyphs.mark, ACCENT)
        if cursor := self.flow.cursor:
            is_filled = is_blocked(self.session.match.seats[0].grid, *cursor)
            paint_cells(canvas, self.scene.frames(canvas)[0], [cursor], "><", ACCENT._replace(reverse=is_filled))

    def key_repeat(self, key: str) -> None:
        if self.flow.cursor and key in ARROWS:
            self.key_down(key)
