"""Shows an error with the desktop's own means, since our window may be what failed."""

import contextlib
import ctypes
import subprocess
import sys
import textwrap

from game.desktop.standalone import outside_environment

_TITLE = "Stackwright"
_MB_ICONERROR = 0x10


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
