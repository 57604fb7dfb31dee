import pytest

from components.commands import SendGarbage, SetBoard
from components.schema import HUES
from game.loading.find import installed
from game.profile.profile import Profile
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import Glyphs
from game.terminal.palette import Palette, luminance
from tests.support.terminal import DOWN, ENTER, Player

PIECE_HUES = ("cyan", "yellow", "purple", "green", "red", "blue", "orange")


@pytest.fixture
def pinned(write):
    """A mode that deals only the given pieces first."""
    return lambda *names: str(write("pinned.toml", f'kind = "mode"\n[start]\nqueue = {list(names)}'))


def well(player):
    return [line[9:31] for line in player.lines]


def test_a_standard_game_fits_40_by_22_with_all_of_the_entering_piece(pinned):
    player = Player().start(mode=pinned("T"))
    rows = well(player)
    assert rows[:2] == ["╭────────██──────────╮", "│ · · ·██████ · · · ·│"]
    assert rows[2:19] == ["│ · · · · · · · · · ·│"] * 17
    assert rows[19:21] == ["│ · · · ·░░ · · · · ·│", "│ · · ·░░░░░░ · · · ·│"]
    assert rows[21][0] + rows[21][-1] == "╰╯"
    assert sum(line[31:].count("██") for line in player.lines) == 5 * 4
    player.send("c")
    assert [line[:8] for line in player.lines[:3]] == ["  HOLD  ", "   ░░   ", " ░░░░░░ "]


@pytest.mark.parametrize("rules", installed("rules"))
def test_every_ruleset_shows_its_entering_piece_in_the_least_room(rules):
    player = Player((80, 40), color=False).start(rules)
    player.app.size = player.app.current.smallest
    while not player.seat.piece:
        player.frames(1)
    (frame,) = player.app.current.scene.frames(player.canvas)
    assert sum(line[frame.x : frame.right].count("██") for line in player.lines) == len(player.seat.cells)
    assert player.app.size == (40, 22) or rules in ("pentomino", "league", "league-chain")  # they enter higher


@pytest.mark.parametrize("mode", [name for name in installed("modes") if name not in ("versus", "practice", "finesse")])
def test_no_mode_has_a_figure_cut_short(mode):
    text = Player().start(mode=mode).text
    assert "…" not in text
    assert all(title in text for title in ("SCORE", "BEST", "LEVEL", "TIME"))


@pytest.mark.parametrize("unicode", [True, False])
def test_without_colour_every_kind_of_cell_has_its_own_mark(pinned, unicode):
    player = Player(unicode=unicode, color=False).start(mode=pinned("I"))
    player.session.match.send(SetBoard(("#T........",)))
    rows = well(player)
    garbage, stack, empty, ghost, piece = rows[20][1:3], rows[20][3:5], rows[20][5:7], rows[20][7:9], rows[1][7:9]
    assert len({garbage, stack, empty, ghost, piece}) == 5
    assert player.text.isascii() != unicode


def test_an_invisible_stack_fades_and_shows_again_at_the_end():
    player = Player((80, 24), color=False).start("invisible")
    player.send(" ")
    assert player.text.count("▓▓") == 4
    player.frames(4 * 60)
    assert "▓▓" not in player.text
    player.top_out()
    assert "▓▓" in player.lines[21]


def test_a_clear_is_called_out_for_a_while(pinned):
    player = Player().start(mode=pinned("I"))
    player.session.match.send(SetBoard(("#.........", "###....###")))
    player.send(" ")
    assert "Single" in player.text
    player.frames(4 * 60)
    assert "Single" not in player.text


def test_versus_fits_80_by_24_with_a_meter_for_garbage():
    player = Player((80, 24)).start(mode="versus", seats=2)
    player.session.match.send(SendGarbage(3, 0), seat=1)
    _, frame = player.app.current.scene.frames(player.canvas)
    assert "".join(line[frame.x - 1] for line in player.lines[1:23]).strip() in ("▒▒▒", "███")
    assert (player.text.count("HOLD"), player.text.count("NEXT")) == (2, 2)


@pytest.mark.parametrize("unicode", [True, False])
def test_a_strange_name_neither_steers_the_terminal_nor_moves_the_frame(write, unicode):
    name = "\\u001b[2J" + "積み木e\\u0301" * 8
    write("home/rules/modern.toml", f'extends = "modern"\nname = "{name}"\ndescription = "{name * 2}"')
    player = Player(unicode=unicode)
    player.send(DOWN * 2)
    assert "\\x1b[2J" in player.text
    assert all(line.isprintable() for line in player.lines)
    assert {line[38][0] for line in player.canvas.lines[5:13]} == {"│" if unicode else "|"}
    assert player.text.isascii() != unicode


def test_half_of_a_wide_character_is_never_left():
    canvas = Canvas(7, 1, Glyphs())
    canvas.text("積み木", -1, 0)
    canvas.text("積", 6, 0)
    canvas.put("|", 2, 0)
    assert [mark for mark, _ in canvas.lines[0]] == [" ", " ", "|", "木", "", " ", " "]


def test_every_menu_is_ascii_when_it_must_be():
    for row in (4, 5, 6, 7, 10):
        player = Player(unicode=False)
        player.send(DOWN * row + ENTER)
        assert player.text.isascii()
        assert "?" not in player.text


@pytest.mark.parametrize("colors", [8, 16, 256, 1 << 24])
@pytest.mark.parametrize("light", [None, False, True])
def test_the_seven_pieces_differ_at_every_depth(colors, light):
    palette = Palette(Profile().theme, colors, light)
    assert len({palette.resolve(hue) for hue in PIECE_HUES}) == 7
    assert palette.resolve("#ff0000") != palette.resolve("#00ff00")


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(("light", "backgrounds"), [(None, (0, 1)), (False, (0,)), (True, (1,))])
def test_colours_stand_out_from_the_background(theme, light, backgrounds):
    palette = Palette(Profile(theme).theme, 1 << 24, light)

    def contrast(color):
        own = luminance(palette.resolve(color))
        return min((max(own, other) + 0.05) / (min(own, other) + 0.05) for other in backgrounds)

    assert min(map(contrast, ("accent", "good", "danger"))) >= 3
    assert min(map(contrast, (*HUES, "#000000", "#ffffff"))) >= 1.5
