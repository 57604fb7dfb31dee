"""The records of imported games."""

from functools import partial

from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_cells, paint_menu_hints
from game.terminal.paint.style import ACCENT, FOCUS, GOOD, MUTED, PLAIN, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.imported import ImportedFlow
from game.ui.menu import Action, Choice

_WIDE = 80
_WIDE_COLUMNS = {"Result": 7, "Round": 6, "Time": 6, "PPS": 6, "APM": 7, "VS": 7, "Date": 18}
_NARROW_COLUMNS = {"Result": 7, "PPS": 5, "APM": 6, "VS": 6}


class ImportedScreen(Screen):
    flow: ImportedFlow
    menu: Menu

    def __init__(self, app: Host, flow: ImportedFlow) -> None:
        super().__init__(app, flow)
        self.menu = Menu([])
        self._fill()
        self.menu.focus = flow.first_focus

    def _fill(self) -> None:
        self._lines, self._first = self.flow.lines, 0
        rows = (Action(line.label, partial(self.flow.watch, line)) for line in self._lines)
        self.menu.refill([*self.flow.choices, *rows])

    def key_down(self, key: str) -> None:
        super().key_down(key)
        if self._lines is not self.flow.lines:
            self._fill()

    def paint(self, canvas: Canvas) -> None:
        flow, is_wide = self.flow, canvas.width >= _WIDE
        area = (page(canvas, _WIDE) if is_wide else page(canvas)).inset(1, 1)
        canvas.text("Imported games", area.x + 1, area.y, ACCENT)
        choices = Rect(area.x, area.y + 1, area.width, len(flow.choices) + 2)
        canvas.box(choices)
        self.menu.paint(canvas, choices._replace(width=page(canvas).width - 2).inset(1, 1))
        table = Rect(area.x, choices.bottom, area.width, area.bottom - choices.bottom - 1)
        canvas.box(table, flow.tally, title_style=GOOD)
        if self._lines:
            self._paint_table(canvas, table.inset(1, 1), _WIDE_COLUMNS if is_wide else _NARROW_COLUMNS)
        else:
            canvas.text("No games here yet.", table.center_x, table.center_y, MUTED, "center")
        if (line := flow.focused) and not is_wide:
            when = " {Date} · round {Round} ".format_map(line.cells)
            canvas.text(when, table.center_x, table.bottom - 1, MUTED, "center")
        canvas.text(flow.note, area.x + 1, table.bottom, MUTED, room=area.width - 2)
        keys = [("Enter", "Watch"), (self.key_for("review"), "Review"), ("Esc", "Back"), ("← →", "Opponent")]
        keys = [("← →", "Change"), ("Esc", "Back")] if isinstance(self.menu.focused, Choice) else keys
        keys = [("Enter", "Select"), ("Esc", "Back")] if not self.menu.focus else keys
        paint_menu_hints(canvas, [*keys, ("↑ ↓", "Choose")])

    def _paint_table(self, canvas: Canvas, rect: Rect, columns: dict[str, int]) -> None:
        label_width, above = rect.width - 1 - sum(columns.values()), len(self.flow.choices)

        paint_cells(canvas, {title: title for title in columns}, columns, rect, MUTED)
        row = max(0, self.menu.focus - above)
        self._first = first = min(row, max(self._first, row - rect.height + 2))
        for at, line in enumerate(self._lines[first : first + rect.height - 1]):
            number, y = above + first + at, rect.y + 1 + at
            self.menu.paint_item(canvas, number, Rect(rect.x, y, label_width + 1, 1))
            paint_cells(canvas, line.cells, columns, rect._replace(y=y), FOCUS if number == self.menu.focus else PLAIN)
