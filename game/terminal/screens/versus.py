"""A round of a versus game."""

from game.session.plan import GamePlan, Series
from game.terminal.key_codes import usable
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.base import Host
from game.terminal.screens.game import GameScreen
from game.ui.flows.versus import VersusFlow
from game.ui.wording import short_legend


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: Host, plan: GamePlan, series: Series) -> None:
        super().__init__(app, VersusFlow(app, self, plan, series))
        self.scene = VersusScene(self.session.match, plan.names, plan.people)
        self.smallest = self.scene.smallest

    def paint_scene(self, canvas: Canvas) -> None:
        self.scene.paint(canvas, self.session.series, {seat: self._hints(seat) for seat in self.session.seat_keys})

    def _hints(self, seat: int) -> list[tuple[str, str]]:
        """Those that are hardest to guess come first, since not all may fit."""
        own = usable(self.session.seat_keys[seat], self.app.reports_releases, self.stand_ins)
        keys = {title: key.replace("  ", " ") for key, title in short_legend(self.session.match.rules, own)}
        return [(keys[title], title) for title in ("Hold", "Turn", "Drop", "Move", "Soft") if title in keys]
