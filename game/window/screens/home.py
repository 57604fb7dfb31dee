"""The menu."""

from typing import TYPE_CHECKING

from game.play.wording import first_key
from game.window.menu import Action, Choice, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.logo import paint_logo
from game.window.paint.parts import caption, dialog, hints, paragraph, piece_icon
from game.window.paint.style import BODY, PAD, SMALL, VALUE, Rect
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
        self.menu = Menu(
            [
                Action("Play", self._play),
                Choice("Rules", lambda: catalog.title, catalog.step_rules),
                Choice("Start level", lambda: str(catalog.level) if catalog.setup else "–", catalog.step_level),
                Action("Versus", lambda: app.show(VersusMenuScreen(app))),
                Action("Records", lambda: app.show(RecordsScreen(app))),
                Action("Quit", app.leave),
            ]
        )

    def key_down(self, key: str) -> None:
        super().key_down("Enter" if key == "Space" else key)

    def _play(self) -> None:
        self._catalog.reload()
        if plan := self._catalog.plan:
            self.app.start(plan)

    def paint(self, canvas: Canvas) -> None:
        assert self.menu
        middle = canvas.page.center_x
        canvas.cached("logo", None, lambda: paint_logo(canvas, middle, 48, 15))
        panel = Rect(middle - _WIDTH / 2, 156, _WIDTH, self.menu.height + 2 * PAD)
        dialog(canvas, panel)
        self.menu.paint(canvas, panel.x + PAD, panel.y + PAD, _WIDTH - 2 * PAD)
        about = Rect(middle - 340, panel.bottom + 20, 680, 160)
        canvas.cached("about", (self._catalog.setup, self._catalog.error), lambda: self._paint_about(canvas, about))
        keys = [
            ("↑ ↓", "Choose"),
            ("← →", "Change"),
            ("Enter", "Select"),
            (first_key(self.bindings, "theme"), "Theme"),
            (first_key(self.bindings, "mute"), "Unmute" if self.app.profile.muted else "Mute"),
        ]
        hints(canvas, keys, middle, 682)

    def _paint_about(self, canvas: Canvas, rect: Rect) -> None:
        setup, colors = self._catalog.setup, canvas.colors
        if not setup:
            paragraph(canvas, self._catalog.error, rect, SMALL, colors.danger)
            return
        pieces = build_pieces(setup.rules)
        names = list(dict.fromkeys(dealt_pieces(setup.rules)))[:_MOST_ICONS]
        for number, name in enumerate(names):
            x = rect.center_x + (number - len(names) / 2) * 62
            piece_icon(canvas, pieces[name], Rect(x + 5, rect.y, 52, 40), 12)
        paragraph(
            canvas, setup.rules.description, Rect(rect.x, rect.y + 48, rect.width, 46), BODY, colors.muted, "center"
        )
        for best in self.app.profile.records.best(setup.group, 1):
            caption(canvas, "Best", rect.center_x, rect.y + 106, "center")
            canvas.text(f"{best.score:,}", rect.center_x, rect.y + 130, VALUE, colors.good, "center")
