"""The records of a ruleset and mode: best results, recent games and progress."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from game.loading.setup import groups_of
from game.profile.records import BEST_RESULTS, Record
from game.profile.results import accuracies
from game.ui.flows.records import RecordsFlow, cells_of, has_replay
from game.ui.menu import Row
from game.ui.wording import first_key
from game.window.menu import Menu
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, heading, hints
from game.window.paint.style import BODY, FOOTER, PAD, SMALL, Rect
from game.window.screens.base import Host, Screen

_GRAPHED_GAMES = 100
_PITCH = 32
_OPTIONS_HEIGHT = 50
_TABLE = Rect(40, 146, 920, BEST_RESULTS * _PITCH + 52)
_GRAPH = Rect(40, _TABLE.bottom + 14, 590, 132)
_TREND = _GRAPH._replace(x=644, width=316)
_COLUMNS = {
    "": 230,
    "Result": 320,
    "Score": 415,
    "Lines": 480,
    "Time": 555,
    "Accuracy": 655,
    "Date": 808,
    "Replay": 884,
}


class RecordsScreen(Screen):
    flow: RecordsFlow
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: Host) -> None:
        super().__init__(app, RecordsFlow(app, self._read))
        self.menu = Menu([])
        self._read()

    def _read(self) -> None:
        setup = self.flow.catalog.setup
        games = self.flow.read_games()
        self._history = self.app.profile.records.recent(groups_of(setup), _GRAPHED_GAMES) if setup else []
        self.menu.refill([*self.flow.choices, *(self._row(label, game) for label, game in games)])
        taken = _OPTIONS_HEIGHT * bool(self.flow.options)
        self._table = _TABLE._replace(y=_TABLE.y + taken, height=_TABLE.height - taken)

    def _row(self, label: str, game: Record) -> Row:
        outcome = "In progress" if game.resumable else {"won": "Won"}.get(game.ending, "")
        texts = cells_of(game) | {"Replay": "Watch" if has_replay(game) else "–"}
        cells = [(texts[title], right) for title, right in _COLUMNS.items() if title]
        return Row(f"{label}   {outcome}", cells, partial(self.flow.watch, game))

    def paint(self, canvas: Canvas) -> None:
        table, options = self._table, len(self.flow.options)
        choices = [Rect(table.x + number * 311, 88, 298, 44) for number in range(len(self.flow.choices) - options)]
        width, pitch = (table.width + 13) / max(2, options), (table.height - 52) / BEST_RESULTS
        choices += [Rect(table.x + number * width, 88 + _OPTIONS_HEIGHT, width - 13, 44) for number in range(options)]
        rows = [
            Rect(table.x + 10, table.y + 42 + number * pitch, table.width - 20, pitch) for number in range(BEST_RESULTS)
        ]
        canvas.cached("cards", self.menu.items, lambda: self._paint_cards(canvas))
        self.menu.paint_in(canvas, choices + rows)

    def _paint_cards(self, canvas: Canvas) -> None:
        colors, table = canvas.colors, self._table
        heading(canvas, "Records", _TABLE.x)
        card(canvas, table)
        if len(self.menu.items) == len(self.flow.choices):
            canvas.text("No games here yet.", table.center_x, table.center_y, BODY, colors.muted, "center")
        else:
            for title, right in _COLUMNS.items():
                caption(canvas, title, table.x + 10 + right, table.y + 23, "right")
        self._paint_progress(canvas)
        self._paint_accuracy(canvas)
        keys = [
            ("↑ ↓", "Choose"),
            ("← →", "Change"),
            ("Enter", "Watch"),
            (first_key(self.bindings, "review"), "Review"),
            ("Esc", "Back"),
        ]
        hints(canvas, keys, canvas.page.center_x, FOOTER)

    def _paint_progress(self, canvas: Canvas) -> None:
        """Each result as a dot, with the best so far as a line. Up is always better."""
        results = [game.result for game in reversed(self._history) if game.result is not None]
        card(canvas, _GRAPH, f"Progress over the last {len(results)} results" if len(results) > 1 else "Progress")
        if len(results) < 2:
            _paint_lack(canvas, _GRAPH, "This needs two results.")
        else:
            texts = {game.result: game.result_text for game in self._history}
            labels = [texts[max(results)], texts[min(results)]]
            _paint_series(canvas, _GRAPH, results, list(accumulate(results, max)), labels, 110)

    def _paint_accuracy(self, canvas: Canvas) -> None:
        reviewed = accuracies(reversed(self._history))
        card(canvas, _TREND, "Accuracy")
        if len(reviewed) < 2:
            _paint_lack(canvas, _TREND, "This needs two reviews.")
        else:
            _paint_series(canvas, _TREND, reviewed, reviewed, [f"{max(reviewed):.0f}%", f"{min(reviewed):.0f}%"], 66)


def _paint_lack(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.text(text, rect.center_x, rect.center_y + 6, BODY, canvas.colors.muted, "center")


def _paint_series(
    canvas: Canvas, rect: Rect, dots: Sequence[float], line: Sequence[float], labels: list[str], margin: float
) -> None:
    """`labels` name the highest and the lowest value."""
    colors, plot = canvas.colors, Rect(rect.x + margin, rect.y + 46, rect.width - margin - PAD, rect.height - 66)
    for label, y in zip(labels, (plot.y, plot.bottom), strict=True):
        canvas.box(Rect(plot.x, y, plot.width, 1), colors.raised)
        canvas.text(label, plot.x - 12, y, SMALL, colors.muted, "right", room=margin - 20)
    graphs.curve(canvas, plot, graphs.shares(line, min(dots), max(dots)), colors.good)
    graphs.dots(canvas, plot, graphs.shares(dots, min(dots), max(dots)), colors.accent)
