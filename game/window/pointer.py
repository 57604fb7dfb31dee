"""What the mouse can do on every screen: go back or pause, press a hinted key, and turn the wheel."""

from game.window.paint.canvas import Canvas
from game.window.paint.prompts import CTRL
from game.window.paint.style import SMALL, Rect
from game.window.screens.base import Screen

# In play the button leaves with the hand, and elsewhere it stays a good while.
_SHOWN_SECONDS = {True: 2.5, False: 60}
_MOST_NOTCHES = 5
_NOWHERE = (float("inf"), float("inf"))


class Pointer:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._at = _NOWHERE
        self._idle_seconds = float("inf")
        self._turned = 0.0

    @property
    def button(self) -> Rect:
        """In the window's corner, above any heading."""
        return Rect(self._canvas.window.x + 6, self._canvas.window.y + 5, 72, 25)

    def forget(self) -> None:
        """The screen has changed, and with it the page's hints and units."""
        self._canvas.prompts.rows.clear()
        self._at = _NOWHERE

    def advance(self, seconds: float) -> None:
        self._idle_seconds += seconds

    def move(self, screen: Screen, x: float, y: float) -> None:
        self._at, self._idle_seconds = (x, y), 0
        screen.hover(x, y)

    def click(self, screen: Screen, x: float, y: float) -> None:
        self._at, self._idle_seconds = (x, y), 0
        if screen.has_way_back and self.button.inset(-6).contains(x, y):
            screen.go_back()
        elif key := self._key_under(screen):
            screen.shortcut(key.removeprefix(CTRL)) if key.startswith(CTRL) else screen.tap(key)
        else:
            screen.click(x, y)

    def notches(self, turn: float) -> list[bool]:
        """Whether each is downward. A touchpad reports parts of one."""
        self._turned += turn
        whole = int(self._turned)
        self._turned -= whole
        return [whole < 0] * min(abs(whole), _MOST_NOTCHES)

    def _key_under(self, screen: Screen) -> str:
        """While a screen waits for any key, a click must not pass for one."""
        spot = self._canvas.prompts.spot_at(*self._at)
        is_free = not (screen.takes_raw_keys or (screen.menu and screen.menu.item_at(*self._at)))
        return spot.key if spot and is_free else ""

    def paint(self, screen: Screen) -> None:
        canvas, colors, rect = self._canvas, self._canvas.colors, self.button
        if self._idle_seconds > _SHOWN_SECONDS[screen.in_play]:
            return
        if self._key_under(screen) and (spot := canvas.prompts.spot_at(*self._at)):
            canvas.box(spot.rect, colors.accent, 7, outline=1.5)
        if screen.has_way_back:
            lit = rect.inset(-6).contains(*self._at)
            canvas.box(rect, colors.accent if lit else colors.raised, 8)
            words, color = "Pause" if screen.in_play else "← Back", colors.on_accent if lit else colors.text
            canvas.text(words, rect.center_x, rect.center_y, SMALL, color, "center")
