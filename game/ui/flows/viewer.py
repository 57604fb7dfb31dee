"""Watching a replay: its speed, pause and jumps."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from components.events import Event
from components.position import Position
from components.units import TICKS_PER_SECOND
from game.coach.placements import PlacementReader
from game.coach.positions import position_fumen, span_fumen
from game.coach.training.practice import plan_from
from game.formats.replay.playback import Timeline
from game.session.ghost import can_be_raced
from game.session.plan import GamePlan
from game.session.ticker import Ticker
from game.ui.shell import Flow, Shell, binding_comes_first

_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
_JUMP_STEPS = 10 * TICKS_PER_SECOND
_MARK_KEYS = ("BracketLeft", "BracketRight")


class ViewerFlow(Flow):
    def __init__(self, app: Shell, timeline: Timeline, back: Callable[[], None], on_seek: Callable[[], None]) -> None:
        super().__init__(app)
        self.timeline, self.playback = timeline, timeline.playback
        self._back, self._on_seek = back, on_seek
        self.paused = False
        self.speed: float = 1
        self._ticker = Ticker()
        self.span: list[int | None] = [None, None]
        """The marked start and end, as positions."""
        self.seek(0)

    @property
    def outlasts_replay(self) -> bool:
        return True

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return {"C": lambda: self.app.copy_fumen(self._fumen)} if self.app.clipboard else {}

    @property
    def seat_name(self) -> str:
        """Of the seat that is stepped by, reviewed and played from. Empty if there is no other."""
        seats = self.playback.replay.header.seats
        return seats[self.timeline.seat].name if len(seats) > 1 else ""

    @property
    def race_key(self) -> str:
        """The key that starts a game beside this replay's ghost; empty if it cannot be raced."""
        return "G" * can_be_raced(self.playback.replay.rules)

    def play(self, seconds: float) -> Iterator[Event]:
        """Plays the ticks that are due, each only once the events of the one before are taken."""
        for _ in range(0 if self.paused else self._ticker.ticks_for(seconds, self.speed)):
            yield from self.playback.step()

    def seek(self, position: int) -> None:
        self.timeline.seek(position)
        self._on_seek()

    def key_down(self, key: str, action: str | None) -> bool:
        if binding_comes_first(key, action):
            return False
        position, length = self.playback.position, self.playback.length
        jumps = {"Home": 0, "End": length, "PageUp": position - _JUMP_STEPS, "PageDown": position + _JUMP_STEPS}
        jumps |= {str(tenth): length * tenth // 10 for tenth in range(10)}
        if key in jumps:
            self.seek(jumps[key])
        elif key in ("Left", "Right"):
            self.paused = True
            self.seek(self.timeline.piece_entry(forward=key == "Right"))
        elif key in ("Up", "Down"):
            faster = _SPEEDS.index(self.speed) + (1 if key == "Up" else -1)
            self.speed = _SPEEDS[max(0, min(faster, len(_SPEEDS) - 1))]
        elif key == "Tab":
            self.timeline.seat = (self.timeline.seat + 1) % len(self.playback.match.seats)
        elif key in _MARK_KEYS and self.app.clipboard:
            end = _MARK_KEYS.index(key)
            self.span[end] = None if self.span[end] == position else position
        elif key == self.race_key:
            replay = self.playback.replay
            self.app.go.start(GamePlan(replay.setup, level=replay.header.level, ghost=replay))
        elif key in ("Space", "Enter"):
            self.act("pause")
        else:
            return False
        return True

    def act(self, action: str | None) -> bool:
        if action == "restart" or (action == "pause" and self.playback.finished):
            self.paused = False
            self.seek(0)
        elif action == "pause":
            self.paused = not self.paused
        elif action == "review":
            self.paused = True
            self.app.go.review(self.playback.afresh(), self.timeline.seat)
        elif action == "take_over":
            self._take_over()
        else:
            return False
        return True

    def back(self) -> None:
        self._back()

    def _position(self) -> Position | None:
        """Between two pieces, or after the last, it goes back to the one before."""
        view = self.playback.match.seats[self.timeline.seat]
        self.paused = True
        while (view.over or not view.piece) and self.playback.position:
            self.seek(self.playback.position - 1)
        while not (view.piece or self.playback.finished):  # in the countdown
            self.seek(self.playback.position + 1)
        return None if view.over else view.position()

    def _take_over(self) -> None:
        if position := self._position():
            back = "Back to replay", partial(self.app.show, self.app.current)
            self.app.go.start(plan_from(self.playback.replay.setup, position, self.playback.match.seconds, back))

    def _fumen(self) -> str:
        """Of the marked span, or else of the position. Raises ValueError."""
        reader, (start, end) = PlacementReader(self.playback.afresh(), self.timeline.seat), self.span
        if start is None and end is None:
            if position := self._position():
                return position_fumen(reader.book, position)
            raise ValueError("no piece is in play.")
        first, last = sorted((start or 0, self.playback.length if end is None else end))
        reader.load(self.playback.length)
        countdown = self.playback.replay.header.countdown
        return span_fumen(reader.book, reader.between(first - countdown, last - countdown))
