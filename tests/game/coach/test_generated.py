"""Generated drills: that they can be solved, vary and get harder."""

from itertools import product

import pytest

from components.board import GARBAGE
from components.commands import Ending, SetGravity, SetPosition
from components.lock import Spin
from game.coach.outcome import Outcome
from game.coach.training.generated.course import Course
from game.coach.training.generated.drill import LEVELS, Topic, obstacle
from game.coach.training.generated.generator import Generator
from game.engine.match import Match
from game.loading.find import installed
from systems.bot.router import Router
from systems.bot.tables import Tables
from tests.support.generated import play_steps, rules_for_drills

_RULES = {
    "modern": {},
    "league": {},
    "classic": {},
    "pentomino": {},
    "four-wide": {},
    "cascade": {},
    "candy": {},
    "master": {},
    "srs-plus": {"board.width": 7, "queue.hold": False},
}
_SPINLESS = ("classic", "pentomino", "master")


def set_out(drill):
    match = Match(drill.rules)
    match.send(SetGravity(False))
    match.send(SetPosition(drill.position))
    return match


def solves(drill):
    match = set_out(drill)
    play_steps(match, drill.solution)
    return match.seats[0].ending is Ending.GOAL


@pytest.mark.parametrize(("name", "topic"), [*product(_RULES, Topic)])
def test_every_solution_meets_its_goal_in_the_engine(name, topic):
    rules = rules_for_drills(name, _RULES[name])
    if topic is Topic.SPINS and name in _SPINLESS:
        assert obstacle(topic, rules).startswith("Nothing counts as a spin under")
        return
    assert not obstacle(topic, rules)
    generator = Generator(topic, rules)
    drills = [generator.make(seed % 5, seed) for seed in range(10)]
    assert all(map(solves, drills))
    assert len({drill.position for drill in drills}) == len(drills)


def test_every_shipped_ruleset_has_a_dig():
    for name in installed("rules"):
        assert solves(Generator(Topic.DIGGING, rules_for_drills(name)).make(0, 1)), name


@pytest.mark.parametrize("topic", Topic)
def test_each_level_asks_for_what_it_says_with_all_pieces_in_sight(topic):
    generator = Generator(topic, rules_for_drills())
    for number, level in enumerate(LEVELS[topic]):
        drill = generator.make(number, 5)
        assert len(drill.solution) == drill.rules.goal.within_pieces == level.pieces
        assert (drill.rules.goal.garbage_rows or 0) == level.rows
        assert not drill.position.dealer.pinned
        assert set(b"".join(drill.position.rows)) - {0, GARBAGE}, "pieces were played on it"
        assert drill == generator.make(number, 5)


def test_only_the_first_level_of_spins_has_its_slot_ready():
    generator = Generator(Topic.SPINS, rules_for_drills())
    for level, seed in product((0, 1, 3), range(4)):
        drill = generator.make(level, seed)
        match = set_out(drill._replace(position=drill.position._replace(piece="T")))
        router, seen = Router(Tables(match.book, "survival")), match.seats[0].observation()
        spins = [move for move in map(router.target, router.landings(seen, False)) if move.spin is Spin.FULL]
        assert any(Outcome(match.book, seen, move).ending is Ending.GOAL for move in spins) == (level == 0)


def test_where_being_stuck_makes_only_a_mini_spin_that_is_the_goal():
    rules = rules_for_drills("modern", {"pieces.T.spin": "none", "spins.immobile": "mini"})
    drill = Generator(Topic.SPINS, rules).make(0, 1)
    assert drill.rules.goal.spin == "mini"
    assert solves(drill)


def test_the_level_follows_first_tries():
    course, levels = Course(Topic.PERFECT_CLEARS, rules_for_drills(), seed=1), []
    for solved in (True, True, True, True, False, True, False, False):
        levels.append(len(course.take().solution))
        course.count(solved)
        course.count(True)
    assert levels == [2, 2, 3, 3, 4, 4, 4, 4]
    assert (course.level, course.solved, course.tried, course.streak) == (1, 5, 8, 0)
