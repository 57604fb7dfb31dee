"""Finds text that a player could not read whole: cut short, beyond the window, or under other text."""

from itertools import combinations

import pytest

from game.window.paint.style import Rect

_ANCHORS = {"left": 0, "center": 0.5, "right": 1}
_INK = 0.75  # of a font's size


def lettering(window):
    """Each text in front, as it was asked for, with where it lies and whether it was cut."""
    canvas, found = window.app.easel, []
    box = canvas.box

    def note_text(text, x, y, font, color, align="left", *, room=None, alpha=1):
        width = canvas.text_width(text, font)
        is_cut = room is not None and (width - room) * canvas.scale > 1
        width, height = room if is_cut else width, font.size * _INK
        if text.strip() and alpha:
            rect = Rect(x - width * _ANCHORS[align], y - height / 2, width, height)
            found.append((text, rect, is_cut or text.endswith("…")))

    def note_box(rect, *style, alpha=1, outline=0):
        if not outline and (alpha == 1 or rect == canvas.window):
            found[:] = [each for each in found if not _holds(rect, each[1])]
        box(rect, *style, alpha=alpha, outline=outline)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(canvas, "text", note_text)
        patch.setattr(canvas, "box", note_box)
        canvas.repaint()
        window.app.on_draw()
    canvas.repaint()
    return found


def faults_of_lettering(window):
    found, whole = lettering(window), window.app.easel.window
    faults = [f"cut: {text}" for text, _, is_cut in found if is_cut]
    faults += [f"outside: {text}" for text, rect, _ in found if not _holds(whole, rect)]
    pairs = combinations(found, 2)
    return faults + [f"overlap: {one} / {other}" for (one, a, _), (other, b, _) in pairs if _overlap(a, b)]


def _holds(outer, inner):
    return outer.x <= inner.x and inner.right <= outer.right and outer.y <= inner.y and inner.bottom <= outer.bottom


def _overlap(one, other):
    return one.x < other.right - 1 and other.x < one.right - 1 and one.y < other.bottom and other.y < one.bottom
