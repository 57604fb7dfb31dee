"""A progress bar, shown until something is ready."""

from game.flows.waiting import WaitingFlow
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_bar, paint_menu_hints
from game.terminal.paint.style import MUTED, STRONG
from game.terminal.screens.base import Screen


class WaitingScreen(Screen):
    flow: WaitingFlow

    def paint(self, canvas: Canvas) -> None:
        title, done, note = self.flow.progress
        area = page(canvas).inset(3, 1)
        canvas.text(title, area.center_x, area.center_y - 3, STRONG, "center")
        paint_bar(canvas, area.below(area.center_y - 1), done)
        canvas.paragraph(note, area.below(area.center_y + 1), MUTED, "center")
        paint_menu_hints(canvas, [("Esc", "Cancel")])
