import random

import pytest

from game.coach.grades import Grade, Kind
from game.coach.grading.lines import Lines
from game.coach.grading.reasons import explain
from game.coach.review import Review
from game.engine.match import Match
from game.formats.replay.recorder import Recorder
from game.formats.script import parse_script, perform, solution_replay
from game.loading.document import Document
from game.loading.find import installed
from game.loading.setup import load_puzzle, load_setup
from tests.support import ROOT
from tests.support.coaching import bot_game, read
from tests.support.practice import place, practising

WELL = "#########. " * 4
SLOT = "####...... ###...#### ####.#####"


def verdicts_of(replay, **options):
    return list(Review(read(replay), **options).judge_all())


def recorded(board, queue, script, mode="marathon", seed=0, **changes):
    changes |= {"start.board": board.split(), "start.queue": queue.split()}
    setup = load_setup(mode=mode, settings=[Document.from_setting(*change) for change in changes.items()])
    match = Match(setup.rules, seed)
    recorder = Recorder.starting(match, setup, seed, [("You", "person")] * len(match.seats))
    for action in parse_script(script):
        perform(action, match)
    return recorder.replay()


def judged(*game, **options):
    """The verdict on the first move."""
    return verdicts_of(recorded(*game, **options))[0]


@pytest.mark.parametrize(
    ("board", "queue", "script", "text", "cells"),
    [
        ("###.###### ###.###.##", "O J L S Z T", "left hard_drop", "Covers holes in column 4.", {(3, 0), (3, 1)}),
        (
            WELL,
            "O J L S Z T",
            "right*4 hard_drop",
            "Blocks your well: it covers holes in column 10.",
            {(9, y) for y in range(4)},
        ),
        (SLOT, "T O S Z J L", "right*4 hard_drop", "A T-spin double was there.", {(3, 1), (4, 1), (5, 1), (4, 0)}),
    ],
)
def test_the_reason_names_what_differs_and_marks_it(board, queue, script, text, cells):
    reason = judged(board, queue, script, **{"queue.hold": False}).reason
    assert (reason.text.partition(" Within")[0], set(reason.cells)) == (text, cells)


def test_the_best_move_loses_nothing():
    verdict = judged(SLOT, "T O S Z J L", "cw soft_drop*20 cw hard_drop")
    assert (verdict.grade, verdict.loss, verdict.better, verdict.reason) == ("best", 0, None, None)


def test_a_hole_that_cannot_be_helped_is_no_mistake():
    assert judged("", "S Z O J L T", "left*3 hard_drop", **{"queue.hold": False}).grade in ("best", "good")


def test_a_needless_top_out_is_a_blunder_and_a_forced_one_is_not():
    tower = "...####... " * 19
    needless = judged(tower, "O O O O O O", "hard_drop", **{"entry.step_down": False})
    forced = judged("#########. " * 20, "O O O O O O", "hard_drop")
    assert (needless.grade, needless.reason.text) == ("blunder", "Leads to a top-out, which the better move avoids.")
    assert forced.grade == "best"


def test_the_goal_decides():
    script = "cw right*4 hard_drop"
    finish = judged("#########. " + "####.####. " * 2, "I O S Z J L", script, "sprint", **{"goal.lines": 1})
    miss = judged("#########.", "I O S Z J L", "hard_drop", "sprint", **{"goal.lines": 1})
    assert (finish.grade, miss.grade, miss.reason.text) == ("best", "mistake", "A single would have met the goal.")


@pytest.mark.parametrize(("mode", "is_missed"), [("sprint", True), ("marathon", False)])
def test_where_the_score_is_the_result_a_finish_can_wait(mode, is_missed):
    verdict = judged("#########. " * 3, "L I O S Z J", "left*3 hard_drop", mode, **{"goal.lines": 1})
    assert bool(verdict.reason and verdict.reason.kind is Kind.GOAL) == is_missed


def test_it_sees_only_what_the_player_could():
    verdicts = {
        judged(WELL, "O J L S Z T " + unseen, "right*4 hard_drop", seed=seed) for seed, unseen in enumerate("ISO")
    }
    assert len(verdicts) == 1


def test_a_game_that_is_cut_short_keeps_its_verdicts():
    whole, start = (verdicts_of(bot_game("easy", 1, pieces)) for pieces in (14, 9))
    assert [each.loss for each in whole[:9]] == [each.loss for each in start]


def test_planted_holes_are_caught_and_weaker_bots_lose_more():
    from tests.benchmarks.review import planted, reviewed
    from tests.support.coaching import sealed

    strong, weak = reviewed(bot_game("max", 1, 40, nodes=40_000)), reviewed(bot_game("easy", 1, 40))
    errors = list(planted([strong], sealed, random.Random(1)))
    assert (
        sum(verdict.grade in ("mistake", "blunder") and named for *_, verdict, named in errors)
        >= 0.9 * len(errors)
        > 20
    )
    assert sum(each.loss for each in weak.verdicts) > 3 * sum(each.loss for each in strong.verdicts)


def test_a_plain_style_is_no_blunder():
    game = bot_game("max", 1, 60, nodes=3000, tucks=False, objective="survival")
    assert Grade.BLUNDER not in {verdict.grade for verdict in verdicts_of(game)}


@pytest.mark.parametrize("name", installed("puzzles"))
def test_a_puzzles_solution_has_no_fault(name):
    verdicts = verdicts_of(solution_replay(load_puzzle(installed("puzzles")[name])), nodes=1000)
    assert {verdict.grade for verdict in verdicts} <= {"best", "good"}
    assert verdicts[-1].loss == 0


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/fixtures/replays").glob("*.swr"))[::3], ids=lambda path: path.stem
)
def test_any_ruleset_and_mode_can_be_reviewed_and_its_lines_played_out(path):
    from game.formats.replay.file import read_replay

    review = Review(read(read_replay(path)), nodes=300)
    for placement, verdict in zip(review.placements[:8], review.judge_all(), strict=False):
        assert 0 <= verdict.loss <= 100 and 0 <= verdict.chance <= 100
        assert bool(verdict.reason) == (verdict.grade not in ("best", "good"))
        line = review.judge.line(placement.observation, verdict.better or placement.move)
        assert 1 <= len(line) <= 1 + len(placement.observation.previews)
    assert review.verdicts or "forfeit" in path.stem


def test_undone_pieces_are_judged_from_where_they_were_played():
    session = practising()
    place(session)
    session.undo()
    place(session, "Left")
    first, second = read(session.recorder.replay()).placements
    assert (first.position, first.move.pose.x - 1) == (second.position, second.move.pose.x)


def test_a_move_that_loses_a_puzzle_says_so():
    changes = {"goal.lines": 2, "goal.within_pieces": 2, "queue.hold": False}
    verdict = judged("####...... ##....#### ##....####", "O O", "hard_drop", **changes)
    assert (verdict.grade, verdict.reason.text) == (
        Grade.BLUNDER,
        "The better move meets the goal with the next piece. After this one, the bot finds no way to.",
    )


def test_spins_are_no_reason_in_a_race():
    reasons = [each.reason.text for each in verdicts_of(bot_game("easy", 3, 30, mode="dig")) if each.reason]
    assert reasons and not any("spin" in text for text in reasons)


def test_every_reason_has_cells_to_show():
    games = (bot_game("easy", 2, 30, rules="cascade"), bot_game("normal", 2, 60))
    verdicts = [each for game in games for each in verdicts_of(game) if each.reason]
    assert all(each.reason.cells and each.reason.later <= len(each.lines[each.reason.on_better]) for each in verdicts)
    assert any(each.reason.later for each in verdicts)
    assert all(each.lines[0] and each.lines[1] for each in verdicts if "after this one" in each.reason.text)


def test_a_missed_clear_names_the_hole_that_it_opens():
    board = "######.... .######### .#########"
    reviews = [
        Review(read(recorded(board, "I", script, "sprint"))) for script in ("left*2 hard_drop", "right*3 hard_drop")
    ]
    reason = explain(Lines(reviews[0].judge.analyst, *(review.played_line(0, 1) for review in reviews)))
    assert reason.text.startswith("A single was there, which opens the holes in column 1.")
    assert set(reason.cells) == {(0, 0), (0, 1)}
