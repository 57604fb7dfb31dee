"""Draws a whole frame in one call.

Everything on screen is a quad of twelve floats: its rectangle in pixels from the top left, its colour,
its kind, and three values for that kind. Edges are smoothed in the shader, so they are crisp at any size
without multisampling, which more than triples a software renderer's frame time.
"""

from array import array

import arcade
from arcade.gl import BufferDescription, Texture2D

BOX, GLYPH, CELL, GRID, LINE = 0.0, 1.0, 2.0, 3.0, 4.0
_QUAD_BYTES = 12 * 4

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
in vec2 spot;
flat in vec2 size;
flat in vec4 tint, how;
out vec4 pixel;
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
    } else {  // BOX: corner radius, outline width or 0; CELL: corner radius, bevel width
        vec2 past = abs(spot - size * 0.5) - size * 0.5 + how.y;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - how.y;
        float rim = clamp(outside + how.z + 0.5, 0.0, 1.0);
        pixel.a *= clamp(0.5 - outside, 0.0, 1.0);
        if (how.x == 2.0) {
            float light = (0.5 - spot.y / size.y) * (0.16 + 0.34 * rim);
            pixel.rgb = mix(pixel.rgb, vec3(step(0.0, light)), abs(light));
        } else if (how.z > 0.0) {
            pixel.a *= rim;
        }
    }
}"""


class QuadRenderer:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=_QUAD_BYTES * 1024, usage="stream")
        corners = context.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1]))
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f", ["rect", "color", "style"], instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(self, quads: "array[float]", glyphs: Texture2D, screen: tuple[int, int]) -> None:
        if not quads:
            return
        context, size = self._context, len(quads) * quads.itemsize
        self._buffer.orphan(max(size, self._buffer.size))
        self._buffer.write(quads)
        self._program["screen"] = screen
        glyphs.use(0)
        context.enable(context.BLEND)
        # The window itself must stay opaque, or a compositor shows the desktop through it.
        context.blend_func = (context.SRC_ALPHA, context.ONE_MINUS_SRC_ALPHA, context.ONE, context.ONE)
        self._geometry.render(self._program, vertices=4, instances=size // _QUAD_BYTES)
