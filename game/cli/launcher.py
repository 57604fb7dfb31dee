"""`launcher install` and `launcher remove`: the game's entry and icon in the application menu."""

import argparse
import contextlib
import os
import sys
from pathlib import Path

from game.base.errors import refuse
from game.base.files import write_atomically, writing
from game.base.folders import ASSETS
from game.base.processes import WINDOWED_NAME
from game.base.text import printable
from game.cli.desktop_entry import data_home, entry_text, this_installation

_ENTRY = Path("applications/stackwright.desktop")
_ICON_THEME = Path("icons/hicolor")
_ICONS = (_ICON_THEME / "scalable/apps/stackwright.svg", _ICON_THEME / "256x256/apps/stackwright.png")
_INSTEAD = {
    "win32": f"On Windows, make a shortcut to {WINDOWED_NAME}.exe instead.",
    "darwin": "On macOS, start the game with the command stackwright instead.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("install", "remove"), help="add the entry and icon, or take them away")


def run(options: argparse.Namespace) -> int:
    if instead := _INSTEAD.get(sys.platform):
        raise refuse("launcher", f"this is for the application menus of Linux. {instead}")
    home = data_home()
    if options.action == "install":
        _install(home)
    else:
        _remove(home)
    # Desktops look for changed icons only when the theme's folder is newer.
    with contextlib.suppress(OSError):
        os.utime(home / _ICON_THEME)
    return 0


def _install(home: Path) -> None:
    contents = {home / icon: (ASSETS / "icon" / icon.name).read_bytes() for icon in _ICONS}
    # Last, so that a menu that sees it finds the icon too.
    contents[home / _ENTRY] = entry_text(*this_installation()).encode()
    for path, content in contents.items():
        with writing(path):
            unchanged = path.is_file() and path.read_bytes() == content
            if not unchanged:
                write_atomically(path, content)
        print(printable(f"{'Already up to date:' if unchanged else 'Wrote'} {path}", 2000))
    print("Stackwright is in the application menu. If you move the game, run this again.")


def _remove(home: Path) -> None:
    present = [home / name for name in (_ENTRY, *_ICONS) if os.path.lexists(home / name)]
    for path in present:
        try:
            path.unlink()
        except OSError as error:
            raise refuse(path, f"cannot be removed: {error.strerror}.") from None
        print(printable(f"Removed {path}", 2000))
    if not present:
        print(printable(f"Nothing to remove: Stackwright has no launcher in {home}", 2000))
