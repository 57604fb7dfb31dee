"""The menu."""

from typing import TYPE_CHECKING

from game.play.results import merit_text
from game.terminal.menu import Action, Choice, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_logo, paint_menu_hints
from game.terminal.paint.style import DANGER, GOOD, MUTED, STRONG, Rect
from game.terminal.screens.base import Screen
from game.terminal.screens.records import RecordsScreen
from game.terminal.screens.versus_menu import VersusMenuScreen
from game.version import VERSION

if TYPE_CHECKING:
    from game.terminal.app import App

_WIDEST_TEXT = 60


class HomeScreen(Screen):
    menu: Menu

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._catalog = catalog = app.catalog
        catalog.reload()
        self._read_records()
        self._rules_row = Choice("Rules", lambda: catalog.title, catalog.step_rules)
        self._continue_row = Action("Continue", self._continue)
        self.menu = Menu(
            [
                *([self._continue_row] if self._saved else []),
                Action("Play", self._play),
                Choice("Mode", lambda: catalog.mode_title, catalog.step_mode),
                self._rules_row,
                Choice("Start level", lambda: str(catalog.level) if catalog.setup else "–", catalog.step_level),
                Action("Versus", lambda: app.show(VersusMenuScreen(app))),
                Action("Puzzles", app.show_puzzles),
                Action("Records", lambda: app.show(RecordsScreen(app))),
                Action("Quit", app.leave),
            ]
        )

    def _read_records(self) -> None:
        records, setup = self.app.profile.records, self._catalog.setup
        self._group = setup.group if setup else None
        self._saved = records.resumable(self._group)
        self._best = records.best(setup.group, 1) if setup else []

    def key_down(self, key: str) -> None:
        super().key_down("Enter" if key == "Space" else key)
        if self._catalog.setup and self._group != self._catalog.setup.group:
            self._read_records()

    def back(self) -> None:
        """There is nothing behind the menu."""

    def _play(self) -> None:
        self._catalog.reload()
        if plan := self._catalog.plan:
            self.app.start(plan)

    def _continue(self) -> None:
        if saved := self._saved:
            self.app.guarded(lambda: self.app.continue_game(saved.id))

    def paint(self, canvas: Canvas) -> None:
        area = page(canvas)
        paint_logo(canvas, area.center_x, area.y + 1)
        panel = Rect(area.x + 1, area.y + 4, area.width - 2, len(self.menu.items) + 2)
        canvas.box(panel, f"Stackwright {VERSION}")
        self.menu.paint(canvas, panel.inset(1, 1))
        self._paint_about(canvas, page(canvas, _WIDEST_TEXT).inset(1, 1).below(panel.bottom + 1))
        change = ("← →", "Change") if isinstance(self.menu.focused, Choice) else ("Enter", "Select")
        paint_menu_hints(canvas, [("↑ ↓", "Choose"), change, (self.key_for("quit"), "Quit")])

    def _paint_about(self, canvas: Canvas, rect: Rect) -> None:
        setup, saved, focus = self._catalog.setup, self._saved, self.menu.focused
        if saved and focus is self._continue_row:
            text = f"Go on with {saved.mode}, {saved.rules} rules."
            results = [(f"Score {saved.score:,} · Lines {saved.lines}", STRONG)]
        elif setup:
            text = setup.rules.description if focus is self._rules_row else setup.mode_description
            results = [(f"Best {merit_text(best.ranked_by, best.merit)}", GOOD) for best in self._best]
        else:
            canvas.paragraph(self._catalog.error, rect, DANGER)
            return
        rows = canvas.paragraph(text, rect._replace(height=3), MUTED, "center")
        for result, style in results:
            canvas.text(result, rect.center_x, rect.y + rows, style, "center", room=rect.width)
