"""The cascades of `systems.mechanics.clears` in compiled form."""

from systems.bot.columns import full_rows
from systems.bot.machine import Words, compiled, popcount


@compiled
def cascade(board: Words, width: int, loose: Words, landed: Words) -> int:
    """Clears full rows and lets groups fall until nothing more clears. Returns all the lines.

    `loose` and `landed` are scratch, one word a column.
    """
    lines = 0
    while full_rows(board, width):
        full = full_rows(board, width)
        lines += popcount(full)
        for x in range(width):
            loose[x], board[x] = board[x] & ~full, 0
        falling = True
        while falling:
            moved = _land(board, width, loose, landed)
            falling = False
            for x in range(width):
                loose[x] >>= 0 if moved else 1
                falling |= loose[x] != 0
    return lines


@compiled
def _land(board: Words, width: int, loose: Words, landed: Words) -> bool:
    """Moves the groups that rest on something from `loose` to `board`. Returns whether there were any."""
    for x in range(width):
        landed[x] = 0
    found, growing = False, True
    while growing:
        growing = False
        for x in range(width):
            beside = (landed[x - 1] if x > 0 else 0) | (landed[x + 1] if x < width - 1 else 0)
            fresh = loose[x] & ~landed[x] & (board[x] << 1 | 1 | beside | landed[x] << 1 | landed[x] >> 1)
            landed[x] |= fresh
            growing |= fresh != 0
        found |= growing
    for x in range(width):
        board[x] |= landed[x]
        loose[x] ^= landed[x]
    return found
