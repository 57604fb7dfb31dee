"""A progress bar, shown until something is ready."""

from game.flows.waiting import WaitingFlow
from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints
from game.window.paint.style import BODY, FOOTER, TITLE
from game.window.screens.base import Screen


class WaitingScreen(Screen):
    flow: WaitingFlow

    def paint(self, canvas: Canvas) -> None:
        title, done, note = self.flow.progress
        bar, colors = canvas.page.centered(420, 8), canvas.colors
        canvas.text(title, bar.center_x, bar.y - 48, TITLE, colors.text, "center")
        canvas.box(bar, colors.raised, 4)
        canvas.box(bar._replace(width=max(8, bar.width * done)), colors.accent, 4)
        canvas.text(note, bar.center_x, bar.y + 44, BODY, colors.muted, "center")
        hints(canvas, [("Esc", "Cancel")], bar.center_x, FOOTER)
