"""What flies: chips from cleared rows, a ring round a spin, and an attack on its way. Each follows from its age."""

import math
import random
from functools import lru_cache

from components.events import Cleared
from components.piece import Cell
from game.window.paint.canvas import Canvas
from game.window.paint.style import Rect
from game.window.paint.well import Well

CHIP_SECONDS, RING_SECONDS, FLIGHT_SECONDS = 0.5, 0.45, 0.4
_MOST_CHIPS, _MOST_BOLTS, _TAIL = 44, 8, 4
_FALL = 26  # cells a second, each second


@lru_cache(maxsize=1)
def _throws() -> list[tuple[float, float, float, float]]:
    """Where each starts across the board, and in cells its speed sideways and upwards, and its size."""
    uniform = random.Random(3).uniform
    return [(uniform(0, 1), uniform(-4, 4), uniform(8, 24), uniform(0.12, 0.3)) for _ in range(_MOST_CHIPS)]


def paint_chips(canvas: Canvas, well: Well, clear: Cleared, colors: tuple[str, ...], age: float) -> None:
    """Paint them before the cells, so that they hide none."""
    tops, cell, board = [top for _, top in well.corners((0, row) for row in clear.rows)], well.cell, well.rect
    count = min(_MOST_CHIPS, 8 * len(tops) * (2 if clear.spin != "none" or clear.perfect else 1) + 2 * clear.combo)
    left, top, right, bottom = board.x + cell / 3, board.y + cell / 3, board.right - cell / 3, board.bottom - cell / 3
    fallen, by_color = _FALL * age * age / 2, [list[tuple[float, float, float]]() for _ in colors]
    for number, (start, aside, up, size) in enumerate(_throws()[: round(count * canvas.liveliness)] if tops else ()):
        x = board.x + start * board.width + aside * age * cell
        y = tops[number // 2 % len(tops)] + (0.5 - up * age + fallen) * cell
        if left <= x < right and top <= y < bottom:
            by_color[number % len(colors)].append((x, y, size * cell))
    for color, chips in zip(colors, by_color, strict=True):
        canvas.specks(chips, color, 0.9 * (1 - age / CHIP_SECONDS))


def paint_ring(canvas: Canvas, well: Well, cells: tuple[Cell, ...], color: str, age: float) -> None:
    if corners := well.corners(cells):
        x, y = (sum(each) / len(corners) + well.cell / 2 for each in zip(*corners, strict=True))
        gone = age / RING_SECONDS
        radius = well.cell * (1.2 + 1.6 * (1 - (1 - gone) ** 3))
        ring, alpha = Rect(x, y, 0, 0).inset(-radius), 0.9 * (1 - gone) * canvas.liveliness
        canvas.box(ring, color, radius, alpha=alpha, outline=well.cell * (0.05 + 0.25 * (1 - gone)))


def paint_bolts(canvas: Canvas, start: tuple[float, float], end: tuple[float, float], rows: int, age: float) -> None:
    """One for each row, with a tail, and a ring where the first lands."""
    color, strength = canvas.colors.danger, canvas.liveliness
    for bolt in range(min(rows, _MOST_BOLTS)):
        arc = 220 + 70 * math.sin(bolt * 2.4)
        for behind in range(_TAIL):
            if 0 < (gone := (age - bolt * 0.025 - behind * 0.012) / FLIGHT_SECONDS) < 1:
                x = start[0] + (end[0] - start[0]) * gone
                y = start[1] + (end[1] - start[1]) * gone - 2 * arc * gone * (1 - gone)
                size = 16 - 3 * behind
                canvas.drifting([(x - size / 2, y - size / 2)], size, color, strength * (1 - behind / _TAIL), 0.5)
    if 0 < (gone := age / FLIGHT_SECONDS - 1) < 1:
        radius = (14 + 4 * min(rows, _MOST_BOLTS)) * (0.4 + gone)
        canvas.box(Rect(*end, 0, 0).inset(-radius), color, radius, alpha=strength * (1 - gone), outline=4)
