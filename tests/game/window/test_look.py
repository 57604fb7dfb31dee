"""Readability, patterns, effects and reduced motion, on real frames."""

from typing import get_args

import pytest
from PIL import ImageChops

from components.commands import SetBoard, SetLines, SetPiece
from game.loading.find import find
from game.profile.theme import LEAST_CONTRAST, TEXT_COLORS, CellStyle, contrast, load_theme
from game.window.paint.style import BODY
from tests.support.desktop import board_picture
from tests.support.lettering import faults_of_lettering, lettering
from tests.support.tour import tour


def texts_and_grounds(window, monkeypatch):
    """Each text in front, with its colour and that of the pixel under its middle."""
    canvas, texts = window.app.easel, []
    box = canvas.box

    def note_text(text, x, y, font, color, align="left", **_):
        middle = x + canvas.text_width(text[:2], font) * {"left": 0.5, "center": 0, "right": -0.5}[align]
        texts.extend([(text, color, middle, y)] * bool(text))

    def note_veil(rect, *style, **options):
        if rect == canvas.window:
            texts.clear()
        box(rect, *style, **options)

    with monkeypatch.context() as patch:
        patch.setattr(canvas, "text", note_text)
        patch.setattr(canvas, "box", note_veil)
        canvas.forget()
        picture = window.picture()
    for text, color, x, y in texts:
        pixel = picture.getpixel(((x - canvas.window.x) * canvas.scale, (y - canvas.window.y) * canvas.scale))
        yield text, color, "#" + bytes(pixel).hex()


@pytest.mark.parametrize("theme", ["dark", "paper"])
def test_all_text_on_every_screen_is_whole_and_has_enough_contrast(open_window, monkeypatch, theme):
    window = open_window(theme=theme)
    for screen in tour(window):
        ratios = {text: contrast(color, ground) for text, color, ground in texts_and_grounds(window, monkeypatch)}
        assert len(ratios) >= 3, screen
        assert {text: ratio for text, ratio in ratios.items() if ratio < LEAST_CONTRAST} == {}, screen
        assert faults_of_lettering(window) == [], screen


def cell_pictures(window, count):
    picture, canvas = window.picture(), window.app.easel
    (well,) = window.screen.scene.wells(canvas)
    corners = [(x - canvas.window.x, y - canvas.window.y) for x, y in well.corners((x, 0) for x in range(count))]
    return {picture.crop((x + 4, y + 4, x + well.cell - 4, y + well.cell - 4)).tobytes() for x, y in corners}


@pytest.mark.parametrize(("patterns", "looks"), [(False, 1), (True, 8)])
def test_patterns_tell_pieces_of_one_colour_apart(window, patterns, looks):
    window.app.profile.change("display", "patterns", patterns)
    window.start(changes={f"pieces.{name}.color": "gray" for name in "IOTJLSZ"} | {"drop.ghost": False})
    window.match.send(SetBoard(("IOTJLSZ#..",)))
    assert len(cell_pictures(window, 8)) == looks


def test_every_pentomino_has_a_pattern_of_its_own(open_window):
    window = open_window(theme="colour-blind")
    window.start("pentomino")
    pieces = window.match.book.pieces.values()
    assert len({window.app.easel.mark_of(piece) for piece in pieces} - {0}) == len(pieces) == 18


@pytest.mark.parametrize("board", [(), ("###....###",)], ids=["drop", "clear"])
@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_leaves_the_board_still(window, board, reduced):
    window.app.profile.change("display", "reduced_motion", reduced)
    window.start(changes={"randomizer.pieces": ["I"]})
    window.match.send(SetBoard(board))
    window.x("key space")
    window.frames(2)
    at_once = board_picture(window)
    window.frames(30)
    assert (at_once == board_picture(window)) == reduced


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_has_no_transitions(window, reduced):
    window.app.profile.change("display", "reduced_motion", reduced)
    window.app.go.show_puzzles()
    at_once = window.picture()
    window.frames(30)
    assert (at_once == window.picture()) == reduced


def test_the_lock_timer_shows_on_the_piece_alone(window):
    window.start()
    window.match.send(SetPiece("O", 0, 0, 0))
    fresh = board_picture(window)
    window.frames(20)
    left, top, right, bottom = ImageChops.difference(fresh, board_picture(window)).getbbox()
    assert 50 < right - left < 62
    assert 40 < bottom - top < 62


@pytest.mark.parametrize(("rows", "warned"), [(15, False), (16, True)])
def test_the_frame_warns_of_a_stack_near_the_top(window, rows, warned):
    window.start()
    window.match.send(SetBoard(("#.........",) * rows))
    edge = "#" + bytes(board_picture(window).getpixel((1, 300))).hex()
    assert (edge == window.app.profile.theme.colors.danger) == warned


def test_the_bot_plays_behind_the_menu_without_the_search_loading_here(window):
    window.until(lambda: window.screen.board.scene and window.screen.board.scene.match.seats[0].lines)
    assert "search_loader" not in vars(window.app)


def test_each_cell_style_looks_different(window, write):
    window.start()
    window.match.send(SetBoard(("T.........",)))
    looks = set()
    for style in get_args(CellStyle):
        window.app.profile.use_theme(write(f"{style}.toml", f'kind = "theme"\ncells.style = "{style}"'))
        looks |= cell_pictures(window, 1)
    assert len(looks) == 4


def foot_of(window):
    picture = window.picture()
    row = [picture.getpixel((x, picture.height - 1)) for x in range(0, picture.width, 9)]
    return max(set(row), key=row.count)


def test_the_backdrop_answers_to_level_and_danger_slowly_and_can_be_turned_off(window):
    window.start()
    first = foot_of(window)
    window.match.send(SetLines(10))
    window.frames(2)
    assert max(abs(one - other) for one, other in zip(first, foot_of(window), strict=True)) <= 4
    window.frames(60)
    second = foot_of(window)
    window.match.send(SetBoard(("#.........",) * 16))
    window.frames(60)
    red, green, blue = foot_of(window)
    assert first != second
    assert red > max(green, blue)
    window.app.profile.change("display", "effects", 0)
    assert "#" + bytes(foot_of(window)).hex() == window.app.profile.theme.colors.background


@pytest.mark.parametrize("name", ["dark", "light", "laser", "ember", "paper", "colour-blind"])
def test_text_can_be_read_on_the_backdrop_at_any_level(display, name):
    from game.window.paint.backdrop import _mixed, _readable

    theme = load_theme(find("themes", name))
    tints = [_readable(theme.colors, hue) for hue in (*theme.hues.values(), theme.colors.danger)]
    grounds = [_mixed(one, other, 0.5) for one in tints for other in (*tints, theme.colors.background)]
    texts = [getattr(theme.colors, name) for name in TEXT_COLORS]
    assert min(contrast(text, ground) for text in texts for ground in grounds) >= LEAST_CONTRAST


@pytest.mark.parametrize(("seconds", "stays"), [(1, True), (6, False)])
def test_a_notice_follows_to_the_next_screen_only_until_it_can_have_been_read(window, seconds, stays):
    window.app.profile.notify("Gone wrong.")
    window.frames(60 * seconds)
    window.app.go.show_puzzles()
    assert any(text == "Gone wrong." for text, *_ in lettering(window)) == stays


def test_text_that_is_cut_or_covered_is_found(window, monkeypatch):
    def paint(canvas):
        canvas.text("Far too long", 100, 100, BODY, "#ffffff", room=20)
        canvas.text("One", 100, 200, BODY, "#ffffff")
        canvas.text("Two", 110, 200, BODY, "#ffffff")
        canvas.text("Away", -900, 300, BODY, "#ffffff")

    window.frames(20)
    monkeypatch.setattr(window.screen, "paint", paint)
    assert faults_of_lettering(window) == ["cut: Far too long", "outside: Away", "overlap: One / Two"]
