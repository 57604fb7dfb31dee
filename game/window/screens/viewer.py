"""Watching a replay."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from components.units import TICKS_PER_SECOND
from game.play.plan import Series
from game.play.ticker import Ticker
from game.play.wording import ACTION_TITLES, buttons_of
from game.replay.playback import Timeline
from game.text import clock_time
from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints
from game.window.paint.solo_scene import SoloScene
from game.window.paint.style import KEY_CAP, MARGIN, PAGE_HEIGHT, SMALL, STRONG, Rect
from game.window.paint.versus_scene import VersusScene
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
_FASTEST_HEARD = 2
_JUMP_STEPS = 10 * TICKS_PER_SECOND
_BUTTON_WIDTH = 68
_HINTS = (
    ("Space", "Pause"),
    ("←  →", "Piece"),
    ("↑  ↓", "Speed"),
    ("PgUp  PgDn", "10 s"),
    ("0–9", "Jump"),
    ("Esc", "Back"),
)


class ViewerScreen(Screen):
    def __init__(self, app: "App", timeline: Timeline, back: Callable[[], None]) -> None:
        super().__init__(app)
        self.timeline, self._back = timeline, back
        self.playback = playback = timeline.playback
        self.paused = False
        self.speed: float = 1
        header, match = playback.replay.header, playback.match
        self._scene: SoloScene | VersusScene
        if len(header.seats) > 1:
            self._scene = VersusScene(match, [seat.name for seat in header.seats], {})
        else:
            self._scene = SoloScene(match, match.rules.name, header.mode_title, ())
        self.page = (self._scene.page[0], PAGE_HEIGHT + 96)
        self._bar = Rect(MARGIN + 130, PAGE_HEIGHT + 30, self.page[0] - 2 * MARGIN - 250, 8)
        self._scrubbing = False
        self._ticker = Ticker()
        self._seek(0)

    def advance(self, seconds: float) -> None:
        ticks = 0 if self.paused or self._scrubbing else self._ticker.ticks_for(seconds, self.speed)
        events = [event for _ in range(ticks) for event in self.playback.step()]
        self._scene.follow(events, seconds * max(1, self.speed))
        if self.speed <= _FASTEST_HEARD:
            self.app.sounds.follow(events)
        self.paused |= self.playback.finished and not self._scrubbing

    def key_down(self, key: str) -> None:
        position, length = self.playback.position, self.playback.length
        jumps = {"Home": 0, "End": length, "PageUp": position - _JUMP_STEPS, "PageDown": position + _JUMP_STEPS}
        jumps |= {str(tenth): length * tenth // 10 for tenth in range(10)}
        if key in jumps:
            self._seek(jumps[key])
        elif key in ("Left", "Right"):
            self.paused = True
            self._seek(self.timeline.piece_entry(forward=key == "Right"))
        elif key in ("Up", "Down"):
            faster = SPEEDS.index(self.speed) + (1 if key == "Up" else -1)
            self.speed = SPEEDS[max(0, min(faster, len(SPEEDS) - 1))]
        elif key in ("Space", "Enter"):
            self.act("pause")
        else:
            super().key_down(key)

    def key_repeat(self, key: str) -> None:
        if key in ("Left", "Right"):
            self.key_down(key)

    def act(self, action: str | None) -> None:
        if action == "restart" or (action == "pause" and self.playback.finished):
            self.paused = False
            self._seek(0)
        elif action == "pause":
            self.paused = not self.paused
        else:
            super().act(action)

    def back(self) -> None:
        self._back()

    def click(self, x: float, y: float) -> None:
        self._scrubbing = self._bar.inset(-10, -16).contains(x, y)
        self.hover(x, y) if self._scrubbing else self.act("pause")

    def hover(self, x: float, y: float) -> None:
        if self._scrubbing:
            self._seek(round((x - self._bar.x) / self._bar.width * self.playback.length))

    def unclick(self) -> None:
        self._scrubbing = False

    def paint(self, canvas: Canvas) -> None:
        if isinstance(self._scene, SoloScene):
            self._scene.paint(canvas, None, "Replay")
        else:
            self._scene.paint(canvas, Series().after(self.playback.match.winner), "Replay")
        for seat, well in enumerate(self._scene.wells(canvas)):
            self._paint_buttons(canvas, seat, well.rect.center_x)
        self._paint_timeline(canvas)
        canvas.cached("hints", None, lambda: hints(canvas, _HINTS, canvas.page.center_x, PAGE_HEIGHT + 70))

    def _seek(self, position: int) -> None:
        self.timeline.seek(position)
        self._scene.forget_effects()

    def _paint_buttons(self, canvas: Canvas, seat: int, middle: float) -> None:
        buttons, lit, colors = buttons_of(self.playback.match.rules), self.playback.buttons(seat), canvas.colors

        def paint() -> None:
            for number, button in enumerate(buttons):
                left = middle + (number - len(buttons) / 2) * (_BUTTON_WIDTH + 3)
                rect = Rect(left, PAGE_HEIGHT - 16, _BUTTON_WIDTH, 22)
                canvas.box(rect, colors.accent if button in lit else colors.card, 6)
                ink = colors.on_accent if button in lit else colors.muted
                canvas.text(ACTION_TITLES[button], rect.center_x, rect.center_y, KEY_CAP, ink, "center")

        canvas.cached(("buttons", seat), lit, paint)

    def _paint_timeline(self, canvas: Canvas) -> None:
        bar, colors, playback = self._bar, canvas.colors, self.playback
        played = bar.width * playback.position / max(1, playback.length)
        canvas.box(bar, colors.raised, 4)
        canvas.box(bar._replace(width=played), colors.accent, 4)
        canvas.box(Rect(bar.x + played - 8, bar.center_y - 8, 16, 16), colors.text, 8)
        state = "Paused" if self.paused else "Playing"
        length = max(0, playback.length - playback.replay.header.countdown) / TICKS_PER_SECOND
        time = f"{clock_time(playback.match.seconds)} / {clock_time(length)}"

        def paint() -> None:
            canvas.text(state, MARGIN, bar.center_y, SMALL, colors.muted)
            canvas.text(f"{self.speed:g}×", bar.x - 20, bar.center_y, STRONG, colors.text, "right")
            canvas.text(time, canvas.page.right - MARGIN, bar.center_y, SMALL, colors.text, "right")

        canvas.cached("timeline", (state, self.speed, time), paint)
