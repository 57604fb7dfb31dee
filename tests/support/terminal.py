"""Three ways to play in a terminal: the app alone, a mock terminal on a pty, and tmux."""

import contextlib
import os
import re
import select
import shlex
import shutil
import subprocess
import sys
import tempfile

import pyte
import pytest

from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.session.plan import GamePlan
from game.session.session import COUNTDOWN_TICKS
from game.terminal.app import App
from game.terminal.keyboard import Keyboard, Paste
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import choose_glyphs
from tests.support import ROOT
from tests.support.desktop import require, wait_for

if sys.platform != "win32":
    import fcntl
    import termios

UP, DOWN, RIGHT, LEFT, ENTER, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b[27u"
_INHERITED = ("PATH", "HOME", "STACKWRIGHT_HOME", "STACKWRIGHT_NETWORK", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR")


def game_environment(**changes):
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | changes


class Player:
    """Drives the app with no terminal and no clock."""

    def __init__(self, size=(40, 22), unicode=True, color=True):
        self.app = App(Profile())
        self.app.size = size
        self._glyphs = choose_glyphs(unicode, color)
        self._keyboard = Keyboard()
        self.app.go.show_home()

    @property
    def session(self):
        return self.app.current.session

    @property
    def seat(self):
        return self.session.match.seats[0]

    @property
    def canvas(self):
        canvas = Canvas(*self.app.size, self._glyphs)
        self.app.paint(canvas)
        return canvas

    @property
    def lines(self):
        return ["".join(mark for mark, _ in line) for line in self.canvas.lines]

    @property
    def text(self):
        return "\n".join(self.lines)

    def start(self, rules="modern", mode="marathon", seats=1):
        """Up to the first piece."""
        self.app.go.start(GamePlan(load_setup(rules, mode, seats=seats), seed=1, bots=(None,) * seats))
        self.frames(COUNTDOWN_TICKS + 1)
        return self

    def send(self, text):
        """All within one frame."""
        self._keyboard.typing = self.app.current.flow.takes_text
        for key in self._keyboard.feed(text):
            self.app.current.flow.paste(key.text) if isinstance(key, Paste) else self.app.key(key)
        self.frames(1)

    def frames(self, count):
        for _ in range(count):
            self.app.advance(1 / 60)

    def top_out(self, key=" "):
        while not self.session.match.over:
            self.send(key)
        self.frames(40)


class MockTerminal:
    """The far end of a pty on which the game runs. With `kitty`, it speaks that keyboard protocol."""

    def __init__(self, command, size, kitty, environment):
        self._kitty, self.kitty_flags = kitty, [0]
        self.output, self._unread = b"", b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, size[::-1])
        self._modes = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=game_environment(**environment),
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self):
        while select.select([self._master], [], [], 0)[0]:
            data = os.read(self._master, 65536)
            self.output += data
            self._interpret(data)
        return "\n".join(self.screen.display)

    @property
    def restored(self):
        def last(on, off):
            return self.output.rfind(off) > self.output.rfind(on)

        modes = [(b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1004h", b"?1004l"), (b"?7l", b"?7h")]
        modes.append((b"?2004h", b"?2004l"))
        cooked = termios.tcgetattr(self._master) == self._modes
        return cooked and self.kitty_flags == [0] and all(last(*mode) for mode in modes)

    @property
    def left_behind(self):
        """What was written after the game gave the screen back."""
        return self.output.rpartition(b"?1049l")[2].decode()

    def send(self, text):
        os.write(self._master, text if isinstance(text, bytes) else text.encode())

    def see(self, pattern):
        return wait_for(lambda: re.search(pattern, self.text), 30)

    def exit_code(self):
        wait_for(lambda: self.text and self.process.poll() is not None, 30)
        assert self.text
        return self.process.returncode

    def hang_up(self):
        for descriptor in (self._master, self._slave):
            if descriptor is not None:
                os.close(descriptor)
        self._master = self._slave = None

    def _interpret(self, data):
        """Answers the questions, and keeps from pyte what it would misread."""
        data, self._unread = self._unread + data, b""
        if unfinished := re.search(rb"\x1b(\[[0-?]*|[P\]][^\x1b]*\x1b?)?\Z", data):
            data, self._unread = data[: unfinished.start()], unfinished[0]
        for part in re.split(rb"(\x1b\[[?<>]\d*[uq]|\x1b\[6n|\x1b[P\]][^\x1b]*\x1b\\|\x1b\(B)", data):
            if part == b"\x1b[6n":
                self.send("\x1b[1;1R")
            elif re.fullmatch(rb"\x1b\[[?<>]\d*u", part):
                self._keyboard_request(part[2:3], int(part[3:-1] or 0))
            elif not part.startswith((b"\x1bP", b"\x1b]", b"\x1b[>q", b"\x1b(B")):
                self._stream.feed(part)

    def _keyboard_request(self, kind, flags):
        if kind == b">":
            self.kitty_flags.append(flags)
        elif kind == b"<":
            self.kitty_flags.pop()
        elif self._kitty:
            self.send(f"\x1b[?{self.kitty_flags[-1]}u")


@contextlib.contextmanager
def on_a_pty(*arguments, size=(80, 24), kitty=False, program=("-m", "game"), **environment):
    if sys.platform == "win32":
        pytest.skip("Windows has no pty")
    terminal = MockTerminal([sys.executable, *program, *arguments], size, kitty, environment)
    with terminal.process:
        try:
            yield terminal
        finally:
            terminal.process.kill()
            terminal.hang_up()


class Tmux:
    def __init__(self, socket):
        self._socket = socket

    def __call__(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self._socket, *map(str, words)]
        return subprocess.run(command, env=game_environment(), capture_output=True, encoding="utf-8", timeout=30).stdout

    @property
    def text(self):
        return self("capture-pane", "-p")

    def keys(self, *names):
        self("send-keys", *names)

    def play(self, *arguments):
        self.keys(f"{shlex.join([sys.executable, '-m', 'game', *arguments])}; echo status=$?", "Enter")

    def resize(self, columns, rows):
        self("resize-window", "-x", columns, "-y", rows)

    def see(self, pattern):
        return wait_for(lambda: re.search(pattern, self.text), 60)


@contextlib.contextmanager
def in_tmux(columns, rows):
    """A shell in a tmux server of its own."""
    require(shutil.which("tmux"), "tmux")
    # Not under the test's folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        tmux = Tmux(f"{folder}/socket")
        try:
            tmux("new-session", "-d", "-c", ROOT, "HISTFILE= bash --norc --noprofile")
            tmux("set-option", "-g", "status", "off")
            tmux.resize(columns, rows)
            yield tmux
        finally:
            tmux("kill-server")
