import pytest

from game.base.folders import SHIPPED
from game.loading.openers import MAX_LINES, installed_openers, load_opener
from tests.support.openers import TKI

LATER = '\n[[stage]]\nboard = [\n    "........OO",\n    "#..##.#.OO",\n]\n'
NO_ROOF = TKI[: TKI.index("board")] + 'board = ["J...T.....", "JJJTTTIIII"]'


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (
            TKI.replace("LTTTZZSSOO", "LTTTZZSSO"),
            ":8: stage[1].board[2]: a picture is 10 cells wide, and this row has one of 9.",
        ),
        (
            TKI.replace("L..ZZ", "LX.ZZ"),
            ":7: stage[1].board[1]: 'X' is no piece. Use I J L O S T Z, # and the full stop.",
        ),
        (
            TKI.replace('SOO",\n]', 'SOO ..........",\n]'),
            ":9: stage[1].board[3]: the first row has 1 side by side, and this one has 2.",
        ),
        (TKI.replace("L..ZZ.S", "L..Z..S"), ":7: stage[1].board[1]: picture 1: Z has 3 cells, not 4."),
        (TKI.replace("L..ZZ.S", "L...ZZS"), ":7: stage[1].board[1]: picture 1: Z is not shaped like Z."),
        (TKI.replace("S...", "SIII"), ":7: stage[1].board[1]: picture 1: I has 7 cells, not 4. Draw a second I as i."),
        (TKI.replace('spin = "T"', 'spin = "J"'), ":5: stage[1].spin: picture 1 has no J."),
        (
            TKI.replace("OO", ".."),
            ":5: stage[1].spin: picture 1: T lies in no full row, so its spin would clear nothing.",
        ),
        (
            TKI + LATER.replace("#..##", "#..#."),
            ":13: stage[2].board: picture 1: no earlier stage leaves just the cells that are drawn as #",
        ),
        (TKI.replace("spin", "spare = 1\nspin") + LATER, ":14: stage[2].board: picture 1: no earlier stage leaves"),
        (TKI + LATER.replace("OO", ".."), ":13: stage[2].board: picture 1 has no piece in it."),
        (
            TKI
            + LATER.replace(
                '[\n    "........OO",\n    "#..##.#.OO"', '[\n    "........OO",\n    "........OO",\n    "#..##.#..."'
            ),
            ":13: stage[2].board: picture 1: no order of its pieces builds it.",
        ),
        (
            NO_ROOF,
            "Each must reach its place and rest there, and T must spin in.",
        ),
        (TKI.replace("board", "bord"), ':6: stage[1].bord: unknown key. Did you mean "board"?'),
        ('kind = "opener"\n', "stage"),
    ],
)
def test_a_bad_shape_is_named_with_its_line(cli, write, text, error):
    path = write("mine.toml", text)
    code, _, err = cli("check", path)
    assert code == 1 and str(path) in err and error in err


def test_stages_are_joined_by_their_boards_and_mirrored(write):
    second = LATER.replace('OO",', 'OO  .OO.......",', 1).replace('#.OO",', '#.OO  #OO##.#...",')
    opener = load_opener(write("mine.toml", TKI + second))
    assert [[picture.source for picture in line.pictures] for line in opener.lines] == [
        [(0, 0), (1, 0)],
        [(0, 0), (1, 1)],
    ] * 2
    assert ["".join(sorted(step.piece for step in line.steps)) for line in opener.lines[::2]] == ["ILOOSTZ", "IJOOSTZ"]


def test_too_many_ways_through_are_refused(cli, write):
    def stage(*rows):
        return f"[[stage]]\nboard = {[' '.join([row] * 10) for row in rows]}\n"

    text = (
        stage("IIII......")
        + stage("####IIII..")
        + stage("IIII......", "########..")
        + stage("####IIII..", "########..")
    )
    code, _, err = cli("check", write("mine.toml", text))
    assert code == 1 and f"up to {MAX_LINES:,} ways through it" in err


def test_new_list_show_pack_and_install(cli, home, tmp_path, monkeypatch):
    assert cli("new", "openers/Mine")[0] == 0
    path = home / "openers" / "Mine.toml"
    assert "an opener of this name exists already" in cli("new", "openers/tki")[2]
    lines = path.read_text().partition("to use this one.")
    path.write_text(lines[0] + lines[1] + lines[2].replace("\n# ", "\n"))
    assert cli("check", "openers/mine")[:2] == (0, f"{path}: ok (opener)\n")
    assert len(installed_openers().openers["mine"].lines[0].pictures) == 2
    assert cli("show", "tki")[1] == (SHIPPED / "openers" / "tki.toml").read_text()
    assert cli("pack", "mine", "--out", tmp_path / "mine.swpack")[0] == 0
    monkeypatch.setenv("STACKWRIGHT_HOME", str(tmp_path / "other"))
    assert "mine" not in installed_openers().openers
    assert "Train it in the game" in cli("install", tmp_path / "mine.swpack")[1]
    assert "mine" in installed_openers().openers
    assert "My own opener." in cli("list")[1].partition("\nopeners\n")[2]


def test_a_broken_file_is_listed_and_harms_no_other(cli, write):
    write("home/openers/bad.toml", b"\xff\xfe\x00")
    write("home/openers/folder.toml/inner", "")
    openers, broken = installed_openers()
    assert ("tki" in openers, sorted(broken)) == (True, ["bad", "folder"])
    assert cli("list")[1].count("BROKEN") == 2
