"""Paces frames, and hands keys, mouse and time to the current screen."""

import gc
import math
import signal
import time
from collections.abc import Callable

import arcade
import pyglet
from pyglet.window.key import LCOMMAND, MOD_COMMAND, RCOMMAND

from game.input.key_names import key_label
from game.profile.profile import Profile
from game.ui.shell import NOTICE_SECONDS, BaseScreen
from game.window.frame import Frame
from game.window.inputs import Inputs
from game.window.paint.backdrop import Backdrop
from game.window.paint.canvas import Canvas, Look
from game.window.paint.notices import paint_message, paint_notices
from game.window.paint.parts import veil
from game.window.paint.style import rgba
from game.window.pointer import Pointer
from game.window.screens.base import Host, Screen
from game.window.sounds import Sounds

_TRANSITION_SECONDS = 0.14
_NOTICE_READ_SECONDS = 5
_LEAST_WAIT = 1e-4
_BACK_BUTTONS = (pyglet.window.mouse.RIGHT, pyglet.window.mouse.MOUSE4)


class Stage(Host, Frame):
    current: Screen | None

    def __init__(self, profile: Profile) -> None:
        Host.__init__(self, profile)
        self._pointer_seen = False
        self.inputs = Inputs(lambda: self.current, lambda: profile.settings.gamepad.dead_zone)
        Frame.__init__(self, profile.settings.display)
        self.easel = Canvas(self.ctx, self._look())  # pyglet has a `canvas` of its own
        self.pointer = Pointer(self.easel)
        self.sounds = Sounds(profile)
        self._backdrop = Backdrop()
        self._next_frame = 0.0
        self._screen_age = self._notice_age = 0.0
        self._notices_seen = 0
        self._failure: Exception | None = None

    @property
    def held_keys(self) -> list[str]:
        return self.inputs.held

    def run_until_left(self) -> None:
        """However it ends, the screen gets to save."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.leave())
        self.call_at_session_end(self.wind_up)
        # A full collection would otherwise walk every imported object, and cost frames.
        gc.freeze()
        gc.enable()
        self.frame_began = self._next_frame = time.perf_counter()
        pyglet.clock.schedule_once(self._frame, 0)
        # Opening every input device can take a moment, which the first frame should not wait for.
        pyglet.clock.schedule_once(lambda _: self.inputs.gamepads.start(self.profile.notify), _TRANSITION_SECONDS)
        try:
            arcade.run()
        finally:
            self.wind_up()
            self.sounds.close()
            self.dispatch_event("on_close")  # on Windows, pyglet's pad manager lets go of the window only then
            self.close()
        if self._failure:
            raise self._failure

    def show(self, screen: BaseScreen | None) -> None:
        super().show(screen)
        self._screen_age = 0
        if self._notice_age > _NOTICE_READ_SECONDS:  # it would only cover the new screen
            self._notice_age = math.inf
        self.inputs.stop_repeating()
        self.easel.forget()
        self.pointer.forget()

    def advance(self, seconds: float) -> None:
        profile = self.profile
        if profile.notices_raised != self._notices_seen:
            self._notices_seen, self._notice_age = profile.notices_raised, 0
        self._notice_age += seconds
        self._screen_age += seconds
        self.age_message(seconds)
        profile.follow_theme(seconds)
        if size := self.take_dragged_size():
            profile.change("display", "size", size)
        self.follow(profile.settings.display)
        self.inputs.advance(seconds)
        self.pointer.advance(seconds)
        if self.current:
            self.current.advance(seconds)
        self._backdrop.advance(seconds, self.current.followed if self.current else ())
        if self.room:
            self.room.advance(seconds)
        if screen := self.current:
            self.sounds.music.follow(seconds, screen.tension if screen.followed else None, screen.menu is not None)

    def _frame(self, _: float) -> None:
        if self.leaving:
            arcade.exit()
            return
        now = time.perf_counter()
        seconds = now - (self.frame_began or now)
        try:
            self.advance(seconds)
            self.frame_began = now  # not before: a pad's press may come out of `advance`, ahead of the ticks
            self.draw(seconds)
        except Exception as error:
            # Where the system calls the frame, as on some Macs, it would drop this and never run another.
            self._failure = error
            self.leave()
        # Deadlines are absolute, so that frames do not drift against ticks. Missed ones are skipped whole, which
        # keeps the frames in step with the ticks after a hitch, and so the keys' times.
        period = 1 / self.profile.settings.display.fps
        self._next_frame += period * max(1, (now - self._next_frame) // period)
        # pyglet counts from the start of this frame. With no wait at all, it would run the next without reading input.
        pyglet.clock.schedule_once(self._frame, max(_LEAST_WAIT, self._next_frame - now))

    def _look(self) -> Look:
        display, theme = self.profile.settings.display, self.profile.theme
        return Look(theme, display.patterns or theme.cells.patterns, display.reduced_motion, display.effects / 100)

    def on_draw(self) -> None:
        pixels, canvas = self.get_framebuffer_size(), self.easel
        if not self.current or not all(pixels):
            return
        self._follow_device(self.current)
        canvas.begin(pixels, self.current.page, self._look())
        self._backdrop.paint(canvas)
        self.current.paint(canvas)
        self.pointer.paint(self.current)
        if self._screen_age < _TRANSITION_SECONDS and not canvas.still:
            veil(canvas, 0.85 * (1 - self._screen_age / _TRANSITION_SECONDS) ** 2)
        if self.message:
            paint_message(canvas, self.message)
        fresh = self.profile.notices if self._notice_age < NOTICE_SECONDS[self.current.in_play] else []
        if fresh or self.profile.faults:
            paint_notices(canvas, [*fresh, *self.profile.faults.values()])
        self.clear(color_normalized=rgba(canvas.colors.background))
        canvas.finish()

    def _follow_device(self, screen: Screen) -> None:
        """Hints name the buttons of a pad while one is in use."""
        buttons = screen.pad_keys if self.inputs.by_pad and not screen.takes_raw_keys else None
        if buttons != self.easel.prompts.pad_keys:
            self.easel.prompts.pad_keys = buttons
            self.easel.repaint()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        key = self.key_named(symbol)
        # macOS reports no release while Cmd is down.
        if symbol in (LCOMMAND, RCOMMAND):
            self.inputs.release_keyboard()
        elif key and modifiers & MOD_COMMAND:
            if self.current:
                self.current.shortcut(key_label(key))
        elif key:
            self._hand_over(self.inputs.key_down, key)

    def on_text(self, text: str) -> None:
        if self.current and self.current.flow.takes_text:
            self.current.flow.paste(text)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if key := self.key_named(symbol):
            self._hand_over(self.inputs.key_up, key)

    def _hand_over(self, take: Callable[[str], None], key: str) -> None:
        self._key_age = self.age_of_key()
        take(key)
        self._key_age = 0

    def on_deactivate(self) -> None:
        self.forget_held_keys()
        self.inputs.lose_focus()

    def on_activate(self) -> None:
        self.inputs.focused = True
        self.read_layout()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        # The first report only says where the pointer lay as the window opened.
        if self.current and (dx or dy) and self._pointer_seen:
            self.pointer.move(self.current, *self._on_page(x, y))
        self._pointer_seen = True

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.current and button == arcade.MOUSE_BUTTON_LEFT:
            self.inputs.by_pad = False
            self.pointer.click(self.current, *self._on_page(x, y))
        elif self.current and button in _BACK_BUTTONS:
            self.current.go_back()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        for down in self.pointer.notches(scroll_y):
            if self.current:
                self.current.scroll(*self._on_page(x, y), down)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.current and button == arcade.MOUSE_BUTTON_LEFT:
            self.current.unclick()

    def on_close(self) -> None:
        self.leave()

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        ratio = self.get_framebuffer_size()[1] / max(1, self.height)
        return self.easel.to_page(x * ratio, (self.height - y) * ratio)
