"""A solo game."""

from game.session.plan import GamePlan
from game.session.session import SavedGame
from game.ui.flows.game import SoloFlow
from game.ui.menu import Dialog
from game.ui.wording import legend
from game.window.paint.canvas import Canvas
from game.window.paint.solo_scene import SoloScene, Standing
from game.window.screens.base import Host
from game.window.screens.game import GameScreen
from game.window.screens.overlay import Overlay
from game.window.screens.results import Results


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: Host, plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, SoloFlow(app, self, plan, saved=saved))
        rules, best = plan.setup.rules, self.session.previous_best
        self.scene = SoloScene(self.session.match, rules.name, plan.setup.mode_title, legend(rules, self.shown_keys))
        self.page = self.scene.page
        self._best_marks = best.mark_ticks if best else []

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        session = self.session
        self.scene.paint(canvas, Standing(session.best, session.leads, session.tally.marks, self._best_marks), status)

    def overlay_for(self, dialog: Dialog) -> Overlay | Results:
        return Results(self.session, dialog) if self.session.match.over else super().overlay_for(dialog)
