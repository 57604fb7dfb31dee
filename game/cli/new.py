"""`new NAME`: a starter mod in the user's folder."""

import argparse
import re

from game.base.errors import refuse
from game.base.files import writing
from game.base.folders import ASSETS
from game.base.sharing import create_file
from game.base.text import printable
from game.loading.find import installed, search_path

_NAME = re.compile(r"\w[\w+-]{0,39}")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_STARTER = """\
#:schema {schema}
# Save this file while you play it, and the game follows. `stackwright show modern` prints every key.
extends = "modern"                    # all that this file leaves out comes from these rules
name = "{name}"
description = "My own variant."

[board]
width = 10
height = 20

# Remove the # before a table and its keys to use them.

# [pieces.X]                          # a new piece joins the bag
# shape = [".#.", "###", ".#."]

# [gravity]
# frames_per_row = [30, 20, 10, 5]    # by level, at 60 frames a second; the last entry holds

# [goal]
# lines = 20
"""
_OPENER = """\
#:schema {schema}
# `stackwright check openers/{name}` says whether it can be built. Its mirror image is implied.
kind = "opener"
name = "{name}"
description = "My own opener."

[[stage]]
name = "First bag"
spin = "T"                            # this piece must spin in, and clear its full rows
board = [                             # a letter for each piece; other ways to build it go side by side
    "...JJJ....",
    "L..ZZJS...",
    "LTTTZZSSOO",
    "LLTIIIISOO",
]

# A later stage draws what is left as #. Remove the # before each line to use this one.

# [[stage]]
# name = "Second bag"
# spare = 6                           # so many other pieces may go anywhere out of the way
# board = [
#     "...###..OO",
#     "#..####.OO",
# ]
"""
# By folder: the schema, the text, what such a file is called, and how to use it.
_KINDS = {
    "rules": (
        "rules",
        _STARTER,
        "a ruleset",
        "Play it with: stackwright --rules {0}   (or python -m game --rules {0})",
    ),
    "openers": ("opener", _OPENER, "an opener", "Train it in the game, under Learn and then Openers."),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="for a ruleset; openers/NAME makes an opener")


def run(options: argparse.Namespace) -> int:
    name = re.sub(r"(?i)^openers[/\\]|\.toml$", "", options.name)
    folder = "openers" if re.match(r"(?i)openers[/\\]", options.name) else "rules"
    schema, starter, noun, use = _KINDS[folder]
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name):
        raise refuse(options.name, "this cannot name a file everywhere. Use up to 40 letters, digits and _ + -.")
    path, taken = search_path(folder)[0] / f"{name}.toml", installed(folder).get(name.lower())
    text = starter.format(name=name, schema=(ASSETS / "schemas" / f"{schema}.json").as_uri())
    with writing(path):
        if taken or not create_file(path, text.encode()):
            raise refuse(taken or path, f"{noun} of this name exists already. Choose another name.")
    print(printable(f"Wrote {path}", 2000))
    print(use.format(name))
    return 0
