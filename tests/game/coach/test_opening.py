import pytest

from components.board import GARBAGE
from components.lock import Spin
from game.coach.openers import Opening, opening_of
from game.coach.placements import PlacementWatcher, target_for
from game.engine.match import Match
from game.loading.rules import load_rules
from systems.mechanics.grid import make_grid
from systems.mechanics.rulebook import Rulebook
from tests.support.openers import TKI, modern, play_target

RULES = modern()
BOOK = Rulebook.of(RULES)


def moves(order, *picture):
    """The pieces of a picture, in this order. A `!` after one makes it a spin."""
    cells = [(mark, (x, y)) for y, row in enumerate(reversed(picture)) for x, mark in enumerate(row)]
    return [
        target_for(
            BOOK,
            word[0].upper(),
            [cell for mark, cell in cells if mark == word[0]],
            Spin.FULL if "!" in word else Spin.NONE,
            False,
        )
        for word in order.split()
    ]


def played(targets, queue=""):
    match = Match(RULES, queue=[*(target.piece for target in targets), *queue])
    watcher = PlacementWatcher(match)
    return [watcher.observe(play_target(match, target)) for target in targets]


def lifted(placements, first, rows):
    """As if garbage had risen just before a move."""

    def lift(placement):
        grid, pose = placement.observation.grid, placement.move.pose
        grid = make_grid(grid.width, grid.height, [*[bytes([0, *[GARBAGE] * 9])] * rows, *grid.rows])
        move = placement.move._replace(pose=pose._replace(y=pose.y + rows))
        return placement._replace(observation=placement.observation._replace(grid=grid), move=move)

    return [*placements[:first], *map(lift, placements[first:])]


DT = (
    "..ll....ss",
    "...lzz.ssi",
    "jj.lTzzooi",
    "j..TTTIooi",
    "jtttSSIZZi",
    "OOtSSLIJZZ",
    "OO.LLLIJJJ",
)
TRIPLE = (
    "........OO",
    "........OO",
    "..........",
    "..........",
    "..T.......",
    ".TT.......",
    "..T.......",
)
FIRST_BAG = "O L I J S Z T"


def test_a_dt_cannon_is_followed_through_both_spins_with_a_spare_piece_between():
    game = played([*moves(f"{FIRST_BAG} j o i z l s t!", *DT), *moves("O T!", *TRIPLE)])
    assert [each.facts.lines for each in game[13:]] == [2, 0, 3]
    assert opening_of(BOOK, game) == Opening("DT cannon", 16, True, ())
    assert opening_of(BOOK, game[:15])[:3] == ("DT cannon", 14, False)
    assert opening_of(BOOK, lifted(game, 9, 3)) == Opening("DT cannon", 16, True, ())


def test_any_order_that_builds_it_even_across_bags():
    game = played(moves("J L O j I Z S T i o z l s t!", *DT))
    assert opening_of(BOOK, game)[:3] == ("DT cannon", 14, False)


def test_the_mirror_image():
    game = played(moves("I O Z S J T!", "...Z.SS..J", "OOZZSSTTTJ", "OOZIIIITJJ"))
    assert opening_of(BOOK, game) == Opening("TKI", 6, True, ())


@pytest.mark.parametrize("rows", [0, 2])
def test_a_wrong_piece_ends_it_and_the_right_place_is_given(rows):
    right = moves(f"{FIRST_BAG} j", *DT)
    wrong = right[-1]._replace(pose=right[-1].pose._replace(x=7, y=3, state=0))
    name, count, finished, expected = opening_of(BOOK, lifted(played([*right[:-1], wrong], "OIZLST"), 4, rows))
    assert (name, count, finished) == ("DT cannon", 7, False)
    assert right[-1]._replace(pose=right[-1].pose._replace(y=2 + rows)) in expected
    assert {(target.piece, target.held) for target in expected} == {("J", False), ("O", True)}


def test_one_wrong_piece_in_the_first_bag_leaves_the_intent_plain_but_two_do_not():
    one = played(moves("L I O J S Z T", *DT[:5], ".OOSSLIJZZ", ".OOLLLIJJJ"))
    assert opening_of(BOOK, one)[:3] == ("DT cannon", 2, False)
    assert opening_of(BOOK, one[:6]) is None


def test_the_spin_must_be_a_spin_and_clear_its_rows():
    early = played(moves("I Z S L T!", "L..ZZ.S...", "LTTTZZSS..", "LLTIIIIS.."), "O")
    assert opening_of(BOOK, early)[:3] == ("TKI", 4, False)


def test_plain_stacking_and_other_rules_have_no_opener():
    flat = played(moves("I O L J T S", "S.........", "SS..T.....", "JS.TTT....", "JJJ.OO..L.", "IIIIOOLLL."))
    assert opening_of(BOOK, flat) is opening_of(BOOK, []) is None
    game = played(moves(FIRST_BAG, *DT))
    assert opening_of(BOOK, game)
    assert opening_of(BOOK, lifted(game, 0, 1)) is None
    assert [opening_of(Rulebook(load_rules(name)), game) for name in ("four-wide", "pentomino")] == [None, None]


def test_a_players_file_is_used_once_it_is_sound(home, write):
    shifted = ["..L..ZZ.S.", "OOLTTTZZSS", "OOLLTIIIIS"]
    game = played(moves("I O Z S L T!", *shifted))
    path = write("home/openers/mine.toml", "stage = [")
    assert opening_of(BOOK, game) is None
    assert opening_of(BOOK, played(moves(FIRST_BAG, *DT))).name == "DT cannon"
    path.write_text(TKI[: TKI.index("board")] + f"board = {shifted}")
    assert opening_of(BOOK, game) == Opening("Mine", 6, True, ())
