"""The strings here were written by the npm package tetris-fumen 1.1.3, from boards of our own."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import load_rules
from game.coach import positions
from game.engine.match import Match
from game.formats import fumen
from game.formats.replay.file import encode
from tests.support.coaching import read
from tests.support.practice import place, practising
from tests.support.replays import mashed

STAIRS = "v115@HhwwIeQ4AtHewhg0glQpA8OeAgH"
EVERY_PIECE = "v115@vhbRemJ+eh9eZ5eS+eK+eC+ea+eT5eL+ej9e74eU5e?M+eE+e89eV+eN+eF+ed+eW+eO+eG+ee+eX5ev+eH+ef+e"
RISE_AND_MIRROR = "v115@RhglIeF8DeC8Gex5OvhAAAA"
QUIZ = "v115@vhCTJYXAFLDmClcJSAVjiSAVG88AYe88A5tzBARwBA?AA"


def test_a_board_is_printed_as_a_mode_that_plays(cli, write):
    code, out, _ = cli("fumen", STAIRS)
    assert (code, tomllib.loads(out)["start"]) == (0, {"board": ["T.........", "SZ........", "IJLO#....."]})
    assert Match(load_rules(mode=write("board.toml", out))).seats[0].board[2] == "#####....."


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.invalid/?{STAIRS}#english.js",
        f"https://example.invalid/#?d={STAIRS}&page=1",
        STAIRS.replace("v115", "m115"),
        f"https://example.invalid/?{STAIRS.replace('v115', 'D115')}",
        f"<https://example.invalid/?{STAIRS}>",
        f"Try {STAIRS}, then hold.",
        f"[this](https://example.invalid/?{STAIRS}).",
        f'<a href="https://example.invalid/?{STAIRS}">this</a>',
        STAIRS.replace("Oe", "Pe"),  # the last run is one cell too long
        STAIRS.replace("v115@", "d115%40"),
        f" {STAIRS[:9]}?{STAIRS[9:12]} \n{STAIRS[12:]}\r\n",
    ],
)
def test_links_and_line_breaks_are_read(text):
    assert fumen.decode(text) == fumen.decode(STAIRS)


@pytest.mark.parametrize(
    "comment", ["#Q=[o](t)is", "#q=[O](T)IS", " #Q = [ O ] ( T ) I S", "#Q=[O](T)IS start left", "#Q=[O](T) IS;IO"]
)
def test_a_quiz_is_read_however_it_is_typed(comment):
    (page,) = fumen.decode(fumen.encode([fumen.Page((), comment=comment)]))
    assert page.quiz == ("O", "TIS")


def test_every_piece_in_every_turn_lands_where_the_rules_put_it():
    book = practising().book
    pages = fumen.decode(EVERY_PIECE)
    for page, (name, turns) in zip(pages, ((name, turns) for name in "ILOZTJS" for turns in range(4)), strict=True):
        left, floor = min(x for x, _ in page.cells), min(y for _, y in page.cells)
        assert (page.piece, page.rows, (4, 10) in page.cells) == (name, (), True)
        assert {(x - left, y - floor) for x, y in page.cells} == set(book.pieces[name].shapes[turns].cells)


def test_a_lock_clears_and_then_raises_and_mirrors(cli):
    assert fumen.decode(RISE_AND_MIRROR)[1].rows == (".......###", ".........L")
    assert tomllib.loads(cli("fumen", RISE_AND_MIRROR, "--page", 2)[1])["start"]["board"][0] == ".........L"


def test_a_quiz_gives_the_hold_and_the_queue_and_is_used_up():
    assert [page.comment for page in fumen.decode(QUIZ)] == ["#Q=[O](T)IS", "#Q=[T](I)S", "#Q=[T](S)"]
    session = practising()
    session.change(positions.from_pages(session.book, session.position, fumen.decode(QUIZ)))
    seat = session.match.seats[0]
    assert (seat.hold, seat.piece, seat.next[:2]) == ("O", "T", ["I", "S"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STAIRS[:-1], "cut short"),
        ("v115@", "cut short"),
        (STAIRS[5:], "not a fumen"),
        ("v100@vhAAgH", "only 110 and 115"),
        ("v115@vh*AgH", "'*' cannot be part of one"),
        ("v115@vDAgH", "its board makes no sense"),
        ("v115@vhABAA", "a piece lies outside"),
        ("v115@" + "A" * 200_000, "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_string_gets_one_clear_line(cli, text, message):
    code, out, errors = cli("fumen", text)
    assert (code, out, message in errors, errors.count("\n")) == (1, "", True, 1)


@given(st.text("AB/gHvh9?8e", max_size=30))
def test_any_string_decodes_or_is_refused(data):
    try:
        pages = fumen.decode("v115@vhA" + data)
    except ValueError as error:
        assert "fumen" in str(error)
    else:
        assert pages


def test_a_position_comes_back_whole():
    source, target = practising(), practising(seed=2)
    place(source, "Left", "Left")
    place(source, "C", "X", "Right")
    pages = fumen.decode(positions.position_fumen(source.book, source.position))
    target.change(positions.from_pages(target.book, target.position, pages))
    assert target.position[:4] == source.position[:4]


@pytest.mark.parametrize("rules", ["modern", "ctetris", "cascade"])
def test_a_span_has_a_page_for_each_piece(cli, write, rules):
    replay = mashed(load_rules(rules, "dig", {"feed.fill": 0.2}), 1, 200).replay()
    placements = read(replay).between(30, 120)
    pages = fumen.decode(cli("replay", write("game.swr", encode(replay)), "--fumen", "--from", 0.5, "--to", 2)[1])
    assert len(pages) == len(placements) > 2
    for page, placement in zip(pages, placements, strict=True):
        assert [[mark != "." for mark in row] for row in page.rows] == [
            [*map(bool, row)] for row in placement.observation.grid.rows
        ]
        assert (page.piece, min(page.cells)[0]) == (placement.move.piece, placement.move.pose.x)


def test_a_board_that_fumen_cannot_hold_is_refused():
    narrow, tall = practising("four-wide"), practising()
    with pytest.raises(ValueError, match="only a board that is 10 wide, and this one is 4"):
        positions.position_fumen(narrow.book, narrow.position)
    with pytest.raises(ValueError, match="the board is 4 wide, and this fumen has cells further right"):
        positions.from_pages(narrow.book, narrow.position, [fumen.Page(("....#.....",))])
    with pytest.raises(ValueError, match="a stack up to 23 high"):
        positions.position_fumen(tall.book, positions.painted(tall.position, 10, (0, 23), True))
