"""Ctrl+C while the program is still importing."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

# As the scripts that pip writes.
SCRIPT = "import sys; from {} import main; sys.exit(main())"
STARTS = {
    "module": ["-m", "game"],
    "script": ["-c", SCRIPT.format("game.cli")],
    "gui script": ["-c", SCRIPT.format("game.desktop.windowed")],
    "menu entry": ["-m", "game.desktop.windowed"],
}
HOOK = """
import signal, sys, time
def plainly(): signal.raise_signal(signal.SIGINT)
def disguised():
    try: plainly()
    except KeyboardInterrupt: pass
    raise ImportError("a compiled module failed to load")
def in_a_finalizer():
    type("Doomed", (), dict(__del__=lambda _: plainly()))()
    for _ in range(1000): time.sleep(0.01)
class Hook:
    def find_spec(self, name, *_):
        if "game" in sys.modules and {when}:
            sys.meta_path.remove(self)
            {how}()
sys.meta_path.insert(0, Hook())
"""


def interrupted(write, start, when, how="plainly"):
    site = write("site/sitecustomize.py", HOOK.format(when=when, how=how)).parent
    command, environment = [sys.executable, *STARTS[start], "list"], os.environ | {"PYTHONPATH": str(site)}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60)
    return result.returncode, result.stderr


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("when", ['not name.startswith("game")', 'name == "argparse"'])
def test_every_way_to_start_exits_quietly(write, start, when):
    assert interrupted(write, start, when) == (130, "")


@pytest.mark.parametrize("how", ["disguised", "in_a_finalizer"])
def test_a_library_cannot_hide_it(write, how):
    assert interrupted(write, "script", 'name == "pydantic"', how) == (130, "")
