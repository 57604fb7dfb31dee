from itertools import permutations
from random import Random

import pytest

from components.events import Cleared
from components.lock import Spin
from game.base.folders import SHIPPED
from game.coach.training.opener_bags import deal_for
from game.engine.match import Match
from game.loading.openers import load_opener
from game.mods.check import check_file
from systems.mechanics.building import Hand, Progress, line_of, way_through
from systems.mechanics.rulebook import Rulebook
from tests.support.openers import bags_that_build, modern, play_target

PERFECT = "perfect clear"
# Of the 5,040 first bags, with hold and the mirror image, as swng/opener_db counts them; and what each pays.
SHIPPED_OPENERS = {
    "ajanba": (2084, [2, 2]),
    "albatross": (3612, [2, 3]),
    "dot-cannon": (5040, [3]),
    "dt-cannon": (4704, [2, 3]),
    "gamushiro": (5040, [3]),
    "grace": (1160, PERFECT),
    "hachispin": (3416, [1, 3]),
    "honey-cup": (2688, [3]),
    "kuromitsu": (4492, [3]),
    "mko": (2184, [2]),
    "mountainous-2": (5040, [3]),
    "mr-t-spin": (2884, [1, 3]),
    "olive": (2856, [3]),
    "pancake": (4480, [3]),
    "pelican": (2940, [2, 2]),
    "perfect-clear": (5004, PERFECT),
    "satsuki": (4032, [3]),
    "single-double": (3780, [1, 2]),
    "stray-cannon": (4536, [3]),
    "tki": (3560, [2]),
}
QUARTER_TURNS = Rulebook(modern(rotation={"half_turn": False}))


def shipped(name):
    return load_opener(SHIPPED / "openers" / f"{name}.toml")


def test_all_are_listed_here_and_pass_the_check():
    paths = sorted((SHIPPED / "openers").iterdir())
    assert [path.stem for path in paths] == sorted(SHIPPED_OPENERS)
    assert {check_file(path).kind for path in paths} == {"opener"}


@pytest.mark.parametrize("name", SHIPPED_OPENERS)
def test_the_first_bags_that_build_it(name):
    firsts = dict.fromkeys(line.pictures[0] for line in shipped(name).lines)
    if name == "dt-cannon":  # its third picture, on a flat I, is not among those counted
        firsts = [picture for picture in firsts if picture.source != (0, 2)]
    assert bags_that_build(QUARTER_TURNS, [line_of([picture]) for picture in firsts]) == SHIPPED_OPENERS[name][0]


def test_the_published_chance_of_the_perfect_clear_with_the_i_held():
    lines = [line for line in shipped("perfect-clear").lines if line.pictures[0].source == (0, 0)]
    lines = lines[: len(lines) // 2]
    built = sum(step.cells for step in lines[0].pictures[0].steps)
    start = Progress(QUARTER_TURNS, [line_of(line.pictures[1:]) for line in lines]).on(built)
    solved = [way_through(start, Hand(queue, "I")) is not None for queue in permutations("IJLOSTZ", 4)]
    assert f"{sum(solved) / len(solved):.2%}" == "84.64%"


@pytest.mark.parametrize("name", SHIPPED_OPENERS)
def test_it_pays_off_in_the_engine(name):
    """Both ways round, and in lines from all over its file."""
    rules, lines, pays = modern(), shipped(name).lines, SHIPPED_OPENERS[name][1]
    book, paid = Rulebook.of(rules), []
    for line in lines[:: 1 + len(lines) // 12]:
        start = Progress(book, [line])
        dealt = deal_for(start, Random(1))
        assert dealt, line.pictures[-1].source
        way = way_through(start, Hand(dealt))
        # A spare piece has no one place, so the queue is cut down to the pieces that have.
        match = Match(rules, queue=[turn.target.piece for turn in way if turn.target])
        events = [
            event for turn in way if turn.target for event in play_target(match, turn.target._replace(held=False))
        ]
        clears = [event for event in events if isinstance(event, Cleared) and event.rows]
        if pays == PERFECT:
            assert clears[-1].perfect and not match.seats[0].board
        else:
            paid.append([len(clear.rows) for clear in clears if clear.spin is Spin.FULL])
            assert paid[-1] and paid[-1] == pays[: len(paid[-1])]
    assert pays == PERFECT or pays in paid
