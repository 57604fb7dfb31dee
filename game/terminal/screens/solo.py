"""A solo game."""

from game.session.plan import GamePlan
from game.session.session import SavedGame
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import GOOD, STRONG
from game.terminal.screens.base import Host
from game.terminal.screens.game import GameScreen
from game.terminal.screens.overlay import Overlay
from game.ui.captions import figures, result_text, running_figures
from game.ui.flows.game import SoloFlow
from game.ui.menu import Dialog


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: Host, plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, SoloFlow(app, self, plan, saved=saved))
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest

    def paint_scene(self, canvas: Canvas) -> None:
        session, setup = self.session, self.session.plan.setup
        first, *others = (Figure(*figure) for figure in running_figures(session.match))
        best = Figure("Best", result_text(setup.rules.records.rank_by, session.best), GOOD if session.leads else STRONG)
        self.scene.paint(canvas, f"{setup.mode_title} · {setup.rules.name}", [first, best, *others], self.legend())

    def paint_overlay(self, canvas: Canvas, overlay: Overlay) -> None:
        """Where there is room, the result leaves the last board in sight."""
        if self.session.match.over and (aside := self.scene.aside(canvas)):
            canvas.fill(aside)
            overlay.paint(canvas, aside)
        else:
            super().paint_overlay(canvas, overlay)

    def overlay_for(self, dialog: Dialog) -> Overlay:
        session = self.session
        if not session.match.over:
            return super().overlay_for(dialog)
        return Overlay.of(dialog, [*figures(session.match, session.tally, session.recorder.replay()).items()])
