"""Says why the program failed, where nobody sees stderr."""

import contextlib
import ctypes
import io
import subprocess
import sys
import textwrap
import traceback
from collections.abc import Sequence
from typing import TextIO

from game import cli
from game.base.processes import outside_environment
from game.base.text import printable

_LINES_SHOWN = 12
_TITLE = "Stackwright"
_MB_ICONERROR = 0x10


class _Transcript(io.StringIO):
    """Keeps what is written, and passes it on."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        if self._stream:
            with contextlib.suppress(OSError):
                self._stream.write(text)
        return super().write(text)


def run_reporting(arguments: Sequence[str] | None) -> int:
    """Runs the program and returns its exit code. If it fails, a message box and a file say why."""
    if sys.stderr and sys.stderr.isatty():
        return cli.main(arguments)
    with contextlib.redirect_stderr(_Transcript(sys.stderr)) as transcript:
        try:
            code = cli.main(arguments)
        except SystemExit as stop:
            code = 1 if stop.code else 0
        except Exception:
            traceback.print_exc()
            code = 1
    if code and (errors := transcript.getvalue().strip()):
        _report(errors)
    return code


def _report(errors: str) -> None:
    from game.base.folders import user_data

    lines = errors.splitlines()[-_LINES_SHOWN:]
    with contextlib.suppress(OSError):
        path = user_data() / "last-error.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(errors + "\n", encoding="utf-8", errors="backslashreplace")
        lines += ["", f"The whole message is in {path}"]
    show_error("\n".join(map(printable, lines)))


def show_error(text: str) -> None:
    """Does nothing on a desktop that has no way to show it."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _MB_ICONERROR)
    else:
        for command in _commands(text):
            with contextlib.suppress(OSError):
                subprocess.run(command, env=outside_environment(), check=False)
                return


def _commands(text: str) -> list[list[str]]:
    if sys.platform == "darwin":
        script = f'on run texts\ndisplay alert "{_TITLE}" message (item 1 of texts) as critical\nend run'
        return [["osascript", "-e", script, "--", text]]
    wrapped = "\n".join(textwrap.fill(line, 100) for line in f"{_TITLE}: {text}".splitlines())
    return [
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"],
        ["kdialog", f"--title={_TITLE}", f"--error={text}"],
        ["notify-send", "--urgency=critical", "--", _TITLE, text],
        ["xmessage", "-center", wrapped],
    ]
