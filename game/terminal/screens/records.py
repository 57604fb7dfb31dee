"""The records: best results, recent games and opponents."""

from game.profile.records import BEST_RESULTS
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_cells, paint_menu_hints
from game.terminal.paint.style import ACCENT, DANGER, FOCUS, MUTED, PLAIN, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.records import RecordsFlow
from game.ui.menu import Action, Choice

_NARROW, _WIDE, _WIDEST = 40, 80, 110
_WIDEST_CELLS = {"Opponent": 12, "Result": 18}
_LABEL_ROOM = {False: 8, True: 18}  # by whether the page is wide
# In the order in which they give way, by the list's first column.
_LEFT_OUT = {
    "Result": ("Lines", "PPS", "Time", "Score", "Accuracy", "Day"),
    "Outcome": ("Accuracy", "Result", "Time", "Day", "APM", "PPS"),
    "Won – lost": ("Rounds", "Win rate", "Day", "APM", "PPS"),
}


class RecordsScreen(Screen):
    flow: RecordsFlow
    menu: Menu

    def __init__(self, app: Host) -> None:
        super().__init__(app, RecordsFlow(app, self._read))
        self.menu = Menu([])
        self._read()

    def _read(self) -> None:
        entries = self.flow.read_entries()
        self._cells = [entry.cells | {"Day": entry.cells["Date"].partition(" ")[0]} for entry in entries]
        self._layouts: dict[int, dict[str, int]] = {}
        self.menu.refill([*self.flow.choices, *(Action(entry.label, entry.run) for entry in entries)])

    def paint(self, canvas: Canvas) -> None:
        flow, area = self.flow, page(canvas, _WIDEST).inset(1, 1)
        canvas.text("Records", area.x + 1, area.y, ACCENT)
        choices = Rect(area.x, area.y + 1, area.width, len(flow.choices) + 2)
        canvas.box(choices)
        self.menu.paint(canvas, choices._replace(width=_NARROW - 2).inset(1, 1))
        table = Rect(area.x, choices.bottom, area.width, min(BEST_RESULTS + 3, area.bottom - choices.bottom))
        canvas.box(table)
        if self._cells:
            self._paint_table(canvas, table.inset(1, 1))
        elif flow.catalog.error and not flow.by_opponent:
            canvas.paragraph(flow.catalog.error, table.inset(2, 1), DANGER)
        else:
            canvas.text(flow.lack, table.center_x, table.center_y, MUTED, "center")
        enter = ("Enter", "Rounds" if flow.lists_rivals else "Watch")
        keys = [("← →", "Change") if isinstance(self.menu.focused, Choice) else enter, ("Esc", "Back")]
        paint_menu_hints(
            canvas, [*keys, (self.key_for("review") * (not flow.lists_rivals), "Review"), ("↑ ↓", "Choose")]
        )

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        columns = self._layouts[rect.width] = self._layouts.get(rect.width) or self._columns(canvas, rect.width)
        label_width = rect.width - 1 - sum(columns.values())
        paint_cells(canvas, {title: title for title in columns}, columns, rect, MUTED)
        first = max(0, self.menu.focus - len(self.flow.choices) - rect.height + 2)
        for row, cells in enumerate(self._cells[first : first + rect.height - 1]):
            number, y = len(self.flow.choices) + first + row, rect.y + 1 + row
            self.menu.paint_item(canvas, number, Rect(rect.x, y, label_width + 1, 1))
            paint_cells(canvas, cells, columns, rect._replace(y=y), FOCUS if number == self.menu.focus else PLAIN)

    def _columns(self, canvas: Canvas, room: int) -> dict[str, int]:
        """The widths of those that fit beside the labels, by title."""
        is_wide, flow = canvas.width >= _WIDE, self.flow

        def width(title: str) -> int:
            longest = max(canvas.measure(cells[title]) for cells in self._cells)
            return max(len(title), min(longest, _WIDEST_CELLS.get(title, longest))) + 1 + is_wide

        labels = max(canvas.measure(item.label) for item in self.menu.items[len(flow.choices) :])
        room -= 3 + min(labels, _LABEL_ROOM[is_wide or flow.lists_rivals])
        titles = [title for title in flow.columns if title != "Replay"]
        if sum(map(width, titles)) > room:
            titles[titles.index("Date")] = "Day"
        for title in _LEFT_OUT[titles[0]]:
            if sum(map(width, titles)) > room:
                titles.remove(title)
        return {title: width(title) for title in titles}
