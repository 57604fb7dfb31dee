"""Draws a whole frame in one call.

Everything on screen is a quad of twelve floats: its rectangle in pixels from the top left, its colour,
its kind, and three values for that kind. Edges are smoothed in the shader, so they are crisp at any size
without multisampling, which more than triples a software renderer's frame time.
"""

from array import array
from struct import Struct
from typing import get_args

import arcade
from arcade.gl import BufferDescription, Texture2D

from game.profile.theme import CellStyle

BOX, GLYPH, CELL, GRID, LINE, FADE = 0.0, 1.0, 2.0, 3.0, 4.0, 5.0
# A cell's mark is a sum of these strokes.
DOT, RING, ACROSS, UPRIGHT, RISING, FALLING = 1, 2, 4, 8, 16, 32
QUAD = Struct("12f")

_VERTEX = """#version 330
uniform vec2 screen;
in vec2 corner;
in vec4 rect, color, style;
out vec2 spot;
flat out vec2 size;
flat out vec4 tint, how;
void main() {
    spot = corner * rect.zw;
    size = rect.zw;
    tint = color;
    how = style;
    vec2 place = (rect.xy + spot) / screen * 2.0 - 1.0;
    gl_Position = vec4(place.x, -place.y, 0.0, 1.0);
}"""
_FRAGMENT = """#version 330
uniform sampler2D glyphs;
uniform int cell_style;  // as in `CellStyle`
in vec2 spot;
flat in vec2 size;
flat in vec4 tint, how;
out vec4 pixel;
float to_mark(int strokes, vec2 at) {  // in cells, from the middle of one
    float from_middle = length(at), nearest = 1.0, past_end = from_middle - 0.3;
    if ((strokes & 1) != 0) nearest = from_middle - 0.13;
    if ((strokes & 2) != 0) nearest = min(nearest, abs(from_middle - 0.26) - 0.05);
    if ((strokes & 4) != 0) nearest = min(nearest, max(abs(at.y) - 0.06, past_end));
    if ((strokes & 8) != 0) nearest = min(nearest, max(abs(at.x) - 0.06, past_end));
    if ((strokes & 16) != 0) nearest = min(nearest, max(abs(at.x + at.y) * 0.707 - 0.06, past_end));
    if ((strokes & 32) != 0) nearest = min(nearest, max(abs(at.x - at.y) * 0.707 - 0.06, past_end));
    return nearest;
}
vec3 shaded(vec3 color, vec2 at, float outside, float dot_size, float relief) {  // all in cells
    float rim = clamp((outside + 0.09) / dot_size + 0.5, 0.0, 1.0), light = -at.y * (0.23 + 0.49 * rim);
    float reach = max(abs(at.x), abs(at.y));
    if (cell_style == 1) {
        float upright = clamp((abs(at.y) - abs(at.x)) / dot_size + 0.5, 0.0, 1.0);
        float facet = mix(-sign(at.x) * 0.2, at.y < 0.0 ? 0.55 : -0.45, upright);
        light = mix(-at.y * 0.2, facet, clamp((reach - 0.37) / dot_size + 0.5, 0.0, 1.0));
    } else if (cell_style == 2) {
        float slant = -at.x - at.y, middle = clamp((0.27 - reach) / dot_size + 0.5, 0.0, 1.0);
        light = mix(slant * 0.3 - 0.18, 0.16 + slant * 0.5, middle);
    } else if (cell_style == 3) {
        light = mix(-0.62 + 0.4 * exp((outside + 0.09) * 9.0), 0.2, rim);
    }
    light *= relief;
    return mix(color, vec3(step(0.0, light)), abs(light));
}
void main() {
    pixel = tint;
    if (how.x == 1.0) {  // GLYPH: its place in the atlas
        pixel.a *= texelFetch(glyphs, ivec2(how.yz + spot), 0).r;
    } else if (how.x == 3.0) {  // GRID: cell size, line width
        vec2 within = mod(spot + how.z, how.y);
        pixel.a *= float(min(within.x, within.y) < how.z);
    } else if (how.x == 4.0) {  // LINE: its run across and down from the quad's middle, half its width
        vec2 from_middle = spot - size * 0.5;
        float along = clamp(dot(from_middle, how.yz) / max(dot(how.yz, how.yz), 1e-6), -1.0, 1.0);
        pixel.a *= clamp(how.w + 0.5 - length(from_middle - along * how.yz), 0.0, 1.0);
    } else if (how.x == 5.0) {  // FADE: its opacity at the bottom
        pixel.a = mix(tint.a, how.y, spot.y / size.y);
    } else {  // BOX: corner radius, outline width or 0; CELL: corner radius, relief, mark
        vec2 past = abs(spot - size * 0.5) - size * 0.5 + how.y;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - how.y;
        pixel.a *= clamp(0.5 - outside, 0.0, 1.0);
        if (how.x == 2.0) {
            pixel.rgb = shaded(pixel.rgb, spot / size - 0.5, outside / size.y, 1.0 / size.y, how.z);
            if (how.w > 0.0) {
                float covered = clamp(0.5 - to_mark(int(how.w), spot / size - 0.5) * size.y, 0.0, 1.0);
                vec3 mark_color = vec3(cell_style == 3 ? 1.0 : step(dot(tint.rgb, vec3(0.3, 0.59, 0.11)), 0.45));
                pixel.rgb = mix(pixel.rgb, mark_color, 0.72 * covered);
            }
        } else if (how.z > 0.0) {
            pixel.a *= clamp(outside + how.z + 0.5, 0.0, 1.0);
        }
    }
}"""


class QuadRenderer:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=QUAD.size * 1024, usage="stream")
        corners = context.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1]))
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f", ["rect", "color", "style"], instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(self, quads: bytearray, glyphs: Texture2D, screen: tuple[int, int], cell_style: CellStyle) -> None:
        if not quads:
            return
        context, size = self._context, len(quads)
        self._buffer.orphan(max(size, self._buffer.size))
        self._buffer.write(quads)
        self._program["screen"] = screen
        self._program["cell_style"] = get_args(CellStyle).index(cell_style)
        glyphs.use(0)
        context.enable(context.BLEND)
        # The window itself must stay opaque, or a compositor shows the desktop through it.
        context.blend_func = (context.SRC_ALPHA, context.ONE_MINUS_SRC_ALPHA, context.ONE, context.ONE)
        self._geometry.render(self._program, vertices=4, instances=size // QUAD.size)
