"""What a clear sends, and how garbage queues and rises."""

from components.board import GARBAGE, Grid
from components.garbage import Batch
from components.player import Clear, Spin
from components.ruleset import Ruleset
from components.ruleset.versus import AttackRules, GarbageRules
from systems.mechanics.grid import make_grid
from systems.mechanics.random_stream import below
from systems.mechanics.rulebook import entry_at


def attack_rows(rules: AttackRules, clear: Clear) -> int:
    if not clear.lines:
        return 0
    if clear.perfect and rules.perfect_clear is not None:
        return rules.perfect_clear
    table = {Spin.FULL: rules.spin, Spin.MINI: rules.mini_spin}.get(clear.spin) or rules.lines
    bonus = rules.back_to_back if clear.back_to_back else 0
    bonus += rules.cascade * clear.cascaded
    return entry_at(table, clear.lines - 1) + bonus + entry_at(rules.combo, clear.combo - 1)


def cancel(incoming: tuple[Batch, ...], rows: int) -> tuple[tuple[Batch, ...], int]:
    """Cancels the oldest rows first. Returns what still comes, and what is left of the attack."""
    kept = []
    for batch in incoming:
        cancelled = min(rows, batch.rows)
        rows -= cancelled
        if cancelled < batch.rows:
            kept.append(batch._replace(rows=batch.rows - cancelled))
    return tuple(kept), rows


def take_due(
    rules: GarbageRules, incoming: tuple[Batch, ...], width: int, random: int
) -> tuple[list[int], tuple[Batch, ...], int]:
    """The hole of each row that rises now, the batches that still wait, and the next random state."""
    holes: list[int] = []
    waiting = []
    for rows, wait, hole in incoming:
        rising = 0 if wait > 0 else rows if rules.cap is None else min(rows, rules.cap - len(holes))
        for _ in range(rising):
            column = hole
            if column is None:
                column, random = below(random, width)
            if rules.hole == "per_attack":
                hole = column
            holes.append(column)
        if rising < rows:
            waiting.append(Batch(rows - rising, wait, hole))
    return holes, tuple(waiting), random


def raise_rows(grid: Grid, holes: list[int]) -> tuple[Grid, bool]:
    """The grid with a row under it for each hole, the first on top, and whether cells went off its top."""
    solid = bytes([GARBAGE]) * grid.width
    rows = [*(solid[:hole] + b"\0" + solid[hole + 1 :] for hole in reversed(holes)), *grid.rows]
    return make_grid(grid.width, grid.height, rows[: grid.height]), len(rows) > grid.height


def rows_to_fill(rules: Ruleset, grid: Grid, cleared: int) -> int:
    """The rows by which the garbage on the board falls short of the feed's share."""
    wanted = max(1, rules.board.height * round(rules.feed.fill * 1000) // 1000)
    if rules.goal.garbage_rows:
        wanted = min(wanted, rules.goal.garbage_rows - cleared)
    return max(0, wanted - sum(GARBAGE in row for row in grid.rows))


def next_feed_hole(last: int | None, width: int, random: int) -> tuple[int, int]:
    if last is None:
        return below(random, width)
    step, random = below(random, width - 1)
    return (last + 1 + step) % width, random
