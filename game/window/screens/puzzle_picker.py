"""Choosing a puzzle."""

from game.ui.flows.puzzle import PuzzlePickerFlow
from game.ui.puzzles import goal_text
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, HEADER, SMALL, Rect
from game.window.screens.base import Host, Screen

_ROWS, _COLUMNS = 10, 2
_JUMPS = {"Left": -_ROWS, "Right": _ROWS, "PageUp": -_ROWS * _COLUMNS, "PageDown": _ROWS * _COLUMNS}
_AREA = Rect(40, 88, 920, 490)


class PuzzlePickerScreen(Screen):
    flow: PuzzlePickerFlow
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: Host) -> None:
        super().__init__(app, PuzzlePickerFlow(app))
        self.menu = Menu(self.flow.rows)
        self.menu.focus = self.flow.first_unsolved

    def key_down(self, key: str) -> None:
        if key in _JUMPS:
            self.menu.jump(_JUMPS[key])
        else:
            super().key_down(key)

    def paint(self, canvas: Canvas) -> None:
        colors, entries, size = canvas.colors, self.flow.entries, _ROWS * _COLUMNS
        page, pages = self.menu.focus // size, -(-len(entries) // size)
        heading(canvas, "Puzzles", _AREA.x)
        canvas.text(
            self.flow.progress + f"  ·  Page {page + 1} of {pages}" * (pages > 1),
            _AREA.right,
            HEADER + 4,
            BODY,
            colors.muted,
            "right",
        )
        width, pitch = (_AREA.width - 14) / _COLUMNS, _AREA.height / _ROWS
        rects = [
            Rect(_AREA.x + slot // _ROWS * (width + 14), _AREA.y + slot % _ROWS * pitch, width, pitch - 6)
            for slot in range(size)
        ]
        self.menu.paint_in(canvas, rects, first=page * size)
        entry, about = entries[self.menu.focus], _AREA._replace(y=_AREA.bottom + 14, height=76)
        if entry.setup:
            text = f"{entry.setup.rules.description}\n{goal_text(entry.setup.rules.goal)}"
            canvas.cached("about", text, lambda: paragraph(canvas, text, about, BODY, colors.muted, "center"))
        else:
            canvas.cached("about", entry, lambda: paragraph(canvas, entry.error, about, SMALL, colors.danger))
        hints(canvas, [("↑ ↓ ← →", "Choose"), ("Enter", "Play"), ("Esc", "Back")], canvas.page.center_x, FOOTER)
