"""The best games under the chosen rules."""

from typing import TYPE_CHECKING

from game.text import clock_time, local_date
from game.window.menu import Action, Choice, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card
from game.window.paint.style import BODY, STRONG, TITLE, Rect
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

_ROWS = 10
_PITCH = 38
_COLUMNS = (("#", 44), ("Score", 200), ("Lines", 300), ("Level", 390), ("Time", 490), ("Date", 696))


class RecordsScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._catalog = catalog = app.catalog
        self.menu = Menu(
            [
                Choice("Rules", lambda: catalog.title, catalog.step_rules),
                Action("Back", self.back, "Esc"),
            ]
        )

    def back(self) -> None:
        self.app.show_home()

    def paint(self, canvas: Canvas) -> None:
        assert self.menu
        table = Rect(70, 108, 720, (_ROWS + 1) * _PITCH + 24)
        canvas.text("Records", table.x + 2, 64, TITLE, canvas.colors.text)
        canvas.cached("table", self._catalog.setup, lambda: self._paint_table(canvas, table))
        self.menu.paint(canvas, table.center_x - 214, table.bottom + 28, 428)

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        setup, colors = self._catalog.setup, canvas.colors
        games = self.app.profile.records.best(setup.group, _ROWS) if setup else []
        card(canvas, rect)
        if not games:
            canvas.text("No games yet under these rules.", rect.center_x, rect.center_y, BODY, colors.muted, "center")
            return
        for title, right in _COLUMNS:
            caption(canvas, title, rect.x + right, rect.y + 30, "right")
        for rank, game in enumerate(games, start=1):
            y = rect.y + 30 + rank * _PITCH
            canvas.box(Rect(rect.x + 20, y - _PITCH / 2, rect.width - 40, 1), colors.raised)
            cells = (rank, f"{game.score:,}", game.lines, game.level, clock_time(game.seconds), local_date(game.date))
            for (title, right), cell in zip(_COLUMNS, cells, strict=True):
                font, color = (
                    (STRONG, colors.good if rank == 1 else colors.text) if title == "Score" else (BODY, colors.muted)
                )
                canvas.text(str(cell), rect.x + right, y, font, color, "right", room=150)
