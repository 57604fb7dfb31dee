"""What the app asks of a screen, and the one that shows a wait."""

from collections.abc import Callable

from game.terminal.key_codes import usable
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_bar, paint_menu_hints
from game.terminal.paint.style import MUTED, SMALLEST, STRONG
from game.ui.flows.waiting import WaitingFlow
from game.ui.shell import BaseScreen, Shell
from game.ui.wording import first_key

ARROWS = ("Left", "Right", "Up", "Down")


class Host(Shell):
    """What a screen can know of the terminal."""

    size = SMALLEST
    reports_releases = False


class Screen(BaseScreen):
    """By default, keys go to its menu."""

    app: Host
    menu: Menu | None
    smallest = SMALLEST
    """The columns and rows that it needs."""

    @property
    def retreat(self) -> Callable[[], None] | None:
        """What Esc does while the terminal is too small. It must lose no play."""
        return None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key_for(self, action: str) -> str:
        """What is printed on the action's key; empty if it has none that works here."""
        return first_key(usable(self.bindings, self.app.reports_releases), action)

    def key_repeat(self, key: str) -> None:
        """A key is still held. Only a terminal that reports releases tells this from a press."""
        if key in ARROWS:
            self.key_down(key)


class WaitingScreen(Screen):
    flow: WaitingFlow

    def paint(self, canvas: Canvas) -> None:
        title, done, note = self.flow.progress
        area = page(canvas).inset(3, 1)
        canvas.text(title, area.center_x, area.center_y - 3, STRONG, "center")
        paint_bar(canvas, area.below(area.center_y - 1), done)
        canvas.paragraph(note, area.below(area.center_y + 1), MUTED, "center")
        paint_menu_hints(canvas, [("Esc", "Cancel")])
