"""The records: best results, recent games, opponents and progress."""

from functools import partial

from game.profile.records import BEST_RESULTS
from game.ui.flows.records import Entry, RecordsFlow
from game.ui.menu import Action
from game.ui.wording import first_key
from game.window.menu import Menu
from game.window.paint import progress
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, fitted, heading, hints
from game.window.paint.style import BODY, CAPTION, FOOTER, GAP, HEADER, PAD, SMALL, STRONG, Rect
from game.window.screens.base import Host, Screen

_PITCH, _HEAD = 29, 40
_OPTIONS_HEIGHT = 50
_TABLE = Rect(40, 144, 1040, BEST_RESULTS * _PITCH + _HEAD + 10)
_GRAPHS = Rect(40, _TABLE.bottom + GAP, _TABLE.width, 168)
_WIDEST_LABEL, _WIDEST_CELL, _WIDEST_GAP = 260, 170, 70


class RecordsScreen(Screen):
    flow: RecordsFlow
    menu: Menu
    page = (1120, 720)

    def __init__(self, app: Host) -> None:
        super().__init__(app, RecordsFlow(app, self._read))
        self.menu = Menu([])
        self._first = 0
        self._read()

    def _read(self) -> None:
        self._entries, self._history = self.flow.read_entries(), self.flow.read_history()
        self.menu.refill([*self.flow.choices, *(Action(entry.label, entry.run) for entry in self._entries)])
        taken = _OPTIONS_HEIGHT * bool(self.flow.options)
        self._table = _TABLE._replace(y=_TABLE.y + taken, height=_TABLE.height - taken)

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        self.menu.focus = next((at for at, rect in self._rows().items() if rect.contains(x, y)), self.menu.focus)

    def click(self, x: float, y: float) -> None:
        if any(rect.contains(x, y) for rect in self._rows().values()):
            self.hover(x, y)
            self.menu.key("Enter")
        else:
            super().click(x, y)

    def scroll(self, x: float, y: float, down: bool) -> None:
        """Over a long list, the rows move at once, and the focus with them."""
        last, step = len(self._entries) - BEST_RESULTS, 1 if down else -1
        if self._table.contains(x, y) and 0 <= self._first + step <= last:
            self._first += step
            rows = self._rows()
            self.menu.focus = max(min(rows), min(self.menu.focus + step, max(rows)))
        else:
            super().scroll(x, y, down)

    def _rows(self) -> dict[int, Rect]:
        """Those in sight, by their numbers in the menu."""
        table, first = self._table, len(self.flow.choices) + self._first
        pitch = (table.height - _HEAD - 10) / BEST_RESULTS
        return {
            number: Rect(table.x + 10, table.y + _HEAD + (number - first) * pitch, table.width - 20, pitch)
            for number in range(first, min(first + BEST_RESULTS, len(self.menu.items)))
        }

    def paint(self, canvas: Canvas) -> None:
        table, options, row = self._table, len(self.flow.options), self.menu.focus - len(self.flow.choices)
        self._first = max(0, min(row, len(self._entries) - BEST_RESULTS, max(self._first, row - BEST_RESULTS + 1)))
        third, width = (table.width + GAP) / 3, (table.width + GAP) / max(2, options)
        tops = len(self.flow.choices) - options
        choices = [Rect(table.right + GAP - left * third, 88, third - GAP, 44) for left in range(tops, 0, -1)]
        choices += [Rect(table.x + number * width, 88 + _OPTIONS_HEIGHT, width - GAP, 44) for number in range(options)]
        canvas.cached("frame", self.menu.items, partial(self._paint_frame, canvas))
        canvas.cached("table", (self.menu.items, self._first, row), partial(self._paint_table, canvas))
        self.menu.paint_in(canvas, choices)

    def _paint_frame(self, canvas: Canvas) -> None:
        flow, history = self.flow, self._history
        heading(canvas, "Records", _TABLE.x)
        left = _GRAPHS._replace(width=(_GRAPHS.width - GAP) * (0.5 if flow.by_opponent else 0.62))
        right = _GRAPHS._replace(x=left.right + GAP, width=_GRAPHS.width - left.width - GAP)
        if flow.by_opponent:
            canvas.text("Your duels, under any rules.", _TABLE.x + 2, 110, BODY, canvas.colors.muted)
            progress.paint_pace(canvas, left, "Pieces a second", [game.pps for game in history], 2)
            progress.paint_pace(canvas, right, "Attack a minute", [game.apm or 0 for game in history], 1)
        else:
            progress.paint_results(canvas, left, history)
            progress.paint_accuracy(canvas, right, history)
        keys = [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Rounds" if flow.lists_rivals else "Watch")]
        keys += [(first_key(self.bindings, "review") * (not flow.lists_rivals), "Review"), ("Esc", "Back")]
        hints(canvas, keys, canvas.page.center_x, FOOTER)

    def _paint_table(self, canvas: Canvas) -> None:
        colors, table, total = canvas.colors, self._table, len(self._entries)
        card(canvas, table)
        if not total:
            canvas.text(self.flow.lack, table.center_x, table.center_y, BODY, colors.muted, "center")
            return
        if total > BEST_RESULTS:
            where = f"{self._first + 1} to {self._first + BEST_RESULTS} of {total}"
            canvas.text(where, table.right, HEADER + 8, SMALL, colors.muted, "right")
        columns = self._columns(canvas)
        for title, (right, _) in columns.items():
            caption(canvas, title, right, table.y + 22, "right")
        for (number, rect), entry in zip(self._rows().items(), self._entries[self._first :], strict=False):
            _paint_entry(canvas, rect, entry, columns, number == self.menu.focus)

    def _columns(self, canvas: Canvas) -> dict[str, tuple[float, float]]:
        """Each one's right edge and width, by its title. They lie at the right, and the labels take the rest."""
        widths = {}
        for number, title in enumerate(self.flow.columns):
            texts = {entry.cells[title] for entry in self._entries}
            widest = max(canvas.text_width(text, BODY if number else STRONG) for text in texts)
            widths[title] = max(canvas.text_width(title.upper(), CAPTION), min(widest + 1, _WIDEST_CELL))
        label = min(_WIDEST_LABEL, max(canvas.text_width(entry.label, BODY) for entry in self._entries))
        spare = self._table.width - 2 * (PAD + 10) - label - sum(widths.values())
        gap, right = max(PAD, min(_WIDEST_GAP, spare / len(widths))), self._table.right - PAD - 10
        columns = {}
        for title, width in reversed(widths.items()):
            columns[title], right = (right, width), right - width - gap
        return dict(reversed(columns.items()))


def _paint_entry(
    canvas: Canvas, rect: Rect, entry: Entry, columns: dict[str, tuple[float, float]], focused: bool
) -> None:
    colors = canvas.colors
    color, quiet = (colors.on_accent, colors.on_accent) if focused else (colors.text, colors.muted)
    if focused:
        canvas.box(rect, colors.accent, 9)
    for number, (title, (right, width)) in enumerate(columns.items()):
        text = entry.cells[title]
        if number:
            canvas.text(text, right, rect.center_y, BODY, color if title == "Opponent" else quiet, "right", room=width)
        else:
            lead = colors.good if text == "Won" and not focused else color
            font = fitted(canvas, text, (STRONG, SMALL), width)
            canvas.text(text, right, rect.center_y, font, lead, "right", room=width)
            canvas.text(entry.label, rect.x + PAD, rect.center_y, BODY, quiet, room=right - width - rect.x - PAD - 8)
