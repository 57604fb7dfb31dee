"""A virtual screen, and real key presses on it."""

import contextlib
import ctypes.util
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support import ROOT


def require(present, package):
    """Skips for want of a system package. In CI, which installs them all, that is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs the system package {package}")


def require_desktop():
    if not sys.platform.startswith("linux"):
        pytest.skip("the window tests need Linux, with the packages xvfb and xdotool")
    require(shutil.which("Xvfb"), "xvfb")
    require(shutil.which("xdotool"), "xdotool")
    for library, package in (("GL", "libgl1"), ("Xrender", "libxrender1"), ("fontconfig", "libfontconfig1")):
        require(ctypes.util.find_library(library), package)


@contextlib.contextmanager
def virtual_screen(*options):
    """Yields the name of a new X display."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1600x900x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen([*command, *options], pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with os.fdopen(read) as pipe:
                yield ":" + pipe.readline().strip()
        finally:
            server.terminate()


def xdotool(words):
    return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True, timeout=30).stdout.strip()


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def running(*arguments, **environment):
    command = [sys.executable, "-m", "game", *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, stderr=subprocess.PIPE, text=True) as game:
        try:
            window = wait_for(lambda: xdotool("search --onlyvisible --name Stackwright"))
            xdotool(f"windowfocus --sync {window}")
            yield game
        finally:
            game.kill()


def board_picture(window):
    """Without the clock beside it, which changes with every tick."""
    canvas = window.app.easel
    picture, (well, *_) = window.picture(), window.screen.scene.wells(canvas)
    frame = well.frame._replace(x=well.frame.x - canvas.window.x)
    return picture.crop((frame.x, frame.y, frame.right, frame.bottom))
