"""Watching a replay."""

from collections.abc import Callable

from game.formats.replay.playback import Timeline
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import ACCENT, DANGER
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.base import Host, Screen
from game.ui.captions import inexact_mark, large_seats
from game.ui.flows.viewer import ViewerFlow
from game.ui.wording import ACTION_TITLES

_KEYS = (
    ("Pause", "Space"),
    ("Back", "Esc"),
    ("Piece", "← →"),
    ("Speed", "↑ ↓"),
    ("10 s", "PgUp PgDn"),
    ("Jump", "0–9"),
)


class ViewerScreen(Screen):
    flow: ViewerFlow
    in_play = True

    def __init__(self, app: Host, timeline: Timeline, back: Callable[[], None]) -> None:
        self.playback = playback = timeline.playback
        names = [seat.name for seat in playback.replay.header.seats]
        people = playback.replay.people or [timeline.seat]
        large = large_seats(people, len(names))
        self._scene = VersusScene(playback.match, names, large) if len(names) > 1 else SoloScene(playback.match)
        self.smallest = self._scene.smallest
        super().__init__(app, ViewerFlow(app, timeline, back, self._forget_effects))

    @property
    def retreat(self) -> Callable[[], None]:
        return self.flow.back

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        for event in self.flow.play(seconds):
            self._scene.wells[event.seat].observe(event)

    def paint(self, canvas: Canvas) -> None:
        playback = self.playback
        state = "Ended" if playback.finished else "Paused" if self.flow.paused else f"×{self.flow.speed:g}"
        coach = [(ACTION_TITLES[action], self.key_for(action)) for action in ("review", "take_over")]
        warning = inexact_mark(playback.replay)
        if isinstance(self._scene, SoloScene):
            figures = [Figure(title, text) for _, title, text in self._scene.panel.in_play()]
            title = f"{warning or 'Replay'} · Esc Back"
            figures = [Figure("Import", warning, DANGER)] * bool(warning) + figures
            self._scene.paint(canvas, title, [*figures, Figure("Replay", state)], [*_KEYS, *coach])
        else:
            hints = [(key, title) for title, key in (*_KEYS[:2], *coach, *_KEYS[2:], ("Race it", self.flow.race_key))]
            rows = [("Replay", state), *hints[:2]], hints[2:]
            self._scene.paint(canvas, None, dict(zip(self._scene.large, rows, strict=False)))
            self._paint_seat(canvas, self._scene, warning)

    def _paint_seat(self, canvas: Canvas, scene: VersusScene, warning: str) -> None:
        """In the boards' lowest lines, the only room that the smallest terminal has left."""
        frames = dict(zip(scene.large, scene.frames(canvas), strict=True))
        chosen = frames.pop(self.flow.timeline.seat, None)
        frame = chosen or frames.pop(scene.large[0])
        words = f" Tab Seat: {self.flow.seat_name} "
        canvas.text(words, frame.center_x, frame.bottom - 1, ACCENT, "center", room=frame.width - 2)
        if warning:
            other = next(iter(frames.values()), frame._replace(height=1))
            canvas.text(f" {warning} ", other.center_x, other.bottom - 1, DANGER, "center")

    def _forget_effects(self) -> None:
        for well in self._scene.wells:
            well.forget()
