"""The bot's strength and speed: `python -m tests.benchmarks.bot [PART…]`. A part that needs a peer takes its path."""

import argparse
import os
import sys
import time
from functools import partial
from itertools import pairwise

import psutil

from game import load_rules
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, game_player, play_game
from game.cli.simulate import mean_text, share_text
from game.engine.match import Match
from tests.benchmarks import report
from tests.support.games import SHIPPED_RULESETS

SLOW = {"gravity.frames_per_row": [600]}
LEVELS = ("easy", "normal", "hard", "expert", "max")
# Tuning draws its seeds from 2**48 up.
FIRST_SEED = 10_000
# Past the seeds of the sequential tests, which chose the weights.
FRESH_SEED = FIRST_SEED + 5000
# For a peer that thinks when it is asked, and needs no time before that.
AT_ONCE = 0.01
RELEASE_MS = 10
# The first release's `tbp` is blind to garbage, so this hands its search what `suggest` carries.
SEEING_RELEASE = f"""
import sys
sys.path.insert(0, sys.argv[1])
from game.bots.compiler import use_cache
use_cache()
from game.bots.tbp import server
from game.cli import main
waiting, handle, outlook = [], server._Server.handle, server.Outlook
def hear(self, message):
    waiting[:] = [(rows, round((pieces + 0.5) * 20 * 10**6)) for rows, pieces in message.get("batches", ())]
    return handle(self, message)
server._Server.handle, server.Outlook = hear, lambda **seen: outlook(**seen | dict(incoming=tuple(waiting)))
sys.exit(main(["tbp", "--think-ms", "{RELEASE_MS}"]))
"""


def cpu_a_piece(seats):
    return 1000 * sum(seat.think_seconds for seat in seats) / sum(seat.pieces for seat in seats)


def duels(play, rules, first, second, games, pieces=1000):
    """Seats swap every game. Returns the first's wins, and both sides' results."""
    fixtures = [
        Fixture(rules, (first, second)[:: -1 if game % 2 else 1], FRESH_SEED + game, pieces) for game in range(games)
    ]
    sides = [result.seats[:: -1 if game % 2 else 1] for game, result in enumerate(play(fixtures))]
    wins = sum(ours.ending == "won" and theirs.ending == "top_out" for ours, theirs in sides)
    return wins, *zip(*sides, strict=True)


def against_peer(command, games, our_ms, their_ms, target="", pieces=1000, *, play):
    rules, ours = load_rules("modern", "versus", SLOW), Entrant(load_bot("max")).with_effort(our_ms)
    theirs = ours._replace(command=command).with_effort(their_ms)
    trial = play_game(Fixture(rules, (ours, theirs), 0, 3))
    assert not trial.forfeits, trial.forfeits
    wins, our_seats, their_seats = duels(play, rules, ours, theirs, games, pieces)
    report(f"Wins at {our_ms} ms", share_text(wins, games), target)
    endings = [seat.ending for seat in our_seats]
    forfeits = sum(seat.ending == "forfeit" for seat in our_seats + their_seats)
    report(
        "  lost, undecided, forfeits",
        f"{endings.count('top_out')}, {endings.count(None)}, {forfeits}",
    )
    report("  CPU ms a piece, ours and theirs", f"{cpu_a_piece(our_seats):.1f}, {cpu_a_piece(their_seats):.1f}")
    rates = (sum(seat.attack for seat in side) / sum(seat.pieces for seat in side) for side in (our_seats, their_seats))
    report("  attack a piece, ours and theirs", ", ".join(f"{rate:.2f}" for rate in rates))
    report(
        "  pieces a game, ours and theirs",
        ", ".join(f"{sum(s.pieces for s in side) / games:.1f}" for side in (our_seats, their_seats)),
    )


def solo_seats(play, entrants, games, changes=None):
    """Each entrant's games run beside the others'."""
    rules = load_rules(overrides=SLOW | (changes or {}))
    entrants = [each.with_effort(100)._replace(objective="attack") for each in entrants]
    results = list(play(Fixture(rules, (each,), FRESH_SEED + game, 300) for game in range(games) for each in entrants))
    return [[result.seats[0] for result in results[side :: len(entrants)]] for side in range(len(entrants))]


def report_attack(name, seats, target=""):
    report(f"Solo attack a piece at 100 ms, {name}", mean_text([seat.attack / 300 for seat in seats], 3), target)


def solo(play):
    for name, changes, target in (("no perfect-clear bonus", {"attack.perfect_clear": False}, 0.9), ("ours", {}, 0.93)):
        report_attack(name, *solo_seats(play, [Entrant(load_bot("max"))], 6, changes), f"at least {target}")


def nodes(command, play):
    ours = Entrant(load_bot("max"))
    sides = solo_seats(play, [ours, ours._replace(command=command)], 3)
    report_attack("theirs", sides[1])
    rates = [sum(seat.nodes for seat in seats) / sum(seat.think_seconds for seat in seats) for seats in sides]
    report("Nodes a second, against theirs", f"{rates[0] / rates[1]:.2f}× {rates[1]:,.0f}", "at least 3×")


def survival(play, think_ms, games):
    entrant = Entrant(load_bot("max")).with_effort(think_ms)
    for name in SHIPPED_RULESETS:
        rules = load_rules(name, overrides=SLOW)
        results = play(Fixture(rules, (entrant,), FIRST_SEED + game, 2000) for game in range(games))
        report(
            f"Lasts 2,000 pieces or finishes {name}, {think_ms} ms a move",
            f"{sum(each.seats[0].ending in (None, 'goal') for each in results)}/{games}",
            "all",
        )


def ladder(play, games):
    rules = load_rules("modern", "versus")
    for weaker, stronger in pairwise(LEVELS):
        wins, *_ = duels(play, rules, Entrant(load_bot(stronger)), Entrant(load_bot(weaker)), games)
        report(f"{stronger} against {weaker}", share_text(wins, games), "at least 75%")


def memory():
    rules, entrant = load_rules("modern", "versus", SLOW), Entrant(load_bot("max"))
    sizes = []
    for game in range(12):
        play_game(Fixture(rules, (entrant, entrant), game, 15))
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    from game.bots.seating import seat_bot

    match = Match(rules, seats=1, planners={0: seat_bot(entrant, rules, 0)})
    for pieces in range(30, 330, 30):
        while match.seats[0].pieces < pieces and not match.over:
            match.step()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    assert match.seats[0].pieces >= 300, "a game that is over cannot grow"
    report("Resident MB after duels 2 and 12", f"{sizes[1]:.0f}, {sizes[11]:.0f}", "under 500, flat")
    report("Resident MB at pieces 60 and 300 of one game", f"{sizes[13]:.0f}, {sizes[-1]:.0f}", "under 500, flat")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all that have their peer, by default")
    parser.add_argument("--release", help="a checkout of 711bda3, whose bot has been compiled")
    parser.add_argument("--zzztoj", help="a program that speaks the protocol for it, and thinks for 20 ms when asked")
    parser.add_argument("--cold-clear", help="Cold Clear 2")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--games", type=int, help="in place of the usual number, in the duels and in survival")
    options = parser.parse_args()
    games = options.games
    release = options.release and (sys.executable, "-c", SEEING_RELEASE, options.release)
    zzztoj, cold_clear = (path and (path,) for path in (options.zzztoj, options.cold_clear))
    parts = {
        "release": release and partial(against_peer, release, games or 400, RELEASE_MS, AT_ONCE, "62% of the decided"),
        "zzztoj": zzztoj and partial(against_peer, zzztoj, games or 100, 20, AT_ONCE, "65, and at most 5 lost", 500),
        "cold-clear": cold_clear and partial(against_peer, cold_clear, games or 100, 20, 20, "at least 90%"),
        "tenth": cold_clear and partial(against_peer, cold_clear, games or 40, 2, 20),
        "nodes": cold_clear and partial(nodes, cold_clear),
        "solo": solo,
        "survival": partial(survival, think_ms=5, games=games or 10),
        "ladder": partial(ladder, games=games or 24),
        "memory": lambda play: memory(),
    }
    parts = {name: part for name, part in parts.items() if part}
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"{', '.join(unknown)}: with these peers, the parts are {', '.join(parts)}")
    prepare_for_command()
    with game_player(options.jobs) as play:
        for part in options.parts or parts:
            start = time.monotonic()
            parts[part](play=play)
            print(f"({part}: {time.monotonic() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
