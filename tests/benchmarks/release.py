"""This checkout against another, such as the last release: `python -m tests.benchmarks.release OTHER_CHECKOUT`.

It needs a display, as `window` does. Each measure is a small program that runs in either checkout, and they take turns.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import report
from tests.benchmarks.window import OURS, launch_seconds
from tests.support import ROOT

ROUNDS = 5
PRELUDE = """
import contextlib, io, json, random, tempfile, time
from game import Button, Match, load_rules
from game.cli import main
rules = load_rules()
def least_seconds(work, rounds=3):
    times = []
    for _ in range(rounds):
        start = time.process_time(); work(); times.append(time.process_time() - start)
    return min(times)
def command(words):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(words.split()) == 0
    return json.loads(output.getvalue())
"""
FRAMES = """
import gc, statistics
from game.window.app import App
from tests.benchmarks import window
try:
    from game.profile.profile import Profile
except ImportError:
    from game.play.profile import Profile
window.FRAMES = 200
app = App(Profile()); scene = window.{}(app); gc.freeze()
print(min(statistics.mean(window.frame_costs(app, scene)) for _ in range(2)))
"""
# Each prints a cost.
MEASURES = {
    "Random placements": """
from tests.benchmarks.engine import place, random_placements
def work(placements=random_placements(3000)):
    match = Match(rules)
    for seed, placement in enumerate(placements):
        place(match, *placement)
        match = Match(rules, seed) if match.over else match
print(least_seconds(work))""",
    "Idle ticks": """
def work():
    match = Match(rules)
    for _ in range(60_000):
        match.step()
        match = Match(rules) if match.over else match
print(least_seconds(work))""",
    "Verifying ten minutes": """
from tests.benchmarks.replays import encode, like_a_person, played
raw = encode(like_a_person().replay())
print(least_seconds(lambda: played(raw)))""",
    "A node of the search": """
(game,) = command("simulate --bot max --nodes 100000 --games 1 --pieces 100 --seed 1 --json")["games"]
print(game["seats"][0]["think_seconds"] / game["seats"][0]["nodes"])""",
    "A frame, full board": FRAMES.format("FullBoard"),
    "A frame, versus with every effect": FRAMES.format("FullVersus"),
}


def compare(title, cost, other, rounds, target):
    """The first round writes the bytecode, and compiles the bot."""
    costs = [[cost(checkout) for checkout in (ROOT, other)] for _ in range(rounds + 1)][1:]
    report(title, f"{statistics.median(ours / theirs for ours, theirs in costs):.2f}×", target)


def printed_by(code):
    return lambda checkout: float(
        subprocess.check_output([sys.executable, "-c", PRELUDE + code], cwd=checkout, stderr=subprocess.DEVNULL)
    )


def launch_with(arguments):
    return lambda checkout: launch_seconds(OURS.format(arguments), checkout)


def main(other, home):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["STACKWRIGHT_HOME"] = str(home)
    for title, code in MEASURES.items():
        compare(title, printed_by(code), other, ROUNDS, "at most 1.1×")
    for title, arguments in (("the menu", []), ("a game", ["--rules", "modern"])):
        compare(f"Launch to {title}", launch_with(arguments), other, 3 * ROUNDS, "at most 1×")
    (home / "settings.toml").write_text("[sound]\nmute = true\n")
    compare("Launch to the menu, with a settings file", launch_with([]), other, 3 * ROUNDS, "at most 1×")
    ours, theirs = (
        sum(
            len(path.read_bytes().splitlines())
            for top in ("game", "systems", "components")
            for path in (checkout / top).rglob("*.py")
        )
        for checkout in (ROOT, other)
    )
    report("Lines of source", f"{ours / theirs:.3f}×", "at most 1.05×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
