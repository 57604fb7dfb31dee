"""`pack NAME --out FILE`: a mod with all that it needs, as one file."""

import argparse
import os
from pathlib import Path

from game.base.errors import refuse
from game.base.files import write_atomically, writing
from game.base.text import printable
from game.loading.find import find_any
from game.mods.check import check_file
from game.mods.gather import gather
from game.mods.install import unpacked
from game.mods.pack_file import SUFFIX, decode_pack, encode, is_pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a path, or the name of anything installed")
    parser.add_argument("--out", type=Path, metavar="FILE", help=f"the file to write (default: NAME{SUFFIX})")


def run(options: argparse.Namespace) -> int:
    mod = find_any(options.name)[0]
    check_file(mod)
    pack = gather(mod)
    out = options.out or Path(pack.name + SUFFIX)
    raw = encode(pack)
    with writing(out):
        if os.path.lexists(out) and not (out.is_file() and (is_pack(out) or not out.stat().st_size)):
            raise refuse(out, "this exists already, and is not a pack. Choose another name for --out.")
        # What `install` would refuse is better refused here, where it can be mended.
        with unpacked(decode_pack(raw, str(out))):
            write_atomically(out, raw)
    print(printable(f"Wrote {out}, which holds:", 2000))
    for name in sorted(pack.files):
        print(printable(f"  {name}"))
    return 0
