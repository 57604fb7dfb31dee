"""The terminal itself: taking it over, reading, writing, and giving it back as it was."""

import codecs
import contextlib
import os
import sys
from typing import Any

import blessed

from game.terminal.environment import silence, wants_color

if sys.platform == "win32":
    _LOST: tuple[type[Exception], ...] = (OSError, EOFError)
else:
    import termios

    _LOST = (OSError, EOFError, termios.error)

# No wrapping at the right edge, reports of the focus, and brackets around a paste.
_MODES_ON, _MODES_OFF = "\x1b[?7l\x1b[?1004h\x1b[?2004h", "\x1b[?2004l\x1b[?1004l\x1b[?7h"
_ASK_KITTY, _ASK_BACKGROUND = "\x1b[?u", "\x1b]11;?\x1b\\"
# Unambiguous codes, releases, base-layout keys, and all of that for every key.
_PUSH_KITTY, _POP_KITTY = "\x1b[>15u", "\x1b[<u"
_MOST_BYTES_A_FRAME = 4096
_USUAL_SIZE = (80, 24)
_WINDOWS_KEY_EVENT = 1


class Console:
    """Asks the terminal questions but never waits: the answers come in with the keys."""

    def __init__(self) -> None:
        self.term = _open_terminal()
        self.colors: int = self.term.number_of_colors if wants_color() else 0
        self.lost = False
        """Whether the terminal has been closed."""
        self._decoder = codecs.getincrementaldecoder(os.device_encoding(0) or "utf-8")(errors="ignore")
        self._undo = contextlib.ExitStack()
        self._kitty_pushed = False
        self._typed_ahead = ""
        with contextlib.suppress(UnicodeDecodeError, *_LOST):
            self._typed_ahead = self.term.flushinp()

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows. A serial line reports none."""
        return self.term.width or _USUAL_SIZE[0], self.term.height or _USUAL_SIZE[1]

    def take(self) -> None:
        term = self.term
        try:
            self._undo.enter_context(term.cbreak())
            self._undo.callback(_drop_unread_input)
            _take_control_keys()
        except _LOST:
            self.lost = True
        # Without a second screen to leave, the game's last picture would stay under the prompt.
        leave = term.exit_fullscreen or term.home + term.clear
        self._undo.callback(self.write, _MODES_OFF + term.normal + leave + term.normal_cursor)
        self.write(term.enter_fullscreen + term.hide_cursor + _MODES_ON)
        if not term.kind.startswith(("linux", "vt1", "vt2", "vt3", "cons")):  # these would print the questions
            self.write(_ASK_KITTY + _ASK_BACKGROUND * bool(self.colors))

    def give_back(self) -> None:
        self._kitty_pushed = False
        with contextlib.suppress(*_LOST):
            self._undo.close()

    def ask_for_releases(self) -> None:
        """For a terminal that knows the kitty protocol. It answers with how much of this it grants."""
        if not self._kitty_pushed:
            self._kitty_pushed = True
            self._undo.callback(self.write, _POP_KITTY)
            self.write(_PUSH_KITTY + _ASK_KITTY)

    def wait(self, seconds: float) -> bool:
        """Returns as soon as there is something to read, and whether there is."""
        try:
            return bool(self.term.kbhit(seconds))
        except _LOST:
            self.lost = True
            return False

    def read(self) -> str:
        """All that has come in."""
        data, ahead, self._typed_ahead = bytearray(), self._typed_ahead, ""
        try:
            while len(data) < _MOST_BYTES_A_FRAME and self.term.kbhit(0):
                # As raw bytes, because blessed's own decoder raises at a bad one.
                data += self.term.getch(decode_latin1=True).encode("latin-1", "ignore")
        except _LOST:
            self.lost = True
        return ahead + self._decoder.decode(bytes(data))

    def write(self, text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:
            self.lost = True
            silence(sys.stdout.fileno())  # or Python fails again as it flushes at exit


class _WindowsTerminal(blessed.Terminal):
    def kbhit(self, timeout: float | None = None) -> bool:
        """blessed counts Shift or Ctrl alone as input, and the read that follows would wait for a character."""
        from jinxed import win32

        records: Any = self._keyboard_fd is not None and win32.ConsoleInput(self._keyboard_fd)
        while super().kbhit(timeout):
            record = records.peek()
            if not record or record.EventType != _WINDOWS_KEY_EVENT or record.Event.KeyEvent.uChar != "\0":
                return True
            records.read()
        return False


def _open_terminal() -> blessed.Terminal:
    # Under NO_COLOR blessed would not even move the cursor.
    no_color = os.environ.pop("NO_COLOR", None)
    try:
        return _WindowsTerminal() if sys.platform == "win32" else blessed.Terminal()
    finally:
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color


def _take_control_keys() -> None:
    """A stray Ctrl+S would freeze the game, and Ctrl+Z may mean undo."""
    if sys.platform != "win32":
        modes = termios.tcgetattr(sys.stdin)
        modes[0] &= ~termios.IXON
        modes[6][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


def _drop_unread_input() -> None:
    """Keys meant for the game must not reach the shell."""
    if sys.platform != "win32":
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
