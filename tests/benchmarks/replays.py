"""Replays and records. `python -m tests.benchmarks.replays OTHER_PYTHON`, with a display as for `window`.

OTHER_PYTHON is an interpreter of another version that has the project's dependencies.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path

from game import Button, load_rules
from game.engine.match import Match
from game.formats.replay.file import decode, encode
from game.formats.replay.playback import Playback, Timeline
from game.formats.replay.recorder import Recorder
from game.loading.find import installed
from game.loading.setup import load_setup
from tests.benchmarks import report
from tests.support import ROOT
from tests.support.records import fill, record
from tests.support.replays import mashed, played

TEN_MINUTES = 36_000
VERIFY = """
import pathlib, sys
from game import ConfigError
from tests.support.replays import played
desyncs = 0
for path in pathlib.Path(sys.argv[1]).iterdir():
    try: played(path.read_bytes())
    except ConfigError: desyncs += 1
print(desyncs, *sys.version_info[:2])
"""


def like_a_person():
    """Ten minutes at 3 pieces a second and 4 keys a piece. Keys and their timing are random, so they pack badly."""
    chance, setup = random.Random(1), load_setup(mode="zen")
    recorder = Recorder.starting(match := Match(setup.rules, 1), setup, 1, [("You", "person")])
    moves = [Button.LEFT, Button.RIGHT] * 2 + [Button.CW, Button.CCW, Button.SOFT_DROP, Button.HOLD]
    releases = {}
    for _ in range(TEN_MINUTES // 20):
        presses = dict(
            zip(sorted(chance.sample(range(20), 4)), [*chance.choices(moves, k=3), Button.HARD_DROP], strict=True)
        )
        for tick in range(20):
            for button in releases.pop(match.tick, ()):
                match.release(button)
            if tick in presses:
                match.press(presses[tick])
                releases.setdefault(match.tick + chance.randint(2, 12), []).append(presses[tick])
            match.step()
    return recorder


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def size_and_speed():
    recorder = like_a_person()
    raw = encode(recorder.replay())
    report(f"Ten minutes, {recorder.match.seats[0].pieces} pieces", f"{len(raw) / 1000:.1f} KB", "under 50 KB")
    report(
        "  verified, against real time",
        f"{600 / statistics.median(timed(played, raw) for _ in range(5)):,.0f}×",
        "at least 300×",
    )
    timeline = Timeline(Playback(decode(raw, "bench"), "bench"))
    timeline.load(TEN_MINUTES)
    seeks = [timed(timeline.seek, position) for position in random.Random(1).sample(range(TEN_MINUTES), 500)]
    report("  the slowest of 500 seeks, in frames", f"{max(seeks) * 60:.2f}", "within 3")


def records_screen(folder):
    from game.profile.profile import Profile
    from game.profile.records import Records
    from game.window.app import App
    from game.window.screens.records import RecordsScreen

    app, chance, group = App(Profile(mute=True)), random.Random(1), load_setup().group
    stores = {count: Records(print, folder / f"{count}.sqlite3") for count in (500, 50_000)}
    for count, records in stores.items():
        dates = (
            f"2026-{number * 12 // count + 1:02}-01T{number % 24:02}:{number % 60:02}:00+00:00"
            for number in range(count)
        )
        games = (record(chance.randrange(10**6), group)._replace(id=str(n), date=date) for n, date in enumerate(dates))
        fill(records.path, games)

    def visit(records):
        app.profile.records = records
        app.show(RecordsScreen(app))
        app.current.menu.focus = 2
        for _ in range(3):  # each of its three lists
            app.on_draw()
            app.current.key_down("Right")

    rounds = [[timed(visit, records) for records in stores.values()] for _ in range(31)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    report(f"Records screen, 50,000 games against 500 ({few * 1000:.0f} ms)", f"{many / few:.2f}×", "at most 2×")


def other_python(python, folder):
    games = [load_rules(*names) for names in product(installed("rules"), installed("modes"))]
    for seed, rules in enumerate(islice(cycle(games), 1000)):
        (folder / str(seed)).write_bytes(encode(mashed(rules, seed, 1200).replay()))
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    answer = subprocess.run(
        [python, "-c", VERIFY, folder], cwd=ROOT, env=environment, capture_output=True, text=True, check=True
    )
    desyncs, *version = answer.stdout.split()
    report(f"Desyncs in 1,000 games: Python {sys.version[:4]}, then {'.'.join(version)}", desyncs, "none")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as replays:
        os.environ["STACKWRIGHT_HOME"] = home
        size_and_speed()
        records_screen(Path(home))
        other_python(sys.argv[1], Path(replays))
