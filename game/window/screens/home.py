"""The menu."""

from typing import TYPE_CHECKING

from game.play.results import merit_text
from game.play.wording import first_key
from game.window.menu import Action, Choice, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.logo import paint_logo
from game.window.paint.parts import dialog, hints, paragraph, piece_icon
from game.window.paint.style import BODY, PAD, SMALL, STRONG, Rect
from game.window.screens.base import Screen
from game.window.screens.records import RecordsScreen
from game.window.screens.versus_menu import VersusMenuScreen
from systems.mechanics.pieces import build_pieces
from systems.mechanics.randomizers import dealt_pieces

if TYPE_CHECKING:
    from game.window.app import App

_WIDTH = 460
_MOST_ICONS = 9


class HomeScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._catalog = catalog = app.catalog
        catalog.reload()
        self._rules_row = Choice("Rules", lambda: catalog.title, catalog.step_rules)
        self._continue_row = Action("Continue", self._continue)
        self._group = catalog.setup and catalog.setup.group
        self._saved = app.profile.records.resumable(self._group)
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
            ],
            row_height=34 if self._saved else 39,
        )

    def advance(self, seconds: float) -> None:
        if self._catalog.setup and self._group != self._catalog.setup.group:
            self._group = self._catalog.setup.group
            self._saved = self._saved and self.app.profile.records.resumable(self._group)

    def key_down(self, key: str) -> None:
        super().key_down("Enter" if key == "Space" else key)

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
        assert self.menu
        middle, focus = canvas.page.center_x, self.menu.items[self.menu.focus]
        canvas.cached("logo", None, lambda: paint_logo(canvas, middle, 40, 15))
        panel = Rect(middle - _WIDTH / 2, 142, _WIDTH, self.menu.height + 2 * PAD)
        dialog(canvas, panel)
        self.menu.paint(canvas, panel.x + PAD, panel.y + PAD, _WIDTH - 2 * PAD)
        about = Rect(middle - 380, panel.bottom + 16, 760, 130)
        state = (self._catalog.setup, self._catalog.error, focus)
        canvas.cached("about", state, lambda: self._paint_about(canvas, about, focus))
        keys = [
            ("↑ ↓", "Choose"),
            ("← →", "Change"),
            ("Enter", "Select"),
            (first_key(self.bindings, "theme"), "Theme"),
            (first_key(self.bindings, "mute"), "Unmute" if self.app.profile.muted else "Mute"),
        ]
        hints(canvas, keys, middle, 690)

    def _paint_about(self, canvas: Canvas, rect: Rect, focus: object) -> None:
        setup, saved, colors = self._catalog.setup, self._saved, canvas.colors
        if saved and focus is self._continue_row:
            canvas.text(
                f"Go on with {saved.mode}, {saved.rules} rules.",
                rect.center_x,
                rect.y + 62,
                BODY,
                colors.muted,
                "center",
                room=rect.width,
            )
            canvas.text(
                f"Score {saved.score:,}  ·  Lines {saved.lines}",
                rect.center_x,
                rect.y + 92,
                STRONG,
                colors.text,
                "center",
            )
            return
        if not setup:
            paragraph(canvas, self._catalog.error, rect, SMALL, colors.danger)
            return
        pieces = build_pieces(setup.rules)
        names = list(dict.fromkeys(dealt_pieces(setup.rules)))[:_MOST_ICONS]
        for number, name in enumerate(names):
            x = rect.center_x + (number - len(names) / 2) * 62
            piece_icon(canvas, pieces[name], Rect(x + 5, rect.y, 52, 40), 12)
        description = setup.rules.description if focus is self._rules_row else setup.mode_description
        canvas.text(description, rect.center_x, rect.y + 62, BODY, colors.muted, "center", room=rect.width)
        for best in self.app.profile.records.best(setup.group, 1):
            canvas.text(
                f"Best {merit_text(best.ranked_by, best.merit)}",
                rect.center_x,
                rect.y + 92,
                STRONG,
                colors.good,
                "center",
            )
