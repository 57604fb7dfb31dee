"""Watching a replay."""

from collections.abc import Callable, Mapping

from components.units import TICKS_PER_SECOND
from game.base.text import clock_time, printable
from game.engine.view import FullView
from game.formats.replay.playback import Timeline
from game.input.key_names import key_label
from game.session.rounds import Series
from game.ui.captions import inexact_mark, large_seats, replay_titles
from game.ui.flows.viewer import ViewerFlow
from game.ui.wording import ACTION_TITLES, buttons_of, first_key
from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints
from game.window.paint.solo_scene import SoloScene
from game.window.paint.style import KEY_CAP, MARGIN, PAGE_HEIGHT, SMALL, STRONG, Rect
from game.window.paint.versus_scene import VersusScene
from game.window.screens.base import Host, Screen

_FASTEST_HEARD = 2
_BUTTON_PAD, _BUTTON_GAP = 10, 4
_WARNING_HEIGHT = 22
_LONGEST_NAME = 20
_PAD_KEYS = {"A": "Space", "X": "Tab", "LS": "BracketLeft", "RS": "BracketRight", "LT": "Ctrl+C"}
_HINTS = (
    ("Space", "Play, pause"),
    ("←  →", "Piece"),
    ("↑  ↓", "Speed"),
    ("PgUp  PgDn", "10 s"),
    ("0–9", "Jump"),
    ("Esc", "Back"),
)


class ViewerScreen(Screen):
    flow: ViewerFlow
    wheel_keys = ("Left", "Right")

    def __init__(self, app: Host, timeline: Timeline, back: Callable[[], None]) -> None:
        self.playback = playback = timeline.playback
        header, match = playback.replay.header, playback.match
        titles, warning = replay_titles(playback.replay), inexact_mark(playback.replay)
        self._status = " · ".join(titles) if header.origin and len(header.seats) > 1 else "Replay"
        self._warning = f"{warning}: {header.origin.problem}" if header.origin and warning else ""
        self._scene: SoloScene | VersusScene
        if len(header.seats) > 1:
            large = large_seats(playback.replay.people or [timeline.seat], len(header.seats))
            self._scene = VersusScene(match, [seat.name for seat in header.seats], large, {})
        else:
            self._scene = SoloScene(match, *titles, ())
        super().__init__(app, ViewerFlow(app, timeline, back, self._scene.forget_effects))
        self.page = (self._scene.page[0], PAGE_HEIGHT + 120 + _WARNING_HEIGHT * bool(warning))
        self._bar = Rect(MARGIN + 130, PAGE_HEIGHT + 30, self.page[0] - 2 * MARGIN - 250, 8)
        self._scrubbing = False

    @property
    def followed(self) -> list[FullView]:
        return [self.playback.match.seats[self.flow.timeline.seat]]

    @property
    def pad_keys(self) -> Mapping[str, str]:
        race = {"RT": self.flow.race_key} if self.flow.race_key else {}
        return {**super().pad_keys, **_PAD_KEYS, **race}

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        events = [] if self._scrubbing else list(self.flow.play(seconds))
        self._scene.follow(events, seconds * max(1, self.flow.speed))
        if self.flow.speed <= _FASTEST_HEARD:
            self.app.sounds.follow(events)
        self.flow.paused |= self.playback.finished and not self._scrubbing

    def key_repeat(self, key: str) -> None:
        if key in ("Left", "Right"):
            self.key_down(key)

    def click(self, x: float, y: float) -> None:
        self._scrubbing = self._bar.inset(-10, -16).contains(x, y)
        self.hover(x, y) if self._scrubbing else self.act("pause")

    def hover(self, x: float, y: float) -> None:
        if self._scrubbing:
            self.flow.seek(round((x - self._bar.x) / self._bar.width * self.playback.length))

    def unclick(self) -> None:
        self._scrubbing = False

    def paint(self, canvas: Canvas) -> None:
        self._scene.chosen = self.app.profile.settings.display.statistics
        if isinstance(self._scene, SoloScene):
            self._scene.paint(canvas, None, "Replay")
        else:
            self._scene.paint(canvas, Series().after(self.playback.match.winner), self._status)
        for seat, well in self._scene.large_wells(canvas).items():
            self._paint_buttons(canvas, seat, well.rect.center_x)
        self._paint_timeline(canvas)
        canvas.cached("hints", self.flow.seat_name, lambda: self._paint_hints(canvas))

    def _paint_hints(self, canvas: Canvas) -> None:
        coach = [(first_key(self.bindings, action), ACTION_TITLES[action]) for action in ("review", "take_over")]
        coach.append((self.flow.race_key, "Race it"))
        if name := self.flow.seat_name:
            coach.insert(0, ("Tab", f"Seat: {printable(name, _LONGEST_NAME)}"))
        coach += [(f"{key_label('BracketLeft')}  {key_label('BracketRight')}", "Mark a span"), ("Ctrl+C", "Copy fumen")]
        hints(canvas, _HINTS, canvas.page.center_x, PAGE_HEIGHT + 68)
        hints(canvas, coach, canvas.page.center_x, PAGE_HEIGHT + 96)
        middle, room = canvas.page.center_x, canvas.page.width - 2 * MARGIN
        canvas.text(self._warning, middle, PAGE_HEIGHT + 122, SMALL, canvas.colors.danger, "center", room=room)

    def _paint_buttons(self, canvas: Canvas, seat: int, middle: float) -> None:
        buttons, lit, colors = buttons_of(self.playback.match.rules), self.playback.buttons(seat), canvas.colors

        def paint() -> None:
            widths = [canvas.text_width(ACTION_TITLES[button], KEY_CAP) + 2 * _BUTTON_PAD for button in buttons]
            left = middle - (sum(widths) + _BUTTON_GAP * (len(widths) - 1)) / 2
            for button, width in zip(buttons, widths, strict=True):
                rect = Rect(left, PAGE_HEIGHT - 16, width, 22)
                left += width + _BUTTON_GAP
                canvas.box(rect, colors.accent if button in lit else colors.card, 6)
                color = colors.on_accent if button in lit else colors.muted
                canvas.text(ACTION_TITLES[button], rect.center_x, rect.center_y, KEY_CAP, color, "center")

        canvas.cached(("buttons", seat), lit, paint)

    def _paint_timeline(self, canvas: Canvas) -> None:
        bar, colors, playback = self._bar, canvas.colors, self.playback
        played = bar.width * playback.position / max(1, playback.length)
        canvas.box(bar, colors.raised, 4)
        canvas.box(bar._replace(width=played), colors.accent, 4)
        for mark in self.flow.span:
            if mark is not None:
                canvas.box(
                    Rect(bar.x + bar.width * mark / max(1, playback.length) - 2, bar.y - 10, 4, 28), colors.good, 2
                )
        canvas.box(Rect(bar.x + played - 8, bar.center_y - 8, 16, 16), colors.text, 8)
        state = "Paused" if self.flow.paused else "Playing"
        length = max(0, playback.length - playback.replay.header.countdown) / TICKS_PER_SECOND
        time = f"{clock_time(playback.match.seconds)} / {clock_time(length)}"

        def paint() -> None:
            canvas.text(state, MARGIN, bar.center_y, SMALL, colors.muted)
            canvas.text(f"{self.flow.speed:g}×", bar.x - 20, bar.center_y, STRONG, colors.text, "right")
            canvas.text(time, canvas.page.right - MARGIN, bar.center_y, SMALL, colors.text, "right")

        canvas.cached("timeline", (state, self.flow.speed, time), paint)
