"""The window's size, scaling, full screen and icon."""

import os
import subprocess
import sys

import pytest
from Xlib import Xatom, display

from tests.support import ROOT
from tests.support.desktop import virtual_screen


def test_a_dragged_size_is_remembered(open_window):
    window = open_window()
    window.x(f"windowsize --sync {window.app._window} 900 700")
    window.frames(1)
    window.app.profile.save()
    assert open_window().app.get_size() == (900, 700)


def test_a_size_that_was_only_shrunk_to_fit_is_not(open_window, write):
    path = write("home/settings.toml", "display.size = [3840, 2160]")
    window = open_window()
    window.frames(1)
    window.app.profile.save()
    assert (window.app.get_size(), path.read_text()) == ((1472, 828), "display.size = [3840, 2160]")


def test_full_screen_comes_and_goes_and_is_remembered(open_window):
    window = open_window()
    for size in ((1600, 900), (1280, 720)):
        window.x(f"windowfocus --sync {window.app._window} key F11")
        window.frames(1)
        window.x("version")
        window.frames(1)
        assert window.picture().size == size
        assert type(window.app.profile)().settings.display.fullscreen == (size[0] == 1600)
    assert window.app.profile.settings.display.size == (1280, 720)


def test_the_window_has_an_icon(window):
    connection = display.Display()
    ours = connection.create_resource_object("window", window.app._window)
    icon = ours.get_full_property(connection.intern_atom("_NET_WM_ICON"), Xatom.CARDINAL).value
    connection.close()
    assert (icon[0], icon[1], len(set(icon)) > 20) == (32, 32, True)


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("dpi", "size"), [("144", "(960, 720)"), ("96.5", "(640, 480)"), ("480", "(1104, 828)")])
def test_the_desktops_scaling(write, dpi, size):
    write("home/settings.toml", "display.size = [640, 480]")
    code = "import game.window.app as w, game.profile.profile as p; print(w.App(p.Profile()).get_framebuffer_size())"
    with virtual_screen() as name:
        connection = display.Display(name)
        connection.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi:\t{dpi}\n".encode())
        connection.sync()  # the server may drop the last requests of a client that has gone
        connection.close()
        environment = os.environ | {"DISPLAY": name}
        result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.stdout.strip() == size, result.stderr
