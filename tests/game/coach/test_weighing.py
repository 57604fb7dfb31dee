"""A loss comes from the fitted prices, and is flagged only with a reason."""

import numpy as np
import pytest

from assets.coach.make_scales import prices
from game.coach.grades import INACCURACY, MISTAKE, Grade, Kind, Reason
from game.coach.grading import weighing
from game.coach.grading.chances import Scale
from game.coach.grading.weighing import Standing
from game.coach.summary import Summary
from game.ui.review_words import comment_on, moments_of
from tests.game.coach.test_review import SLOT, judged
from tests.game.coach.test_technique import facts

EVEN = Standing(Scale(1, 0.1), 50)
HOLE = Reason("Covers a hole in column 1.", Kind.HOLE)


def test_the_same_cost_loses_most_in_an_even_round():
    losses = [EVEN.scale.loss(chance, 4) for chance in (0, 5, 50, 95, 100)]
    assert losses == [0, 1.59, 9.87, 2.28, 0]


@pytest.mark.parametrize(
    ("scale", "grade"),
    [
        (Scale(0, 0.1), Grade.BEST),
        (Scale(0, 0.1, cover=2), Grade.INACCURACY),
        (Scale(0, 0.1, cover=2, cell=3), Grade.MISTAKE),
        (Scale(0, 0.1, cover=2, cell=3, seal=4), Grade.BLUNDER),
    ],
)
def test_a_hole_is_graded_by_its_fitted_price_and_nothing_else(monkeypatch, scale, grade):
    monkeypatch.setattr(weighing, "scale_of", lambda _: scale)
    assert judged("###.###### ###.###.##", "O J L S Z T", "left hard_drop", **{"queue.hold": False}).grade == grade


@pytest.mark.parametrize(
    ("loss", "reason", "grade", "doubt"),
    [(25, HOLE, Grade.BLUNDER, 0), (25, None, Grade.GOOD, 25), (2, HOLE, Grade.GOOD, 0), (0, None, Grade.BEST, 0)],
)
def test_a_loss_with_no_reason_is_only_a_doubt(loss, reason, grade, doubt):
    verdict = EVEN.verdict(loss, "a move", reason)
    assert (verdict.grade, verdict.doubt, bool(verdict.reason)) == (grade, doubt, grade is Grade.BLUNDER)
    assert verdict.chance + verdict.loss == 50


def test_a_doubt_is_not_passed_off_as_a_small_loss_and_the_large_ones_can_be_visited():
    verdicts = [EVEN.verdict(loss, "a move") for loss in (1, INACCURACY, MISTAKE, 14)]
    assert [comment_on(each) for each in verdicts[:3]] == [
        "Little is lost against the bot's move.",
        "The bot prefers its own move for no reason that the boards make plain.",
        "The bot prefers its own move by 10 points, for no reason that the boards make plain.",
    ]
    moments = moments_of(Summary.of(facts(4), verdicts), facts(4), verdicts)
    assert next(each.indexes for each in moments if each.key == "8") == (3, 2)


def test_the_fit_finds_each_price_and_leaves_out_a_negative_one():
    amounts = np.array([(1, 0, 0), (1, 2, 0), (1, 0, 1), (1, 0, -1)], float)
    better = (amounts @ (3, 0.5, -1))[:, None]
    assert prices(amounts, better, 0 * better) == pytest.approx([3, 0.5, 0])


@pytest.mark.parametrize(("mode", "grade"), [("marathon", Grade.MISTAKE), ("versus", Grade.BLUNDER)])
def test_to_pass_up_points_is_no_blunder_whatever_its_price(monkeypatch, mode, grade):
    monkeypatch.setattr(weighing, "scale_of", lambda _: Scale(10, 1))
    verdict = judged(SLOT, "T O S Z J L", "right*4 hard_drop", mode, **{"queue.hold": False})
    assert (verdict.grade, verdict.reason.kind) == (grade, Kind.CLEAR)
