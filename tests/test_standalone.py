"""What the standalone build leaves out. Building it takes too long for a test."""

import re

from assets.standalone.contents import ROOT, UNUSED_MODULES

# The build has neither the compiler nor the environment, and never reaches these.
OPTIONAL = {"numba", "gymnasium"}


def test_the_game_imports_nothing_that_is_left_out():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "game").rglob("*.py"))
    imported = {name for text in sources for name in re.findall(r"^ *(?:import|from) (\w+)", text, re.MULTILINE)}
    assert imported & set(UNUSED_MODULES) <= OPTIONAL
