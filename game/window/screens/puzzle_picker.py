"""Choosing a puzzle."""

from functools import partial
from typing import TYPE_CHECKING

from game.play.plan import GamePlan
from game.play.puzzles import PuzzleEntry, goal_text, list_puzzles
from game.window.menu import Action, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, HEADER, SMALL, Rect
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

_ROWS, _COLUMNS = 10, 2
_AREA = Rect(40, 88, 920, 490)


class PuzzlePickerScreen(Screen):
    page = (1000, 720)

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._entries = entries = list_puzzles(app.profile.records)
        marks = ["Error" if entry.error else "Solved" if entry.solved else "" for entry in entries]
        self.menu = Menu(
            [Action(entry.title, partial(self._play, entry), mark) for entry, mark in zip(entries, marks, strict=True)]
        )
        self.menu.focus = marks.index("") if "" in marks else 0

    def key_down(self, key: str) -> None:
        assert self.menu
        if key in ("Left", "Right"):
            self.menu.focus = max(
                0, min(self.menu.focus + (_ROWS if key == "Right" else -_ROWS), len(self._entries) - 1)
            )
        else:
            super().key_down(key)

    def _play(self, entry: PuzzleEntry) -> None:
        if entry.setup:
            self.app.start(GamePlan(entry.setup))

    def paint(self, canvas: Canvas) -> None:
        assert self.menu
        colors, entries, size = canvas.colors, self._entries, _ROWS * _COLUMNS
        page, pages = self.menu.focus // size, -(-len(entries) // size)
        solved = f"{sum(entry.solved for entry in entries)} of {len(entries)} solved"
        heading(canvas, "Puzzles", _AREA.x)
        canvas.text(
            solved + f"  ·  Page {page + 1} of {pages}" * (pages > 1),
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
