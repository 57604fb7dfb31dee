"""The headless engine against two Python peers: `pip install tetris botris-interface` first."""

import gc
import random
import statistics
import time
import tracemalloc
from importlib.util import find_spec

from game import Button, load_rules
from game.engine.match import Match
from tests.benchmarks import report
from tests.support.replays import recorded

ROUNDS = 7
PLACEMENTS = 3000


def random_placements(count):
    """Each is 0 to 3 turns, up to 5 single shifts, and a hard drop."""
    chance = random.Random(1)
    return [(chance.randrange(4), chance.randint(-5, 5)) for _ in range(count)]


def place(match, turns, columns):
    for button in [Button.CW] * turns + [Button.LEFT if columns < 0 else Button.RIGHT] * abs(columns):
        match.tap(button)
    match.tap(Button.HARD_DROP)
    match.step()


def play_ours(placements, rules=load_rules()):  # noqa: B008 (immutable)
    match = Match(rules)
    for seed, placement in enumerate(placements):
        place(match, *placement)
        if match.over:
            match = Match(rules, seed)


def play_tetris(placements):
    import tetris

    game = tetris.BaseGame(seed=1)
    for turns, columns in placements:
        for _ in range(turns):
            game.rotate(1)
        for _ in range(abs(columns)):
            game.left() if columns < 0 else game.right()
        game.hard_drop()
        game.tick()
        if game.lost:
            game.reset()


def play_botris(placements):
    from botris import TetrisGame
    from botris.engine import Move

    game = TetrisGame()
    for turns, columns in placements:
        moves = [Move.rotate_cw] * turns + [Move.move_left if columns < 0 else Move.move_right] * abs(columns)
        game.execute_moves(moves)  # ends with a hard drop
        if game.dead:
            game = TetrisGame()


def seconds_for(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def placements_a_second():
    players = {"ours": play_ours} | {
        name: play for name, play in (("tetris", play_tetris), ("botris", play_botris)) if find_spec(name)
    }
    placements = random_placements(PLACEMENTS)
    rounds = [{name: seconds_for(play, placements) for name, play in players.items()} for _ in range(ROUNDS)]
    rates = {name: PLACEMENTS / statistics.median(times[name] for times in rounds) for name in players}
    report("Random placements a second", f"{rates['ours']:,.0f}")
    for name, target in (("tetris", "at least 3×"), ("botris", "")):
        report(
            f"  against {name}",
            f"{rates['ours'] / rates[name]:.2f}× {rates[name]:,.0f}" if name in rates else "not installed",
            target,
        )


def idle(rules, ticks):
    match = Match(rules)
    for _ in range(ticks):
        match.step()
        if match.over:
            match = Match(rules)


def memory_over_an_hour():
    """One recorded game, of two pieces a second, in a mode that never ends."""
    recorder, sizes = recorded(load_rules(mode="zen")), []
    match, placements = recorder.match, random_placements(120)
    tracemalloc.start()
    for _ in range(60):
        for placement in placements:
            place(match, *placement)
            for _ in range(29):
                match.step()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    replay = recorder.replay()
    recording = len(replay.checks) + sum(map(len, replay.streams[0]))
    assert match.seats[0].pieces >= 60 * len(placements)
    report("Memory gained in an hour's recorded game", f"{(sizes[-1] - sizes[0]) / 1024:.0f} KB")
    report("  against its recording, unpacked", f"{(sizes[-1] - sizes[0]) / recording:.2f}×", "at most 1.2×")


def main():
    rules = load_rules()
    placements_a_second()
    seconds = statistics.median(seconds_for(idle, rules, 60_000) for _ in range(ROUNDS))
    report("Idle ticks, against real time", f"{1000 / seconds:,.0f}×", "at least 500×")
    memory_over_an_hour()


if __name__ == "__main__":
    main()
