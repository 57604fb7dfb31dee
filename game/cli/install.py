"""`install FILE`: puts a pack into the user's folder."""

import argparse
import shlex
import sys
from pathlib import Path

from game.base.text import listing, printable
from game.loading.lineage import byline
from game.mods.install import NameTakenError, install
from game.mods.pack_file import read_pack

_FLAGS = {"modes": "--mode", "themes": "--theme", "bots": "--bot", "keys": "--keys"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `pack` made")
    parser.add_argument("--replace", action="store_true", help="take the place of a mod of the same name")


def run(options: argparse.Namespace) -> int:
    pack = read_pack(options.file)
    try:
        path, header, is_new, backup = install(pack, options.replace)
    except NameTakenError as error:
        print(error, "Nothing was installed. With --replace the pack takes its place.", sep="\n", file=sys.stderr)
        return 1
    if pack.left_out:
        print(printable(f"Left out, as a pack has no place for them: {listing(pack.left_out, 10)}"), file=sys.stderr)
    news = f"Installed {header['name']}." if is_new else f"{header['name']} is installed already."
    lines = [f"{news} {byline(header)}".strip(), f"It is {path}"]
    lines += [f"What it replaced is now in {backup}"] if backup else []
    play = f"Play it with: stackwright {_FLAGS.get(pack.folder, '--rules')} {shlex.quote(pack.name)}"
    lines += ["Train it in the game, under Learn and then Openers." if pack.folder == "openers" else play]
    for line in lines:
        print(printable(line, 2000))
    return 0
