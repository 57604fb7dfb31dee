"""The logo and the menu's emblems, drawn in cells."""

from collections.abc import Sequence

from game.window.paint.canvas import Canvas
from game.window.paint.style import Rect

_HUES = {"c": "cyan", "p": "purple", "y": "yellow", "g": "green", "r": "red", "b": "blue", "o": "orange", "#": "gray"}
_LOGO = (
    "ccc.ccc.ccc.ccc.c.c.p...p.ppp.p.ppp.p.p.ppp",
    "c....c..c.c.c...c.c.p...p.p.p.p.p...p.p..p.",
    "ccc..c..ccc.c...cc..p.p.p.pp..p.p.p.ppp..p.",
    "..c..c..c.c.c...c.c.p.p.p.p.p.p.p.p.p.p..p.",
    "ccc..c..c.c.ccc.c.c.ppppp.p.p.p.ppp.p.p..p.",
)
_EMBLEMS = {
    "Play": ("c..", "cc.", "ccc", "cc.", "c.."),
    "Versus": ("c.......r", "cc.....rr", "ccc.y.rrr", "cc.....rr", "c.......r"),
    "Online": ("..ggggg..", ".g.....g.", "g..ggg..g", "..g...g..", "....y...."),
    "Learn": ("...ppp...", "....p....", "oo.....bb", "ooo...bbb", "oooo.bbbb"),
    "My games": ("........y", "......o.y", "..b...o.y", "..b.p.o.y", "c.b.p.o.y"),
    "My report": ("ccccccccc", ".........", "pppppp...", ".........", "ooo......"),
    "My mistakes": (".........", "...rrrr..", "####.####", "####.####", "####.####"),
    "Openers": ("...ppp...", "....p....", "o....gg..", "o...gg.yy", "oo.ccccyy"),
    "Perfect clears": ("y...y...y", ".y..y..y.", ".........", "ooorrbbyy", "occccrryy"),
    "Digging": ("...c.....", "...c.....", "###c#####", "###c#####", "###.#####"),
    "Spins": (".........", "####.....", "###ppp###", "####p####", "#####.###"),
    "Puzzles": ("..ooooo..", "......o..", "....ooo..", ".........", "....y...."),
    "Person": ("..ccc..", "..ccc..", "...c...", ".ccccc.", "ccccccc"),
    "Bot": ("...y...", "rrrrrrr", "r.rrr.r", "rrrrrrr", ".r.r.r."),
}


def paint_logo(canvas: Canvas, x: float, y: float, cell: float) -> None:
    _paint_marks(canvas, _LOGO, x, y, canvas.snap(cell))


def has_emblem(name: str) -> bool:
    return name in _EMBLEMS


def paint_emblem(canvas: Canvas, name: str, rect: Rect, color: str = "") -> None:
    """As large as fits. With `color`, in that alone."""
    rows = _EMBLEMS[name]
    size = canvas.snap(min(rect.width / len(rows[0]), rect.height / len(rows)))
    area = rect.centered(len(rows[0]) * size, len(rows) * size)
    _paint_marks(canvas, rows, area.x, area.y, size, color)


def _paint_marks(canvas: Canvas, rows: Sequence[str], left: float, top: float, size: float, color: str = "") -> None:
    for mark, hue in _HUES.items():
        cells = [(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark]
        canvas.cells([(left + x * size, top + y * size) for x, y in cells], size, color or canvas.hue(hue))
