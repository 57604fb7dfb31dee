"""The name, built from cells."""

from game.window.paint.canvas import Canvas

_LETTERS = (
    ("###", "#..", "###", "..#", "###"),
    ("###", ".#.", ".#.", ".#.", ".#."),
    ("###", "#.#", "###", "#.#", "#.#"),
    ("###", "#..", "#..", "#..", "###"),
    ("#.#", "#.#", "##.", "#.#", "#.#"),
    ("#...#", "#...#", "#.#.#", "#.#.#", "#####"),
    ("###", "#.#", "##.", "#.#", "#.#"),
    ("#", "#", "#", "#", "#"),
    ("###", "#..", "#.#", "#.#", "###"),
    ("#.#", "#.#", "###", "#.#", "#.#"),
    ("###", ".#.", ".#.", ".#.", ".#."),
)
_HUES = ("cyan",) * 5 + ("purple",) * 6


def paint_logo(canvas: Canvas, center_x: float, top: float, cell: float) -> None:
    size = canvas.snap(cell)
    x = center_x - (sum(len(letter[0]) + 1 for letter in _LETTERS) - 1) * size / 2
    for letter, hue in zip(_LETTERS, _HUES, strict=True):
        marks = ((column, row) for row, line in enumerate(letter) for column, mark in enumerate(line) if mark == "#")
        canvas.cells([(x + column * size, top + row * size) for column, row in marks], size, canvas.hue(hue))
        x += (len(letter[0]) + 1) * size
