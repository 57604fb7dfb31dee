"""Writes the PNG and ICO icons from the SVG beside this file: `python assets/icon/make_icons.py`."""

import io
from pathlib import Path

from PIL import Image
from resvg_py import svg_to_bytes

SOURCE = Path(__file__).with_name("stackwright.svg")
SIDES = (256, 128, 64, 48, 32, 24, 16)


def render(side: int) -> Image.Image:
    return Image.open(io.BytesIO(bytes(svg_to_bytes(svg_path=str(SOURCE), width=side, height=side))))


if __name__ == "__main__":
    # Each size is drawn afresh, because shrinking the largest would blur the cells.
    largest, *smaller = map(render, SIDES)
    largest.save(SOURCE.with_suffix(".png"), optimize=True)
    largest.save(SOURCE.with_suffix(".ico"), sizes=[(side, side) for side in SIDES], append_images=smaller)
