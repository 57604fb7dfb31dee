"""The application menu's entry, by the freedesktop.org Desktop Entry specification."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from game.base.errors import refuse
from game.base.processes import FROZEN, WINDOWED_NAME

_RESERVED = re.compile(r"""[\s"'\\><~|&;$*?#()`]""")
_ESCAPED_IN_QUOTES = re.compile(r'["`$\\]')
_STRING_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Stackwright
GenericName=Falling-block game
Comment=Stack falling blocks, alone or against the computer
Icon=stackwright
Exec={command}
TryExec={program}
Path={folder}
Terminal=false
Categories=Game;BlocksGame;
Keywords=blocks;puzzle;tetromino;
StartupWMClass=Stackwright
"""


def data_home() -> Path:
    # The Base Directory specification says to ignore a relative path.
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def this_installation() -> tuple[list[str], Path]:
    """The command that starts this very copy of the game, and the folder to run it in."""
    if FROZEN:
        program = Path(sys.executable).with_name(WINDOWED_NAME)
        return [str(program)], program.parent
    # Not resolved, because a venv's Python is a link out of the venv. `-m` looks in the working folder first.
    return [sys.executable, "-m", "game.desktop.windowed"], Path(__file__).resolve().parents[2]


def entry_text(command: Sequence[str], folder: Path) -> str:
    """Raises ConfigError for a path that an entry cannot hold."""
    program = command[0]
    for path in (program, str(folder)):
        if _UNWRITABLE.search(path):
            raise refuse(path, "a menu entry cannot hold a path with control characters, or one that is not UTF-8.")
    # The specification forbids = in a program's path, and GLib looks for the program before it reads %% as %.
    if "=" in program or "%" in program:
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    values = {"command": " ".join(map(_argument, command)), "program": program, "folder": str(folder)}
    return _ENTRY.format_map({key: value.translate(_STRING_ESCAPES) for key, value in values.items()})


def _argument(word: str) -> str:
    word = word.replace("%", "%%")
    return '"' + _ESCAPED_IN_QUOTES.sub(r"\\\g<0>", word) + '"' if _RESERVED.search(word) else word
