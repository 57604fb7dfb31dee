"""Watching a replay: its speed, pause and jumps."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from components.events import Event
from components.units import TICKS_PER_SECOND
from game.flows.base import Flow
from game.play.ticker import Ticker
from game.replay.playback import Timeline

if TYPE_CHECKING:
    from game.flows.navigator import Navigator

_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
_JUMP_STEPS = 10 * TICKS_PER_SECOND


class ViewerFlow(Flow):
    def __init__(
        self, app: "Navigator", timeline: Timeline, back: Callable[[], None], on_seek: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.timeline, self.playback = timeline, timeline.playback
        self._back, self._on_seek = back, on_seek
        self.paused = False
        self.speed: float = 1
        self._ticker = Ticker()
        self.seek(0)

    def play(self, seconds: float) -> Iterator[Event]:
        """Plays the ticks that are due, each only once the events of the one before are taken."""
        for _ in range(0 if self.paused else self._ticker.ticks_for(seconds, self.speed)):
            yield from self.playback.step()

    def seek(self, position: int) -> None:
        self.timeline.seek(position)
        self._on_seek()

    def key_down(self, key: str, action: str | None) -> bool:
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
        else:
            return False
        return True

    def back(self) -> None:
        self._back()
