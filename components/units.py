"""Integer units, so that a game is the same on every machine."""

TICKS_PER_SECOND = 60

# Time: finer than a tick, so that milliseconds carry their fractions.
TICK = 1_000_000
MILLISECOND = TICK * TICKS_PER_SECOND // 1000

# Height: a fall builds up in parts of a row.
ROW = 10**12
INSTANT_FALL = 20 * ROW
