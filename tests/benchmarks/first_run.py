"""A newcomer's first game, with an empty home and cache: `python -m tests.benchmarks.first_run`, with a display."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks import report

ROUNDS, FRAMES = 3, 600
PLAY = f"""
import json, sys, time
from game.cli import main
from game.ui.flows.game import GameFlow
advance = GameFlow.advance
def noting(flow, seconds, frames=[]):
    advance(flow, seconds)
    if flow.session.match.tick >= 0:
        if not frames:
            print(flush=True)
        frames.append(seconds)
        if len(frames) == {FRAMES}:
            print(json.dumps([frames, flow.session.match.seats[-1].pieces]), flush=True)
            flow.app.leave()
GameFlow.advance = noting
main(sys.argv[1:])
"""
GAMES = {"solo": ["--rules", "modern"], **{bot: ["--vs", bot] for bot in ("easy", "greedy", "normal")}}


def first_game(arguments):
    """The seconds to its first piece, the frames after that, and the pieces that the last seat placed in them."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"STACKWRIGHT_HOME": home, "XDG_CACHE_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        start, command = time.perf_counter(), [sys.executable, "-c", PLAY, *arguments]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
            assert child.stdout.readline()
            return time.perf_counter() - start, *json.loads(child.stdout.readline())


if __name__ == "__main__":
    rounds = [{name: first_game(arguments) for name, arguments in GAMES.items()} for _ in range(ROUNDS)]
    usual = statistics.median(frame for each in rounds for frame in each["solo"][1])
    for name in GAMES:
        launch = statistics.median(each[name][0] / each["solo"][0] for each in rounds)
        frames = [frame for each in rounds for frame in each[name][1]]
        late, pieces = sum(frame > 1.5 * usual for frame in frames), sum(each[name][2] for each in rounds)
        report(f"{name}: launch to the first piece, against solo", f"{launch:.2f}×", "at most 2×")
        report(f"  late frames, of {len(frames):,}", late, "no more than solo")
        report("  pieces a second of the last seat", f"{pieces / sum(frames):.2f}")
