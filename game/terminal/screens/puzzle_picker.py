"""Choosing a puzzle."""

from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, DANGER, MUTED, PLAIN, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.puzzle import PuzzlePickerFlow
from game.ui.puzzles import goal_text

_ROWS = 10
_PAGE_STEPS = {"Left": -_ROWS, "PageUp": -_ROWS, "Right": _ROWS, "PageDown": _ROWS}


class PuzzlePickerScreen(Screen):
    flow: PuzzlePickerFlow
    menu: Menu

    def __init__(self, app: Host) -> None:
        super().__init__(app, PuzzlePickerFlow(app))
        self.menu = Menu(self.flow.rows)
        self.menu.focus = self.flow.first_unsolved

    def key_down(self, key: str) -> None:
        if key in _PAGE_STEPS:
            self.menu.jump(_PAGE_STEPS[key])
        else:
            super().key_down(key)

    def paint(self, canvas: Canvas) -> None:
        area, entries, number = page(canvas), self.flow.entries, self.menu.focus // _ROWS
        panel = Rect(area.x + 1, area.y + 2, area.width - 2, _ROWS + 2)
        canvas.text("Puzzles", panel.x + 1, area.y + 1, ACCENT)
        canvas.text(self.flow.progress, panel.right - 1, area.y + 1, MUTED, "right")
        canvas.box(panel)
        canvas.text(f" {number + 1}/{-(-len(entries) // _ROWS)} ", panel.center_x, panel.bottom - 1, MUTED, "center")
        self.menu.paint(canvas, panel.inset(1, 1), first=number * _ROWS)
        entry, about = entries[self.menu.focus], Rect(panel.x, panel.bottom + 1, panel.width, 6)
        if entry.setup:
            rows = canvas.paragraph(entry.setup.rules.description, about._replace(height=3), MUTED, "center")
            canvas.paragraph(goal_text(entry.setup.rules.goal), about.below(about.y + rows), PLAIN, "center")
        else:
            canvas.paragraph(entry.error, about, DANGER)
        paint_menu_hints(canvas, [("Enter", "Play"), ("Esc", "Back"), ("← →", "Page")])
