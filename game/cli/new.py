"""`new NAME`: a starter mod in the user's folder."""

import argparse
import re

from game.base.errors import refuse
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(options: argparse.Namespace) -> int:
    name = re.sub(r"(?i)\.toml$", "", options.name)
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name):
        raise refuse(options.name, "this cannot name a file everywhere. Use up to 40 letters, digits and _ + -.")
    path, taken = search_path("rules")[0] / f"{name}.toml", installed("rules").get(name.lower())
    text = _STARTER.format(name=name, schema=(ASSETS / "schemas" / "rules.json").as_uri())
    try:
        if taken or not create_file(path, text.encode()):
            raise refuse(taken or path, "a ruleset of this name exists already. Choose another name.")
    except OSError as error:
        raise refuse(path, f"cannot be written: {error.strerror}.") from None
    print(printable(f"Wrote {path}", 2000))
    print(f"Play it with: stackwright --rules {name}   (or python -m game --rules {name})")
    return 0
