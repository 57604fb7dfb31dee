"""Draws random flagged moves with their boards, for a reader who has not seen the grading to check.

`python -m tests.benchmarks.blind_check FILE.ttrm… [--count N] [--seed N] > cases.txt`
"""

import argparse
import random
from pathlib import Path

from components.board import GARBAGE
from game.bots.compiler import prepare_for_command
from game.coach.outcome import title_of
from tests.benchmarks.real_games import readers_of, reviewed

BRIEF = """\
You are a strong, demanding player of modern versus falling-block games (TETR.IO league: 10x20 board, SRS+, hold, 5
previews, T-spins, back-to-back chains that send more as they grow, multiplier combos; there is no surge). A coaching
program flagged moves of real players. Check each verdict against its boards. Each case has three strips of boards, read
left to right, one board for each piece: the played move and how a bot would go on; the better move and how a bot would
go on; and what the player really did. In each board the piece just placed is drawn with its letter, # is older stack,
x is garbage, . is empty, and < marks a row that the piece clears. Rows are numbered from the floor, columns 1 to 10
from the left. Incoming garbage does not rise in the bot's two strips.
RIGHT: the move really is worse, and the reason is true and tells the player something useful about why.
USELESS: not false, but a player would learn nothing: the difference is too slight to flag, or the reason misses the
point.
WRONG: the move is sound, or the reason is false.
Judge each on its own; there is no quota.
"""


def board(move, top):
    rows = [*move.observation.grid.rows, *[bytes(10)] * top][:top]
    letters = {0: ".", GARBAGE: "x"}
    return [
        "".join(move.move.piece if (x, y) in move.cells else letters.get(tile, "#") for x, tile in enumerate(row))
        + " <"[y in move.rows]
        for y, row in enumerate(rows)
    ]


def strip(line):
    top = max(len(move.placed.rows) for move in line)
    boards = [board(move, top) for move in line]
    rows = [f"{y + 1:2} " + "  ".join(each[y] for each in boards) for y in reversed(range(top))]
    moves = (
        f"{number}: {move.move.piece}{' (via hold)' * move.move.held}"
        + f" {title_of(move)}, sends {move.attack}" * bool(move.rows)
        + f" [{move.rows_coming} coming]" * bool(move.rows_coming and number > 1)
        for number, move in enumerate(line, 1)
    )
    return "\n".join([*rows, "   " + "  ".join(["1234567890 "] * len(line)), "   " + "; ".join(moves)])


def case(review, index):
    verdict, placement = review.verdicts[index], review.placements[index]
    seen, move = placement.observation, placement.move
    played, better = (review.judge.fairest_line(seen, each) for each in (move, verdict.better))
    return (
        f"Piece number {index + 1}. Current {seen.piece.type.name}, hold {seen.held or 'empty'}, "
        f"next {' '.join(seen.previews)}. Back-to-back {seen.chain}, combo {seen.last.combo}, "
        f"garbage coming {seen.rows_coming}.\n"
        f"VERDICT: {verdict.grade}{' (misdrop)' * verdict.misdrop}. {verdict.reason.text}\n\n"
        f"PLAYED MOVE, then the bot goes on:\n{strip(played)}\n\n"
        f"BETTER MOVE, then the bot goes on:\n{strip(better)}\n\n"
        f"WHAT THE PLAYER REALLY DID:\n{strip(review.played_line(index, 7))}\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    prepare_for_command()
    reviews = map(reviewed, readers_of(options.files))
    flagged = [(review, index) for review in reviews for index, each in enumerate(review.verdicts) if each.reason]
    print(BRIEF)
    for number, move in enumerate(random.Random(options.seed).sample(flagged, min(options.count, len(flagged))), 1):
        print(f"===== CASE {number} =====\n{case(*move)}")


if __name__ == "__main__":
    main()
