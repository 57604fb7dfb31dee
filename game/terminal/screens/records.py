"""The records of a ruleset and mode: best results and recent games."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.play.results import merit_text
from game.storage.records import BEST_RESULTS, Record
from game.storage.replays import replay_path
from game.terminal.menu import Action, Choice, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, DANGER, FOCUS, MUTED, PLAIN, Rect, Style
from game.terminal.screens.base import Screen
from game.text import clock_time, local_date

if TYPE_CHECKING:
    from game.terminal.app import App

_VIEWS = ("Best", "Recent", "All recent")
_WIDE = 80
_WIDE_COLUMNS = {"Result": 11, "Score": 11, "Lines": 6, "Time": 8, "Date": 17}
_NARROW_COLUMNS = {"Result": 11, "Day": 11}


class RecordsScreen(Screen):
    menu: Menu

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._catalog = catalog = app.catalog.with_every_mode()
        self._view = 0
        self._choices = [
            Choice("Mode", lambda: catalog.mode_title, partial(self._step, catalog.step_mode)),
            Choice("Rules", lambda: catalog.title, partial(self._step, catalog.step_rules)),
            Choice("Show", lambda: _VIEWS[self._view], partial(self._step, self._step_view)),
        ]
        self.menu = Menu([])
        self._read()

    def _step(self, change: Callable[[int], None], step: int) -> None:
        change(step)
        self._read()

    def _step_view(self, step: int) -> None:
        self._view = (self._view + step) % len(_VIEWS)

    def _read(self) -> None:
        records, setup, view = self.app.profile.records, self._catalog.setup, _VIEWS[self._view]
        if view == "All recent":
            games = records.recent(None, BEST_RESULTS)
        elif setup:
            games = records.best(setup.group) if view == "Best" else records.recent(setup.group, BEST_RESULTS)
        else:
            games = []
        self._cells = [_cells(game) for game in games]
        labels = [f"{game.mode} · {game.rules}" if view == "All recent" else rank for rank, game in enumerate(games, 1)]
        rows = [Action(str(label), partial(self._watch, game)) for label, game in zip(labels, games, strict=True)]
        self.menu.items = [*self._choices, *rows]

    def _watch(self, game: Record) -> None:
        if replay_path(game.id).exists():
            self.app.guarded(lambda: self.app.watch_game(game.id))
        else:
            self.app.profile.notify("The replay of that game is no longer kept.")

    def paint(self, canvas: Canvas) -> None:
        columns = _WIDE_COLUMNS if canvas.width >= _WIDE else _NARROW_COLUMNS
        area = (page(canvas, _WIDE) if canvas.width >= _WIDE else page(canvas)).inset(1, 1)
        canvas.text("Records", area.x + 1, area.y, ACCENT)
        choices = Rect(area.x, area.y + 1, area.width, len(self._choices) + 2)
        canvas.box(choices)
        self.menu.paint(canvas, choices._replace(width=page(canvas).width - 2).inset(1, 1))
        table = Rect(area.x, choices.bottom, area.width, BEST_RESULTS + 3)
        canvas.box(table)
        if self._cells:
            self._paint_table(canvas, table.inset(1, 1), columns)
        elif self._catalog.error:
            canvas.paragraph(self._catalog.error, table.inset(2, 1), DANGER)
        else:
            canvas.text("No games here yet.", table.center_x, table.center_y, MUTED, "center")
        change = ("← →", "Change") if isinstance(self.menu.focused, Choice) else ("Enter", "Watch")
        paint_menu_hints(canvas, [change, ("Esc", "Back"), ("↑ ↓", "Choose")])

    def _paint_table(self, canvas: Canvas, rect: Rect, columns: dict[str, int]) -> None:
        label_width = rect.width - 1 - sum(columns.values())

        def paint_row(cells: dict[str, str], y: int, style: Style) -> None:
            x = rect.x + label_width
            canvas.fill(Rect(x, y, rect.right - x, 1), style)
            for title, width in columns.items():
                x += width
                canvas.text(cells[title], x, y, style, "right", room=width - 1)

        paint_row({title: title for title in columns}, rect.y, MUTED)
        for row, cells in enumerate(self._cells):
            number, y = len(self._choices) + row, rect.y + 1 + row
            self.menu.paint_item(canvas, number, Rect(rect.x, y, label_width + 1, 1))
            paint_row(cells, y, FOCUS if number == self.menu.focus else PLAIN)


def _cells(game: Record) -> dict[str, str]:
    date = local_date(game.date)
    return {
        "Result": "Won" if game.ending == "won" else merit_text(game.ranked_by, game.merit),
        "Score": f"{game.score:,}",
        "Lines": str(game.lines),
        "Time": clock_time(game.seconds),
        "Date": date,
        "Day": date.partition(" ")[0],
    }
