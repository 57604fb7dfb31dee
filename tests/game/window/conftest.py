import os
import time

import pytest

from game.loading.document import Document
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.session.plan import GamePlan
from game.session.session import COUNTDOWN_TICKS
from tests.support.desktop import require_desktop, virtual_screen, wait_for, xdotool
from tests.support.drag import drop


@pytest.fixture(scope="session")
def display():
    require_desktop()
    with virtual_screen() as name:
        os.environ["DISPLAY"] = name
        yield name


class Driver:
    """The real window in this process. Keys come through the X server; time passes only when told to."""

    def __init__(self, profile):
        from game.window.app import App

        self.app = App(profile)
        # As in pyglet's own loop, which takes events strictly in order.
        self.app._enable_event_queue = False
        self.app.switch_to()
        self.app.go.show_home()
        self.x(f"windowfocus --sync {self.app._window}")

    @property
    def screen(self):
        return self.app.current

    @property
    def match(self):
        return self.screen.session.match

    def start(self, rules="modern", changes=(), mode="marathon", countdown=COUNTDOWN_TICKS, **plan):

        setup = load_setup(rules, mode, [Document.from_setting(*change) for change in dict(changes).items()])
        self.app.go.start(GamePlan(setup, **{"seed": 1} | plan))
        self.frames(countdown)

    def x(self, words):
        """Runs xdotool, and lets the window take all that came of it."""
        from pyglet.libs.x11 import xlib

        xdotool(words)
        for _ in range(2):
            xlib.XSync(self.app._x_display, False)
            self.app.display.select()
            time.sleep(0.01)

    def frames(self, count):
        for _ in range(count):
            self.app.advance(1 / 60)

    def until(self, condition):
        wait_for(lambda: self.frames(1) or condition())

    def picture(self):
        import arcade

        self.app.flip()  # the driver resizes its buffer only on a swap
        self.app.on_draw()
        return arcade.get_image(0, 0, *self.app.get_framebuffer_size()).convert("RGB")

    def drop(self, path, **options):
        drop(self.app._window, path.as_uri() + "\r\n", lambda: self.x("version"), **options)

    def click(self, x, y, button=1):
        """At a point of the page."""
        canvas = self.app.easel
        left, top = (x - canvas.window.x) * canvas.scale, (y - canvas.window.y) * canvas.scale
        self.x(f"mousemove --window {self.app._window} {left:.0f} {top:.0f} click {button}")


@pytest.fixture
def open_window(display):
    drivers = []

    def open_one(**flags):
        drivers.append(Driver(Profile(**{"mute": True} | flags)))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.app.show(None)
        driver.app.leave_room()
        driver.app.sounds.close()
        driver.app.close()


@pytest.fixture
def window(open_window):
    return open_window()
