"""This checkout against another, such as the last release: `python -m tests.benchmarks.release OTHER [PART…]`.

The parts are `engine`, `frames`, `launch`, `compiler` and `lines`. It needs a display, as `window` does.
Each measure is a small program that runs in either checkout. They take short turns, so a busy machine slows both alike.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import report
from tests.benchmarks.window import OURS, launch_seconds
from tests.support import ROOT

TURNS, LAUNCHES = 31, 11
PRELUDE = """
import contextlib, io, json, sys, time
from game import Match, load_rules
rules = load_rules()
def cost():
    start = time.process_time(); work(); return time.process_time() - start
"""
EACH_TURN = "\nfor _ in sys.stdin: print(cost(), flush=True)"
ENGINE = {
    "Random placements": """
from tests.benchmarks.engine import place, random_placements
def work(placements=random_placements(1000)):
    match = Match(rules)
    for seed, placement in enumerate(placements):
        place(match, *placement)
        match = Match(rules, seed) if match.over else match""",
    "Idle ticks": """
def work():
    match = Match(rules)
    for _ in range(15_000):
        match.step()
        match = Match(rules) if match.over else match""",
    "Verifying ten minutes": """
from tests.benchmarks.replays import encode, like_a_person, played
def work(raw=encode(like_a_person().replay())):
    played(raw)""",
    "A node of the search": """
from game.cli import main
def cost():
    with contextlib.redirect_stdout(io.StringIO()) as output:
        main("simulate --bot max --nodes 50000 --games 1 --pieces 10 --seed 1 --json".split())
    (seat,) = json.loads(output.getvalue())["games"][0]["seats"]
    return seat["think_seconds"] / seat["nodes"]""",
}
FRAMES = """
import gc, statistics
from game.window.app import App
from tests.benchmarks import window
try:
    from game.profile.profile import Profile
except ImportError:
    from game.play.profile import Profile
window.FRAMES, app = 20, App(Profile())
scene = window.{}(app); gc.freeze()
for _ in range(100): scene.frame()
def cost():
    return statistics.mean(window.frame_costs(app, scene))"""
PREPARE = """
from game.bots.compiler import prepare_for_command
import time; start = time.perf_counter(); prepare_for_command(); print(time.perf_counter() - start)"""


def compare(title, costs, turns, target, warm_up=1):
    """`costs` has a function for this checkout, and one for the other."""
    pairs = [[cost() for cost in costs] for _ in range(warm_up + turns)][warm_up:]
    report(title, f"{statistics.median(ours / theirs for ours, theirs in pairs):.2f}×", target)


def compare_programs(title, code, checkouts):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
    with contextlib.ExitStack() as cleanup:
        command = [sys.executable, "-c", PRELUDE + code + EACH_TURN]
        children = [cleanup.enter_context(subprocess.Popen(command, cwd=each, **pipes)) for each in checkouts]
        turns = [lambda child=child: child.stdin.write(b"\n") and float(child.stdout.readline()) for child in children]
        compare(title, turns, TURNS, "at most 1.05×" if "node" in title else "at most 1.1×")


def engine(checkouts, home):
    for title, code in ENGINE.items():
        compare_programs(title, code, checkouts)


def frames(checkouts, home):
    compare_programs("A frame, full board", FRAMES.format("FullBoard"), checkouts)
    compare_programs("A frame, versus with every effect", FRAMES.format("FullVersus"), checkouts)


def launch(checkouts, home):
    for title, arguments in (("the menu", []), ("a game", ["--rules", "modern"]), ("the menu, with settings", [])):
        if "settings" in title:
            (home / "settings.toml").write_text("[sound]\nmute = true\n")
        launches = [partial(launch_seconds, OURS.format(arguments), each) for each in checkouts]
        compare(f"Launch to {title}", launches, LAUNCHES, "at most 1×")


def compiler(checkouts, home):
    def seconds(checkout):
        environment = os.environ | {"XDG_CACHE_HOME": str(home / "empty")}
        command = [sys.executable, "-c", PREPARE]
        return float(subprocess.check_output(command, cwd=checkout, env=environment, stderr=subprocess.DEVNULL))

    costs = [partial(seconds, each) for each in checkouts]
    compare("The first compile", costs, 1, "at most 0.5×", warm_up=0)
    compare("Loading the compiled bot", costs, 5, "at most 0.5×")


def lines(checkouts, home):
    sources = (
        [path for top in ("game", "systems", "components") for path in (each / top).rglob("*.py")] for each in checkouts
    )
    ours, theirs = (sum(len(path.read_bytes().splitlines()) for path in paths) for paths in sources)
    report(f"Lines of source, against {theirs:,}", f"{ours / theirs:.3f}×")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy starts from bytecode
    for part in (engine, frames, launch, compiler, lines):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["STACKWRIGHT_HOME"] = folder
            if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
                part((ROOT, Path(sys.argv[1])), Path(folder))
