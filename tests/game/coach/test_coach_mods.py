"""Practice, hints, reviews and saved puzzles under triggers and stages."""

import pytest

from components.commands import Ending
from game.bots.compiler import SearchLoader
from game.coach.grades import Grade, Kind
from game.coach.review import Review
from game.coach.training.hints import Hinter
from game.coach.training.puzzle_file import save_puzzle
from game.engine.match import Match
from game.formats.replay.recorder import Recorder
from game.formats.script import parse_script, perform
from game.loading.setup import load_puzzle
from tests.support.coaching import bot_game, read
from tests.support.desktop import wait_for
from tests.support.dojo import install_dojo, plan
from tests.support.games import GAMES, play, state
from tests.support.practice import place, played_back, practising

SLOT = ["####......", "###...####", "####.#####"]
WELL = ["#########."] * 4


@pytest.fixture(autouse=True)
def _dojo(home):
    install_dojo(home)


def first_verdict(rules, script, changes):
    setup = plan(rules, "marathon", changes).setup
    match = Match(setup.rules)
    recorder = Recorder.starting(match, setup, 0, [("You", "person")])
    for action in parse_script(script):
        perform(action, match)
    return next(Review(read(recorder.replay()), nodes=3000).judge_all())


def hint(session):
    loader = SearchLoader(print)
    hinter = Hinter(session, lambda: loader)
    session.settled()
    hinter.toggle()
    wait_for(lambda: hinter.follow() or hinter.outcome)
    hinter.close()
    return hinter.outcome


def test_undo_restores_the_counters_the_stage_and_a_trigger_that_fires_once():
    def standing():
        return session.seat.counters["belt"], session.seat.stage, len(session.seat.next)

    session = practising("dojo")
    place(session)
    place(session)
    assert standing() == (2, "dark", 0)
    session.undo()
    assert standing() == (1, "", 5)
    session.redo()
    assert standing() == (2, "dark", 0)
    session.undo()
    place(session, "Left")
    assert standing() == (2, "dark", 0)
    assert state(played_back(session)) == state(session.match)


def test_a_quad_is_the_best_move_unless_a_trigger_makes_it_lose():
    changes = {"start.board": WELL, "start.queue": [*"IOSZJL"], "queue.hold": False}
    usual, doubles = (first_verdict(rules, "cw right*4 hard_drop", changes) for rules in ("modern", "tsd"))
    assert usual.grade in (Grade.BEST, Grade.GOOD)
    assert (doubles.grade, doubles.reason.kind) == (Grade.BLUNDER, Kind.LOST_GAME)


def test_a_piece_that_clears_nothing_is_a_blunder_in_combo():
    changes = {"options.loose.value": 3, "start.queue": [*"ITLJSZ"], "queue.hold": False}
    flat, upright = (first_verdict("combo", script, changes) for script in ("hard_drop", "cw hard_drop"))
    assert (flat.grade, upright.grade, upright.reason.kind) == (Grade.BEST, Grade.BLUNDER, Kind.LOST_GAME)


def test_passing_up_the_last_mission_is_a_mistake():
    changes = {"counters.task": 9, "start.board": WELL, "start.queue": [*"IOSZJL"], "queue.hold": False}
    finish, miss = (first_verdict("missions", script, changes) for script in ("cw right*4 hard_drop", "hard_drop"))
    assert (finish.grade, miss.grade, miss.reason.kind) == (Grade.BEST, Grade.MISTAKE, Kind.GOAL)


@pytest.mark.parametrize("stage", ["", "roll"])
def test_a_covered_well_is_named_in_master_even_where_nothing_scores(stage):
    changes = {"start.board": WELL, "start.queue": [*"OJ"], "triggers.begin": {"on": "start", "stage": stage}}
    verdict = first_verdict("master", "right*4 settle", changes)
    assert verdict.grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert "holes in column 10" in verdict.reason.text


@pytest.mark.parametrize("rules", ["tsd", "missions"])
def test_a_strong_bot_loses_less_than_a_weak_one(rules):
    def mean_loss(replay):
        losses = [verdict.loss for verdict in Review(read(replay), nodes=3000).judge_all()]
        return sum(losses) / len(losses)

    strong, weak = bot_game("max", 1, 15, rules, nodes=8000), bot_game("easy", 1, 15, rules)
    assert 2 * mean_loss(strong) < mean_loss(weak)


@pytest.mark.parametrize(
    ("rules", "changes", "rows"),
    [
        ("tsd", {"start__board": SLOT, "start__queue": [*"TOSZJL"], "counters__doubles": 19}, 2),
        ("missions", {"start__board": WELL, "start__queue": [*"IOSZJL"], "counters__task": 9}, 4),
    ],
)
def test_a_hint_meets_the_goal(rules, changes, rows):
    outcome = hint(practising(rules, **changes))
    assert (len(outcome.rows), outcome.ending) == (rows, Ending.GOAL)


def test_a_hint_keeps_a_combo_going():
    outcome = hint(practising("combo"))
    assert (len(outcome.rows), outcome.ending) == (1, None)


def test_a_hint_in_master_takes_a_quad():
    assert len(hint(practising("master", start__board=WELL * 3, start__queue=[*"IO"])).rows) == 4


@pytest.mark.parametrize("rules", [name for name in GAMES if name != "big"])  # ten wide
def test_a_saved_puzzle_has_its_own_board_and_goal_whatever_game_it_came_from(cli, rules):
    session = practising(rules)
    position = session.settled()._replace(rows=(bytes([1, 1, 1, 0, 0, 0, 0, 1, 1, 1]),), piece="I")
    path = save_puzzle(session.book, rules, position, "2 lines", 5)
    match = Match(load_puzzle(path).rules)
    assert (match.seats[0].board, cli("check", path)[0]) == (["###....###"], 0)
    play(match, "settle settle")
    assert (match.seats[0].lines, match.over) == (1, False)


def test_a_saved_puzzle_keeps_the_stage_and_the_counters_that_its_formulas_read():
    session = practising("dojo", scoring__points="100 * belt")
    place(session)
    place(session)
    match = Match(load_puzzle(save_puzzle(session.book, "dojo", session.position, "1 line", 5)).rules)
    play(match, "settle")
    assert (match.seats[0].score, match.rules.queue.hold) == (200, False)
