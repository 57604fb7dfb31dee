import pytest
from hypothesis import given

from components.piece import Pose
from systems.bot.perft import perft
from systems.bot.tables import Tables
from systems.mechanics.grid import cells_at, fits, full_rows, make_grid, place, remove_rows
from systems.mechanics.rotation import turn
from systems.mechanics.rulebook import Rulebook
from tests.support.rulesets import rulesets, seeds

# From Kixenon/cobra-movegen.
COUNTS = {
    "I": 17, "O": 9, "T": 34, "IO": 153, "TT": 1182, "IOL": 5266, "TTT": 42348, "IOLJ": 188374,
    "IOLJS": 3497187, "IIIIII": 33325345,
}  # fmt: skip


@pytest.mark.parametrize(("queue", "count"), COUNTS.items())
def test_published_counts(cli, queue, count):
    assert cli("perft", queue)[:2] == (0, f"{count}\n")


def plain_perft(book, grid, queue):
    """The same count from the readable mechanics."""
    piece, rotation = book.pieces[queue[0]], book.rules.rotation
    waiting = [Pose(0, *piece.entry)] if fits(grid, piece.shapes[0], *piece.entry) else []
    seen, resting = set(waiting), {}
    while waiting:
        state, x, y = pose = waiting.pop()
        shape = piece.shapes[state]
        moves = [Pose(state, *to) for to in ((x - 1, y), (x + 1, y), (x, y - 1)) if fits(grid, shape, *to)]
        turns = (
            turn(rotation, grid, piece, pose, quarters) for quarters in ((1, 2, 3) if rotation.half_turn else (1, 3))
        )
        fresh = {*moves, *(turned[0] for turned in turns if turned)} - seen
        seen |= fresh
        waiting += fresh
        if not fits(grid, shape, x, y - 1):
            resting[frozenset(cells_at(shape, pose))] = place(grid, shape, pose, 1)
    if len(queue) == 1:
        return len(resting)
    return sum(plain_perft(book, remove_rows(after, full_rows(after)), queue[1:]) for after in resting.values())


@given(rulesets, seeds)
def test_the_generator_agrees_with_the_mechanics(rules, seed):
    book = Rulebook(rules)
    names = list(book.pieces)
    queue = [names[seed % len(names)], names[-1 - seed // 8 % 3]]
    grid = make_grid(rules.board.width, rules.board.height + rules.board.hidden_rows)
    assert perft(Tables(book, "survival"), queue) == plain_perft(book, grid, queue)
