"""Watching a replay."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from components.units import TICKS_PER_SECOND
from game.play.captions import running_figures
from game.play.ticker import Ticker
from game.replay.playback import Timeline
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.base import Screen

if TYPE_CHECKING:
    from game.terminal.app import App

_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
_JUMP_STEPS = 10 * TICKS_PER_SECOND
_KEYS = (
    ("Pause", "Space"),
    ("Back", "Esc"),
    ("Piece", "← →"),
    ("Speed", "↑ ↓"),
    ("10 s", "PgUp PgDn"),
    ("Jump", "0–9"),
)


class ViewerScreen(Screen):
    in_play = True

    def __init__(self, app: "App", timeline: Timeline, back: Callable[[], None]) -> None:
        super().__init__(app)
        self._timeline, self._back = timeline, back
        self.playback = playback = timeline.playback
        names = [seat.name for seat in playback.replay.header.seats]
        self._scene = VersusScene(playback.match, names) if len(names) > 1 else SoloScene(playback.match)
        self.smallest = self._scene.smallest
        self._paused = False
        self._speed: float = 1
        self._ticker = Ticker()
        self._seek(0)

    def advance(self, seconds: float) -> None:
        for _ in range(0 if self._paused else self._ticker.ticks_for(seconds, self._speed)):
            for event in self.playback.step():
                self._scene.wells[event.seat].observe(event)

    def paint(self, canvas: Canvas) -> None:
        playback = self.playback
        state = "Ended" if playback.finished else "Paused" if self._paused else f"×{self._speed:g}"
        if isinstance(self._scene, SoloScene):
            figures = [Figure(*figure) for figure in running_figures(playback.match)]
            self._scene.paint(canvas, "Replay · Esc Back", [*figures, Figure("Replay", state)], _KEYS)
        else:
            hints = [(key, title) for title, key in _KEYS]
            self._scene.paint(canvas, None, {0: [("Replay", state), *hints[:2]], 1: hints[2:]})

    def key_down(self, key: str) -> None:
        position, length = self.playback.position, self.playback.length
        jumps = {"Home": 0, "End": length, "PageUp": position - _JUMP_STEPS, "PageDown": position + _JUMP_STEPS}
        jumps |= {str(tenth): length * tenth // 10 for tenth in range(10)}
        if key in jumps:
            self._seek(jumps[key])
        elif key in ("Left", "Right"):
            self._paused = True
            self._seek(self._timeline.piece_entry(forward=key == "Right"))
        elif key in ("Up", "Down"):
            faster = _SPEEDS.index(self._speed) + (1 if key == "Up" else -1)
            self._speed = _SPEEDS[max(0, min(faster, len(_SPEEDS) - 1))]
        elif key in ("Space", "Enter"):
            self.act("pause")
        else:
            super().key_down(key)

    def act(self, action: str | None) -> None:
        if action == "restart" or (action == "pause" and self.playback.finished):
            self._paused = False
            self._seek(0)
        elif action == "pause":
            self._paused = not self._paused
        else:
            super().act(action)

    def back(self) -> None:
        self._back()

    def _seek(self, position: int) -> None:
        self._timeline.seek(position)
        for well in self._scene.wells:
            well.forget()
