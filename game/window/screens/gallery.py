"""Every mode or every ruleset, as cards to choose from."""

from functools import partial

from game.ui.cards import Shelf
from game.ui.menu import Action
from game.window.grid_menu import GridMenu
from game.window.paint import cards
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints
from game.window.paint.style import BODY, FOOTER, HEADER, Rect
from game.window.screens.base import Host, Screen

_AREA = Rect(40, 88, 1120, 576)
_COLUMNS, _LINES, _GAP = 3, 3, 12
_WIDTH, _HEIGHT = (_AREA.width + _GAP) / _COLUMNS, (_AREA.height + _GAP) / _LINES


class GalleryScreen(Screen):
    menu: GridMenu
    page = (1200, 720)

    def __init__(self, app: Host, shelf: Shelf) -> None:
        super().__init__(app)
        self._shelf = shelf
        self._top = 0
        """The first line in sight."""
        self.menu = GridMenu([])
        self._fill()
        self.menu.jump(shelf.names.index(shelf.chosen) if shelf.chosen in shelf.names else 0)
        self._follow_focus()
        app.choices.page = shelf.kind

    def _fill(self) -> None:
        self.menu.refill([Action(name, partial(self._choose, name)) for name in self._shelf.names])

    def _choose(self, name: str) -> None:
        self._shelf.choose(name)
        self.app.choices.keep_solo()
        self.app.choices.page = "Play"
        self.app.go.show_home()

    @property
    def _in_sight(self) -> range:
        return range(len(self.menu.items))[self._top * _COLUMNS : (self._top + _LINES) * _COLUMNS]

    @property
    def _last_top(self) -> int:
        return max(0, -(-len(self.menu.items) // _COLUMNS) - _LINES)

    def _follow_focus(self) -> None:
        line = self.menu.focus // _COLUMNS
        self._top = min(line, self._last_top, max(self._top, line - _LINES + 1))
        places = (divmod(at - self._top * _COLUMNS, _COLUMNS) for at in range(len(self.menu.items)))
        self.menu.lay_out(
            [Rect(_AREA.x + x * _WIDTH, _AREA.y + y * _HEIGHT, _WIDTH - _GAP, _HEIGHT - _GAP) for y, x in places]
        )

    def _move(self, lines: int) -> None:
        """The cards move, and the focus with them."""
        self._top = max(0, min(self._top + lines, self._last_top))
        self.menu.jump(lines * _COLUMNS)
        self._follow_focus()

    def key_down(self, key: str) -> None:
        if key in ("PageUp", "PageDown"):
            self._move(_LINES if key == "PageDown" else -_LINES)
        else:
            super().key_down("Enter" if key == "Space" else key)

    def hover(self, x: float, y: float) -> None:
        if _AREA.contains(x, y):  # the cards that are out of sight lie above and below it
            super().hover(x, y)

    def click(self, x: float, y: float) -> None:
        if _AREA.contains(x, y):
            super().click(x, y)

    def scroll(self, x: float, y: float, down: bool) -> None:
        self._move(1 if down else -1)

    def advance(self, seconds: float) -> None:
        self._shelf.load_one([self.menu.items[at].label for at in self._in_sight])
        if len(self._shelf.names) != len(self.menu.items):
            self._fill()
        self._follow_focus()

    def paint(self, canvas: Canvas) -> None:
        shelf = self._shelf
        for at in self._in_sight:
            name, rect = self.menu.items[at].label, self.menu.rect_of(at)
            card, marks = shelf.loaded(name), (at == self.menu.focus, name == shelf.chosen)
            canvas.cached(at, (card, marks, rect), partial(cards.paint_full, canvas, card, rect, *marks))
        canvas.cached("frame", (self._top, len(shelf.names)), lambda: self._paint_frame(canvas))

    def _paint_frame(self, canvas: Canvas) -> None:
        catalog, colors, is_mode = self.app.choices.solo, canvas.colors, self._shelf.kind == "Mode"
        heading(canvas, "Modes" if is_mode else "Rules", _AREA.x)
        mode = catalog.setup.mode_title if catalog.setup else catalog.mode
        words = f"Rules: {catalog.title}" if is_mode else f"Mode: {mode}"
        canvas.text(words, _AREA.right, HEADER + 4, BODY, colors.muted, "right", room=600)
        if self._last_top:
            track, share = Rect(_AREA.right + 10, _AREA.y, 6, _AREA.height), _AREA.height / (self._last_top + _LINES)
            canvas.box(track, colors.card, 3)
            canvas.box(track._replace(y=track.y + self._top * share, height=_LINES * share), colors.muted, 3)
        keys = [("↑ ↓ ← →", "Choose"), ("PgUp  PgDn" * bool(self._last_top), "Page"), ("Enter", "Select")]
        hints(canvas, [*keys, ("Esc", "Back")], canvas.page.center_x, FOOTER)
