"""Boxes, cells and text in design units, scaled to the window and snapped to its pixels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

import arcade

from components.piece import PieceType
from game.base.text import printable
from game.profile.theme import Theme
from game.window.paint.glyphs import GlyphAtlas
from game.window.paint.prompts import Prompts
from game.window.paint.quads import (
    ACROSS,
    BOX,
    CELL,
    DOT,
    FADE,
    FALLING,
    GLYPH,
    GRID,
    LINE,
    QUAD,
    RING,
    RISING,
    UPRIGHT,
    QuadRenderer,
)
from game.window.paint.style import Font, Rect, rgba
from game.window.paint.typeface import Face, advance

Align = Literal["left", "center", "right"]
_ANCHORS = {"left": 0, "center": 0.5, "right": 1}
_CAP_HEIGHT = 0.69
_MOST_RUNS = 2000
_pack = QUAD.pack
_CORNERS = {"soft": 0.14, "bevel": 0.08, "gem": 0.1, "neon": 0.18}
_PLAINEST_MARKS = (ACROSS, RING, ACROSS + UPRIGHT, RISING, FALLING, UPRIGHT, DOT, RISING + FALLING, RING + DOT)
# A dot would be lost under a stroke through the middle.
_MARKS = tuple(dict.fromkeys((*_PLAINEST_MARKS, *sorted(range(RING, 2 * FALLING, RING), key=int.bit_count))))


class Look(NamedTuple):
    theme: Theme
    patterns: bool
    still: bool
    """Reduced motion."""
    effects: float = 1
    """The player's share of the theme's backdrop and effects."""


class _Run(NamedTuple):
    """A line of text, laid out in pixels."""

    text: str
    face: Face
    steps: list[float]
    width: float
    glyphs: list[tuple[int, ...]]
    """Filled when it is first drawn, so that measuring takes no room in the atlas."""


class Canvas:
    """A screen paints itself afresh every frame, back to front, and `cached` skips the parts that did not change."""

    def __init__(self, context: arcade.ArcadeContext, look: Look) -> None:
        self._renderer = QuadRenderer(context)
        self._atlas = GlyphAtlas(context)
        self._quads = bytearray()
        self._layers: dict[Hashable, tuple[object, bytearray]] = {}
        self._old_layers = self._layers
        self._state: object = None
        self._piece_colors: dict[str, str] = {}
        self.prompts = Prompts()
        self.begin((1, 1), (1, 1), look)

    def begin(self, pixels: tuple[int, int], page: tuple[float, float], look: Look) -> None:
        """Starts a frame, with a page of this size as large as it fits in the middle of the window."""
        self._quads = bytearray()
        self._old_layers, self._layers = self._layers, {}
        if self._state == (pixels, page, look) and not self._atlas.full:
            return
        self._state = (pixels, page, look)
        self._old_layers = {}
        self._atlas.reset()
        self._runs: dict[tuple[str, Font], _Run] = {}
        self._pixels = pixels
        self.theme, self._patterns, self.still, self.effects = look
        self.liveliness = 0 if look.still else look.effects * look.theme.effects.strength
        self.colors = look.theme.colors
        self.scale = min(pixels[0] / page[0], pixels[1] / page[1])
        self._left = round((pixels[0] - page[0] * self.scale) / 2)
        self._top = round((pixels[1] - page[1] * self.scale) / 2)
        self.page = Rect(0, 0, *page)
        self.window = Rect(*self.to_page(0, 0), pixels[0] / self.scale, pixels[1] / self.scale)

    def forget(self) -> None:
        """Drops what `cached` has kept, and any colours from `recolor`."""
        self.recolor({})

    def repaint(self) -> None:
        """Drops only what `cached` has kept."""
        self._layers = {}

    def recolor(self, colors: dict[str, str]) -> None:
        """Gives pieces, by name, other colours than their rules do."""
        self._piece_colors, self._layers = colors, {}

    def color_of(self, piece: PieceType) -> str:
        return self.hue(self._piece_colors.get(piece.name, piece.color))

    def mark_of(self, piece: PieceType) -> int:
        return _MARKS[(piece.tile - 1) % len(_MARKS)] if self._patterns else 0

    def finish(self) -> None:
        self._renderer.draw(self._quads, self._atlas.texture, self._pixels, self.theme.cells.style)

    def cached(self, name: Hashable, state: object, paint: Callable[[], object]) -> None:
        """Calls `paint` only if `state` differs from the last frame's. Calls do not nest."""
        layer = self._old_layers.get(name)
        if layer and layer[0] == state:
            self._quads += layer[1]
        else:
            start = len(self._quads)
            paint()
            layer = (state, self._quads[start:])
        self._layers[name] = layer

    def to_page(self, pixel_x: float, pixel_y: float) -> tuple[float, float]:
        return (pixel_x - self._left) / self.scale, (pixel_y - self._top) / self.scale

    def snap(self, length: float) -> float:
        """Down to a whole number of pixels, at least one."""
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def hue(self, name: str) -> str:
        """A piece's colour in this theme."""
        return name if name[0] == "#" else self.theme.hues[name]  # type: ignore[index]

    def box(self, rect: Rect, color: str, radius: float = 0, *, alpha: float = 1, outline: float = 0) -> None:
        left, top, width, height = self._pixel_rect(rect)
        corner = min(radius * self.scale, width / 2, height / 2)
        line = max(1, round(outline * self.scale)) if outline else 0
        self._quads += _pack(left, top, width, height, *rgba(color)[:3], alpha, BOX, corner, line, 0)

    def drifting(
        self, corners: Iterable[tuple[float, float]], size: float, color: str, alpha: float, roundness: float = 0.14
    ) -> None:
        """Squares that are not snapped to pixels, so that they move smoothly. A `roundness` of 0.5 makes dots."""
        scale, side = self.scale, size * self.scale
        rest = (side, side, *rgba(color)[:3], alpha, BOX, side * roundness, 0, 0)
        for x, y in corners:
            self._quads += _pack(self._left + x * scale, self._top + y * scale, *rest)

    def specks(self, specks: Iterable[tuple[float, float, float]], color: str, alpha: float) -> None:
        """As `drifting`, each with a size of its own after its corner."""
        scale, left, top, (red, green, blue, _) = self.scale, self._left, self._top, rgba(color)
        for x, y, size in specks:
            side = size * scale
            self._quads += _pack(
                left + x * scale, top + y * scale, side, side, red, green, blue, alpha, BOX, side * 0.14, 0, 0
            )

    def fade(self, rect: Rect, color: str, top_alpha: float, bottom_alpha: float) -> None:
        self._quads += _pack(*self._pixel_rect(rect), *rgba(color)[:3], top_alpha, FADE, bottom_alpha, 0, 0)

    def line(self, start: tuple[float, float], end: tuple[float, float], width: float, color: str) -> None:
        scale = self.scale
        half, across, down = width * scale / 2, (end[0] - start[0]) * scale / 2, (end[1] - start[1]) * scale / 2
        middle_x, middle_y = self._left + start[0] * scale + across, self._top + start[1] * scale + down
        reach_x, reach_y = abs(across) + half + 1, abs(down) + half + 1
        rect = (middle_x - reach_x, middle_y - reach_y, 2 * reach_x, 2 * reach_y)
        self._quads += _pack(*rect, *rgba(color), LINE, across, down, half)

    def cells(
        self, corners: list[tuple[float, float]], size: float, color: str, alpha: float = 1, mark: int = 0
    ) -> None:
        """Squares of a piece, by their top left corners, each a grid line smaller than `size`."""
        scale = self.scale
        side = round(size * scale) - self.grid_line(size)
        rest = (
            side,
            side,
            *rgba(color)[:3],
            alpha,
            CELL,
            side * _CORNERS[self.theme.cells.style],
            self.theme.cells.relief,
            mark,
        )
        for x, y in corners:
            self._quads += _pack(self._left + int(x * scale + 0.501), self._top + int(y * scale + 0.501), *rest)

    def grid(self, rect: Rect, size: float, color: str) -> None:
        if line := self.grid_line(size):
            left, top, width, height = self._pixel_rect(rect)
            style = (GRID, round(size * self.scale), line, 0)
            self._quads += _pack(left, top, width - line, height - line, *rgba(color), *style)

    def grid_line(self, size: float) -> int:
        """The pixels between cells of this size."""
        pixels = size * self.scale
        return 0 if pixels < 6 else max(1, round(pixels / 28))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: Font,
        color: str,
        align: Align = "left",
        *,
        room: float | None = None,
        alpha: float = 1,
    ) -> None:
        """One line, with its capitals centred on `y`. What does not fit `room` gives way to an ellipsis."""
        run = self._run(text, font)
        if room is not None and run.width > room * self.scale + 1:
            left = room * self.scale - advance("…", run.face)
            kept = sum((left := left - step) >= 0 for step in run.steps)
            run = self._run(run.text[:kept].rstrip() + "…", font)
        if not run.glyphs:
            run.glyphs.extend(self._glyphs_of(run))
        pen = self._left + round(x * self.scale - run.width * _ANCHORS[align])
        baseline = self._top + round(y * self.scale + run.face.size * _CAP_HEIGHT / 2)
        red, green, blue, _ = rgba(color)
        for dx, dy, width, height, u, v in run.glyphs:
            self._quads += _pack(pen + dx, baseline + dy, width, height, red, green, blue, alpha, GLYPH, u, v, 0)

    def text_width(self, text: str, font: Font) -> float:
        return self._run(text, font).width / self.scale

    def _run(self, text: str, font: Font) -> _Run:
        if not (run := self._runs.get((text, font))):
            if len(self._runs) >= _MOST_RUNS:
                self._runs.clear()
            shown, face = printable(text), Face.near(self.theme.text.typeface, font.size * self.scale, font.bold)
            tracking = round(font.tracking * self.scale * face.phases) / face.phases
            steps = [advance(shown[at : at + 2], face) + tracking for at in range(len(shown))]
            run = self._runs[text, font] = _Run(shown, face, steps, sum(steps), [])
        return run

    def _glyphs_of(self, run: _Run) -> Iterator[tuple[int, ...]]:
        offset, phases = 0.0, run.face.phases
        for letter, step in zip(run.text, run.steps, strict=True):
            pixel, phase = divmod(round(offset * phases), phases)
            dx, dy, width, height, atlas_x, atlas_y = self._atlas.glyph(letter, run.face, phase)
            if width:
                yield pixel + dx, dy, width, height, atlas_x, atlas_y
            offset += step

    def _pixel_rect(self, rect: Rect) -> tuple[int, int, int, int]:
        scale = self.scale
        x, y, width, height = rect
        left, top = (x * scale + 0.501) // 1, (y * scale + 0.501) // 1
        right, bottom = ((x + width) * scale + 0.501) // 1, ((y + height) * scale + 0.501) // 1
        return self._left + int(left), self._top + int(top), int(right - left), int(bottom - top)
