"""A solo game."""

from typing import TYPE_CHECKING

from game.play.captions import running_figures
from game.play.keeper import merit_of
from game.play.plan import GamePlan, Series
from game.play.results import end_title, figures, merit_text
from game.play.session import SavedGame
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import GOOD, MUTED, STRONG
from game.terminal.screens.dialog import Dialog
from game.terminal.screens.game import GameScreen

if TYPE_CHECKING:
    from game.terminal.app import App


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: "App", plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, plan, Series(), saved)
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest
        if saved:
            self.act("pause")  # so that the player can take in the board first

    def paint_scene(self, canvas: Canvas) -> None:
        session, setup = self.session, self.session.plan.setup
        first, *others = (Figure(*figure) for figure in running_figures(session.match))
        best = Figure("Best", merit_text(setup.rules.records.rank_by, session.best), GOOD if session.leads else STRONG)
        self.scene.paint(canvas, f"{setup.mode_title} · {setup.rules.name}", [first, best, *others], self.legend())

    def paint_dialog(self, canvas: Canvas, dialog: Dialog) -> None:
        """Where there is room, the result leaves the last board in sight."""
        if self.session.match.over and (aside := self.scene.aside(canvas)):
            canvas.fill(aside)
            dialog.paint(canvas, aside)
        else:
            super().paint_dialog(canvas, dialog)

    def result(self) -> Dialog:
        session, match = self.session, self.session.match
        ranking, merit = match.rules.records.rank_by, merit_of(match)
        lines = [("Unfinished" if merit is None else merit_text(ranking, merit), STRONG)]
        lines += [("New best!", GOOD)] * session.leads
        if best := session.previous_best:
            lines.append((f"{'Was' if session.leads else 'Best'} {merit_text(ranking, best.merit)}", MUTED))
        menu = Menu([self.bound("Play again", "restart"), self.watch(), *self.ways_out()])
        return Dialog(
            end_title(match), menu, lines, [*figures(match, session.tally, session.recorder.replay()).items()]
        )
