"""What is drawn. After a deliberate change, run with UPDATE_SNAPSHOTS=1 and look at the new files."""

import os
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from components.commands import SetBoard, SetPiece

SNAPSHOTS = Path(__file__).with_name("snapshots")
TOLERANCE = 40


def difference(one, other):
    """The largest between blocks of 8×8 pixels: blind to smoothing, but not to a cell or a digit."""
    return max(high for _, high in ImageChops.difference(one.reduce(8), other.reduce(8)).getextrema())


def assert_looks_like(picture, name):
    path = SNAPSHOTS / f"{name}.png"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        picture.save(path, optimize=True)
    with Image.open(path) as expected:
        assert difference(picture, expected) < TOLERANCE


def test_the_starting_board(window):
    window.start()
    assert_looks_like(window.picture(), "start")


def test_a_t_spin(window):
    window.start()
    window.match.send(SetBoard(("LLZZ....OO", "LJJ...SSOO", "LJII.IIZSS", "IJ.JJJLLZS")))
    window.match.send(SetPiece("T", 1, 4, 1))
    window.x("key x space c")
    window.frames(30)
    assert_looks_like(window.picture(), "t-spin")


def test_the_pause_overlay(open_window):
    window = open_window(theme="light")
    window.start()
    window.x("key p")
    window.frames(30)
    assert_looks_like(window.picture(), "pause")


def test_the_comparison_sees_one_cell(window):
    window.start()
    before = window.picture()
    window.match.send(SetBoard(("#.........",)))
    assert difference(before, window.picture()) >= TOLERANCE


def test_a_cached_frame_equals_a_fresh_one(window):
    window.start()
    for keys in ("Left x", "space", "c", "space space", "t", "m", "p"):
        window.picture()
        window.x(f"key {keys}")
        window.frames(7)
        cached = window.picture()
        window.app.easel.forget()
        assert ImageChops.difference(cached, window.picture()).getbbox() is None


@pytest.mark.parametrize("board", [(4, 4), (64, 4), (4, 200), (64, 200)])
def test_any_board_fits_any_window(window, board):
    window.app.profile.change("display", "effects", 0)
    window.start(changes={"board.width": board[0], "board.height": board[1], "queue.previews": 12})
    for size in ((480, 360), (500, 880), (1600, 500)):
        window.x(f"windowsize --sync {window.app._window} {size[0]} {size[1]}")
        picture = window.picture()
        left, top, right, bottom = ImageChops.difference(picture, Image.new("RGB", size, "#0e1119")).getbbox()
        assert 0 < left < right < size[0]
        assert 0 < top < bottom < size[1]
