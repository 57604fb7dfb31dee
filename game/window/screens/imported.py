"""The records of imported games, and the tally against each opponent."""

from functools import partial

from game.ui.flows.imported import ImportedFlow, Line
from game.ui.menu import Row
from game.ui.wording import first_key
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, heading, hints
from game.window.paint.style import BODY, FOOTER, HEADER, PAD, SMALL, STRONG, Rect
from game.window.screens.base import Host, Screen

_ROWS, _PITCH = 14, 32
_TABLE = Rect(40, 146, 860, _ROWS * _PITCH + 52)
_TALLIES = _TABLE._replace(x=914, width=246)
_CHOICES = (Rect(914, 88, 246, 44), Rect(40, 88, 423, 44), Rect(477, 88, 423, 44))
_COLUMNS = {"Result": 300, "Round": 375, "Time": 440, "PPS": 510, "APM": 585, "VS": 660, "Date": 824}


class ImportedScreen(Screen):
    flow: ImportedFlow
    menu: Menu
    page = (1200, 720)

    def __init__(self, app: Host, flow: ImportedFlow) -> None:
        super().__init__(app, flow)
        self.menu = Menu([])
        self._first_tally = 0
        self._fill()
        self.menu.focus = flow.first_focus
        self._first = max(0, min(flow.first_focus - len(flow.choices), len(flow.lines) - _ROWS))

    def _fill(self) -> None:
        self._lines, self._first = self.flow.lines, 0
        names = list(self.flow.tallies)
        at = names.index(self.flow.opponent) if self.flow.opponent in names else 0
        self._first_tally = min(at, max(self._first_tally, at - _ROWS + 1))
        self.menu.refill([*self.flow.choices, *map(self._row, self._lines)])

    def _row(self, line: Line) -> Row:
        texts = line.cells
        cells = [(texts[title], right) for title, right in _COLUMNS.items()]
        return Row(line.label, cells, partial(self.flow.watch, line))

    def _follow_choices(self) -> None:
        if self._lines is not self.flow.lines:
            self._fill()

    def key_down(self, key: str) -> None:
        super().key_down(key)
        self._follow_choices()

    def key_repeat(self, key: str) -> None:
        self.key_down(key)

    def click(self, x: float, y: float) -> None:
        for name, row in self._tally_rows().items():
            if row.contains(x, y):
                self.flow.choose_opponent("" if name == self.flow.opponent else name)
        super().click(x, y)
        self._follow_choices()

    def scroll(self, x: float, y: float, down: bool) -> None:
        """Over a long list, the rows move at once. The focus moves with the rounds."""
        step, above = 1 if down else -1, len(self.flow.choices)
        if _TALLIES.contains(x, y):
            self._first_tally = max(0, min(self._first_tally + step, len(self.flow.tallies) - _ROWS))
        elif _TABLE.contains(x, y) and 0 <= self._first + step <= len(self._lines) - _ROWS:
            self._first += step
            self.menu.focus = above + max(self._first, min(self.menu.focus - above + step, self._first + _ROWS - 1))
        else:
            super().scroll(x, y, down)

    def _tally_rows(self) -> dict[str, Rect]:
        """Those in sight, by opponent."""
        names = list(self.flow.tallies)[self._first_tally : self._first_tally + _ROWS]
        first = Rect(_TALLIES.x + 6, _TALLIES.y + 42, _TALLIES.width - 16, _PITCH)
        return {name: first._replace(y=first.y + at * _PITCH) for at, name in enumerate(names)}

    def paint(self, canvas: Canvas) -> None:
        flow, above = self.flow, len(self.flow.choices)
        if (row := self.menu.focus - above) >= 0:
            self._first = min(row, max(self._first, row - _ROWS + 1))
        state = (flow.name, flow.opponent, self._first, self._first_tally)
        canvas.cached("cards", state, lambda: self._paint_cards(canvas))
        rects = dict(enumerate(_CHOICES))
        for at in range(min(_ROWS, len(self._lines) - self._first)):
            rects[above + self._first + at] = Rect(_TABLE.x + 10, _TABLE.y + 42 + at * _PITCH, 840, _PITCH)
        self.menu.paint_at(canvas, rects)
        canvas.text(flow.note, _TABLE.x + 2, _TABLE.bottom + 16, SMALL, canvas.colors.muted, room=1116)

    def _paint_cards(self, canvas: Canvas) -> None:
        colors, count = canvas.colors, len(self._lines)
        heading(canvas, "Imported games", _TABLE.x)
        canvas.text(self.flow.tally, _TABLE.right, HEADER + 5, BODY, colors.muted, "right")
        card(canvas, _TABLE)
        if count:
            caption(canvas, "Opponent" if self.flow.name else "Players", _TABLE.x + 10 + PAD, _TABLE.y + 23)
            for title, right in _COLUMNS.items():
                caption(canvas, title, _TABLE.x + 10 + right, _TABLE.y + 23, "right")
        else:
            words = "Drop TETR.IO replays on this window."
            canvas.text(words, _TABLE.center_x, _TABLE.center_y, BODY, colors.muted, "center")
        _paint_thumb(canvas, _TABLE, self._first, count)
        self._paint_tallies(canvas)
        keys = [("↑ ↓", "Choose"), ("PgUp  PgDn", "Page"), ("← →", "Change"), ("Enter", "Watch")]
        keys += [(first_key(self.bindings, "review"), "Review"), ("Esc", "Back")]
        hints(canvas, keys, canvas.page.center_x, FOOTER)

    def _paint_tallies(self, canvas: Canvas) -> None:
        tallies, chosen, colors = self.flow.tallies, self.flow.opponent, canvas.colors
        card(canvas, _TALLIES, "Rounds won – lost")
        if not self.flow.name:
            canvas.text("Say who you are.", _TALLIES.center_x, _TALLIES.center_y, BODY, colors.muted, "center")
        _paint_thumb(canvas, _TALLIES, self._first_tally, len(tallies))
        for name, row in self._tally_rows().items():
            won, lost = tallies[name]
            if name == chosen:
                canvas.box(row, colors.raised, 9)
            score = f"{won} – {lost}"
            room = row.width - 30 - canvas.text_width(score, STRONG)
            canvas.text(name, row.x + 10, row.center_y, BODY, colors.text, room=room)
            canvas.text(score, row.right - 10, row.center_y, STRONG, colors.text, "right")


def _paint_thumb(canvas: Canvas, rect: Rect, first: int, count: int) -> None:
    """Which part of a long list is in sight."""
    if count > _ROWS:
        height = max(16, _ROWS * _PITCH * _ROWS / count)
        top = rect.y + 42 + (_ROWS * _PITCH - height) * first / (count - _ROWS)
        canvas.box(Rect(rect.right - 7, top, 4, height), canvas.colors.border, 2)
