"""The records of a ruleset and mode: best results, recent games and progress."""

from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from game.flows.menu import Row
from game.flows.records import RecordsFlow, cells_of, has_replay
from game.play.results import merit_text
from game.storage.records import BEST_RESULTS, Record
from game.window.menu import Menu
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, heading, hints
from game.window.paint.style import BODY, FOOTER, PAD, SMALL, Rect
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

_GRAPHED_GAMES = 100
_PITCH = 32
_TABLE = Rect(40, 146, 920, BEST_RESULTS * _PITCH + 52)
_GRAPH = Rect(40, _TABLE.bottom + 14, 920, 132)
_COLUMNS = {"": 230, "Result": 350, "Score": 460, "Lines": 530, "Time": 620, "Date": 795, "Replay": 884}


class RecordsScreen(Screen):
    flow: RecordsFlow
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: "App") -> None:
        super().__init__(app, RecordsFlow(app, self._read))
        self.menu = Menu([])
        self._read()

    def _read(self) -> None:
        setup = self.flow.catalog.setup
        self._history = self.app.profile.records.recent(setup.group, _GRAPHED_GAMES) if setup else []
        self.menu.items = [*self.flow.choices, *(self._row(label, game) for label, game in self.flow.read_games())]

    def _row(self, label: str, game: Record) -> Row:
        outcome = "In progress" if game.resumable else {"won": "Won"}.get(game.ending, "")
        texts = cells_of(game) | {"Replay": "Watch" if has_replay(game) else "–"}
        cells = [(texts[title], right) for title, right in _COLUMNS.items() if title]
        return Row(f"{label}   {outcome}", cells, partial(self.flow.watch, game))

    def paint(self, canvas: Canvas) -> None:
        choices = [Rect(_TABLE.x + number * 311, 88, 298, 44) for number in range(len(self.flow.choices))]
        rows = [
            Rect(_TABLE.x + 10, _TABLE.y + 42 + number * _PITCH, _TABLE.width - 20, _PITCH)
            for number in range(BEST_RESULTS)
        ]
        canvas.cached("cards", self.menu.items, lambda: self._paint_cards(canvas))
        self.menu.paint_in(canvas, choices + rows)

    def _paint_cards(self, canvas: Canvas) -> None:
        colors = canvas.colors
        heading(canvas, "Records", _TABLE.x)
        card(canvas, _TABLE)
        if len(self.menu.items) == len(self.flow.choices):
            canvas.text("No games here yet.", _TABLE.center_x, _TABLE.center_y, BODY, colors.muted, "center")
        else:
            for title, right in _COLUMNS.items():
                caption(canvas, title, _TABLE.x + 10 + right, _TABLE.y + 23, "right")
        self._paint_progress(canvas)
        keys = [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Watch"), ("Esc", "Back")]
        hints(canvas, keys, canvas.page.center_x, FOOTER)

    def _paint_progress(self, canvas: Canvas) -> None:
        """Each result as a dot, with the best so far as a line. Up is always better."""
        merits, colors = [game.merit for game in reversed(self._history) if game.merit is not None], canvas.colors
        card(canvas, _GRAPH, f"Progress over the last {len(merits)} results" if len(merits) > 1 else "Progress")
        if len(merits) < 2:
            canvas.text("This needs two results.", _GRAPH.center_x, _GRAPH.center_y + 6, BODY, colors.muted, "center")
            return
        plot = Rect(_GRAPH.x + 110, _GRAPH.y + 46, _GRAPH.width - 110 - PAD, _GRAPH.height - 66)
        low, high = min(merits), max(merits)
        for merit, y in ((high, plot.y), (low, plot.bottom)):
            canvas.box(Rect(plot.x, y, plot.width, 1), colors.raised)
            canvas.text(
                merit_text(self._history[0].ranked_by, merit), plot.x - 12, y, SMALL, colors.muted, "right", room=90
            )
        graphs.curve(canvas, plot, graphs.shares(list(accumulate(merits, max)), low, high), colors.good)
        graphs.dots(canvas, plot, graphs.shares(merits, low, high), colors.accent)
