"""`python -m game` as a process of its own."""

import ctypes.util
import os
import signal
import subprocess
import sys
import time

import pytest

from game.profile.records import Records
from tests.benchmarks.window import OURS, STOP_AT_FIRST_FRAME
from tests.support import ROOT
from tests.support.desktop import require, running, virtual_screen, wait_for, xdotool


def drop_until_game_over():
    wait_for(lambda: xdotool("key space space space") or any(game.ending for game in Records(print).results()))


def test_from_the_menu_to_game_over_and_out(display):
    with running() as game:
        xdotool("key Return")
        drop_until_game_over()
        xdotool("key q")
        assert (game.wait(30), game.stderr.read()) == (0, "")
    (record,) = Records(print).results()
    assert (record.rules, record.ending, record.score > 100) == ("modern", "top_out", True)


def close_window(_):
    """As a window manager's close button does."""
    import ctypes

    from pyglet.libs.x11 import xlib

    connection, event = xlib.XOpenDisplay(None), xlib.XEvent()
    message = event.xclient
    message.type, message.format, message.window = xlib.ClientMessage, 32, int(xdotool("getwindowfocus"))
    message.message_type = xlib.XInternAtom(connection, b"WM_PROTOCOLS", False)
    message.data.l[0] = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", False)
    xlib.XSendEvent(connection, message.window, False, 0, ctypes.byref(event))
    xlib.XCloseDisplay(connection)


@pytest.mark.parametrize(
    "leave", [lambda _: xdotool("key q q"), close_window, lambda game: game.send_signal(signal.SIGINT)]
)
def test_leaving_a_running_game_keeps_its_score(display, leave):
    with running("--set", "board.height=200") as game:
        for _ in range(16):
            xdotool("key space")
            time.sleep(0.25)
        leave(game)
        assert (game.wait(30), game.stderr.read()) == (0, "")
    (record,) = Records(print).results()
    assert (record.rules, record.ending, record.score > 0) == ("modern (modded)", "", True)


@pytest.mark.parametrize(("flags", "heard"), [((), True), (("--mute",), False)])
def test_sound_reaches_the_device(display, write, tmp_path, flags, heard):
    require(ctypes.util.find_library("openal"), "libopenal1")
    output = tmp_path / "out.wav"
    config = write("alsoft.conf", f"[general]\ndrivers=wave\nsample-type=int16\n[wave]\nfile={output}\n")
    write("home/settings.toml", "sound.music = 0" if heard else "")  # or the music alone would pass this
    with running("--seed", "1", *flags, ALSOFT_CONF=str(config)) as game:
        drop_until_game_over()
        xdotool("key q")
        game.wait(30)
    samples = memoryview(output.read_bytes().split(b"data", 1)[1][4:]).cast("h")
    assert (max(samples) > 1000) == heard


def refusal(**environment):
    command = [sys.executable, "-m", "game"]
    result = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_display_that_has_gone_is_one_message(display):
    with virtual_screen() as name:
        pass
    assert "no display" in refusal(DISPLAY=name)


def test_an_old_or_missing_gl_is_one_message(display):
    assert "OpenGL 3.3" in refusal(MESA_GL_VERSION_OVERRIDE="2.1")
    with virtual_screen("-extension", "GLX") as name:
        assert "OpenGL" in refusal(DISPLAY=name)


@pytest.mark.parametrize("library", ["GL", "Xrender"])
def test_a_missing_library_is_one_message(display, write, library):
    hide = f"""
import ctypes, ctypes.util
find, load = ctypes.util.find_library, ctypes.CDLL.__init__
ctypes.util.find_library = lambda name: None if name == "{library}" else find(name)
def hidden(self, name, *rest, **options):
    if name and name.removeprefix("lib").split(".")[0] == "{library}":
        raise OSError(f"{{name}}: cannot open shared object file: No such file or directory")
    load(self, name, *rest, **options)
ctypes.CDLL.__init__ = hidden
"""
    assert "apt install libgl1" in refusal(PYTHONPATH=str(write("site/sitecustomize.py", hide).parent))


def test_keys_are_read_between_frames_that_run_late(display, write):
    write("home/settings.toml", "display.fps = 1000")
    count_frames = """
import time
from game.profile.profile import Profile
from game.window.app import App
from tests.support.desktop import xdotool
app, frames = App(Profile()), []
def flip():
    frames.append(time.sleep(0.002))
    if len(frames) == 4:
        xdotool(f"windowfocus --sync {app._window} key q")
app.flip = flip
app.play(None)
print(len(frames))
"""
    result = subprocess.run([sys.executable, "-c", count_frames], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.stdout == "4\n"


def test_the_launch_loads_no_decoder_that_it_does_not_need(display):
    spy = "import ctypes.util as u; find = u.find_library; u.find_library = lambda name: print(name) or find(name)\n"
    spy += "sys.addaudithook(lambda event, details: event == 'import' and print(details[0]))\n"
    code = STOP_AT_FIRST_FRAME + spy + OURS.format(["--rules", "classic"])
    searched = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True, timeout=60).split()
    assert {"X11", "arcade"} <= set(searched)
    assert not {"avutil", "gdk_pixbuf-2.0", "chardet"} & set(searched)
