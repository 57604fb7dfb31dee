"""What the solo and versus scenes share."""

from collections.abc import Iterable, Mapping, Sequence

from components.events import Event
from game.engine.match import Match
from game.loading.setup import Setup
from game.profile.settings import Statistic
from game.session.tally import Tally
from game.ui.panel import Panel, Reading
from game.ui.staging import Needs
from game.ui.statistics import statistics, streaks
from game.window.paint.canvas import Canvas
from game.window.paint.effects import Effects
from game.window.paint.readouts import paint_streaks
from game.window.paint.style import Rect
from game.window.paint.well import Well, WellShape

RATE_TICKS = 15
_MOST_STREAKS = 4


class Scene:
    page: tuple[float, float]
    board_right: float | None = None
    """Where the board ends, in a scene whose right side can make way for a dialog."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.panel, self.needs = Panel(match), Needs.of(match.book)
        self.chosen: Sequence[Statistic] = ()
        self.hands: Mapping[int, Tally] = {}
        """By seat, for the people at this computer."""
        self.is_paused = self.has_dialog_beside = False
        self._rates: dict[int, tuple[object, list[Reading]]] = {}
        self.forget_effects()

    def rates(self, seat: int) -> list[Reading]:
        """The chosen statistics. Between pieces they change only now and then, so that they can be read."""
        view = self.match.seats[seat]
        moment = (view.ticks // RATE_TICKS, view.pieces, view.over, self.chosen)
        if seat not in self._rates or self._rates[seat][0] != moment:
            self._rates[seat] = moment, statistics(self.chosen, view, self.hands.get(seat))
        return self._rates[seat][1]

    def paint_news(self, canvas: Canvas, seat: int, room: Rect) -> None:
        """The streaks that are running, and under them the last clear."""
        view = self.match.seats[seat]
        taken = paint_streaks(canvas, room, [*streaks(view), *self.panel.passing(view)][:_MOST_STREAKS])
        self.effects[seat].paint_callout(canvas, room._replace(y=room.y + taken + 2))

    def wells(self, canvas: Canvas) -> list[Well]:
        raise NotImplementedError

    def large_wells(self, canvas: Canvas) -> dict[int, Well]:
        """By seat."""
        return dict(enumerate(self.wells(canvas)))

    def retitle(self, setup: Setup) -> None:
        """The names in the game's files have changed."""

    def forget_effects(self) -> None:
        """For when the match has jumped to another time."""
        self.effects = [Effects(self.match, seat) for seat in range(len(self.match.seats))]

    def follow(self, events: Iterable[Event], seconds: float) -> None:
        """Call it every frame."""
        for effects in self.effects:
            effects.advance(seconds)
        for event in events:
            self.effects[event.seat].observe(event)


class BoardScene(Scene):
    """The first seat's board alone."""

    def __init__(self, match: Match, room: Rect) -> None:
        super().__init__(match)
        self._shape, self._room = WellShape.of(match.book), room

    def wells(self, canvas: Canvas) -> list[Well]:
        return [Well(canvas, self._shape, self._room)]

    def paint(self, canvas: Canvas) -> None:
        self.effects[0].paint_well(canvas, *self.wells(canvas))
