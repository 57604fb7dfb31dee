"""The menu."""

from typing import TYPE_CHECKING

from game.engine.match import Match
from game.ui.flows.home import About, HomeFlow
from game.ui.menu import Action
from game.ui.wording import first_key
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints, paragraph, piece_icon
from game.window.paint.scene import BoardScene
from game.window.paint.style import BODY, FOOTER, SMALL, STRONG, Rect
from game.window.screens.base import Host, Screen
from game.window.screens.settings import SettingsScreen
from systems.mechanics.pieces import build_pieces
from systems.mechanics.randomizers import dealt_pieces

if TYPE_CHECKING:
    from game.ui.demo import Demo

_MENU = Rect(60, 128, 473, 450)
_BOARD = Rect(610, 57, 340, 560)
_GROUP_GAP = 12
_MOST_ICONS = 7
_DEMO_AFTER_SECONDS = 0.5
_LETTERS = (
    ("###", "#..", "###", "..#", "###"),
    ("###", ".#.", ".#.", ".#.", ".#."),
    ("###", "#.#", "###", "#.#", "#.#"),
    ("###", "#..", "#..", "#..", "###"),
    ("#.#", "#.#", "##.", "#.#", "#.#"),
    ("#...#", "#...#", "#.#.#", "#.#.#", "#####"),
    ("###", "#.#", "##.", "#.#", "#.#"),
    ("#", "#", "#", "#", "#"),
    ("###", "#..", "#.#", "#.#", "###"),
    ("#.#", "#.#", "###", "#.#", "#.#"),
    ("###", ".#.", ".#.", ".#.", ".#."),
)
_HUES = ("cyan",) * 5 + ("purple",) * 6


class HomeScreen(Screen):
    flow: HomeFlow
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: Host) -> None:
        super().__init__(app, HomeFlow(app))
        self._group = app.choices.solo.setup and app.choices.solo.setup.group
        self._demo: Demo | None = None
        self._scene: BoardScene | None = None
        self._age = 0.0
        settings = Action(
            "Settings", lambda: app.show(SettingsScreen(app)), about="Look, sound, handling, keys and gamepad."
        )
        self.menu = Menu(self.flow.rows(settings))
        self.menu.focus = self.flow.first_focus(self.menu.items)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        setup, display = self.flow.catalog.setup, self.app.profile.settings.display
        self._age += seconds
        if setup and self._group != setup.group:
            self._group, self._scene = setup.group, None
        if setup and display.menu_bot and not display.reduced_motion and self._age > _DEMO_AFTER_SECONDS:
            from game.ui.demo import Demo  # after the first frame, which its imports would delay

            if not self._demo or self._demo.group != setup.group or self._demo.finished:
                self.close()
                self._demo = Demo(setup)
            if not self._scene or self._scene.match is not self._demo.match:
                self._scene = BoardScene(self._demo.match, _BOARD)
            self._scene.follow(self._demo.advance(seconds), seconds)

    def close(self) -> None:
        if self._demo:
            self._demo.close()

    def paint(self, canvas: Canvas) -> None:
        items, setup = self.menu.items, self.flow.catalog.setup
        if setup:
            self._scene = self._scene or BoardScene(Match(setup.rules), _BOARD)
            self._scene.paint(canvas)
            canvas.box(_BOARD.inset(-20, -60), canvas.colors.background, alpha=0.42)
            canvas.cached("pieces", setup, lambda: self._paint_pieces(canvas))
        else:
            paragraph(canvas, self.flow.catalog.error, _BOARD._replace(y=_MENU.y), SMALL, canvas.colors.danger)
        canvas.cached("logo", None, lambda: paint_logo(canvas, _MENU.center_x, 52, _MENU.width / 43))
        pitch = (_MENU.height - _GROUP_GAP) / len(items)
        tops = [_MENU.y + at * pitch + _GROUP_GAP * (at >= len(self.flow.game_rows)) for at in range(len(items))]
        self.menu.paint_in(canvas, [Rect(_MENU.x, top, _MENU.width, pitch - 5) for top in tops])
        canvas.cached("about", (setup, self.menu.focus), lambda: self._paint_about(canvas))
        keys = [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Select")]
        keys += [(first_key(self.bindings, "theme"), "Theme"), (first_key(self.bindings, "fullscreen"), "Full screen")]
        keys += [(first_key(self.bindings, "mute"), "Unmute" if self.app.profile.muted else "Mute")]
        canvas.cached("hints", keys, lambda: hints(canvas, keys, canvas.page.center_x, FOOTER))

    def _paint_pieces(self, canvas: Canvas) -> None:
        assert self.flow.catalog.setup
        rules = self.flow.catalog.setup.rules
        pieces, names = build_pieces(rules), list(dict.fromkeys(dealt_pieces(rules)))[:_MOST_ICONS]
        for number, name in enumerate(names):
            x = _BOARD.center_x + (number - len(names) / 2) * 42
            piece_icon(canvas, pieces[name], Rect(x + 3, _BOARD.bottom + 14, 36, 32), 9)

    def _paint_about(self, canvas: Canvas) -> None:
        row = self.menu.focused
        text, figures = About(row.about) if row.about else self.flow.about(row) or About()
        rect = Rect(_MENU.x + 2, _MENU.bottom + 10, _MENU.width, 46)
        below = rect.y + paragraph(canvas, text, rect, BODY, canvas.colors.muted)
        canvas.text("  ·  ".join(figures), rect.x, below + 16, STRONG, canvas.colors.good)


def paint_logo(canvas: Canvas, center_x: float, top: float, cell: float) -> None:
    size = canvas.snap(cell)
    x = center_x - (sum(len(letter[0]) + 1 for letter in _LETTERS) - 1) * size / 2
    for letter, hue in zip(_LETTERS, _HUES, strict=True):
        marks = ((column, row) for row, line in enumerate(letter) for column, mark in enumerate(line) if mark == "#")
        canvas.cells([(x + column * size, top + row * size) for column, row in marks], size, canvas.hue(hue))
        x += (len(letter[0]) + 1) * size
