"""What the review makes of plans, hands and opponents."""

from types import SimpleNamespace

import pytest

from game.coach.grades import MISTAKE, Kind, Reason, Verdict
from game.coach.grading.hindsight import Hindsight
from game.coach.grading.lines import Lines
from game.coach.grading.praise import praise
from game.coach.grading.reasons import explain, opener_left
from game.coach.outcome import Outcome
from game.coach.review import Review
from game.coach.summary import Facts, Summary, turning_point
from game.engine.match import Match
from tests.game.coach.test_opening import BOOK, DT, FIRST_BAG, RULES, TRIPLE, lifted, moves, played
from tests.game.coach.test_review import WELL, judged, recorded, verdicts_of
from tests.support.coaching import bot_game, read

CANNON = [*moves(f"{FIRST_BAG} j o i z l s t!", *DT), *moves("O T!", *TRIPLE)]


def review_of(placements):
    match = Match(RULES)
    reader = SimpleNamespace(
        playback=SimpleNamespace(replay=None, match=match), placements=placements, book=BOOK, seat=0
    )
    return list(Review(reader).judge_all())


def test_an_opener_is_named_has_no_fault_and_is_praised():
    verdicts = review_of(played(CANNON, "IJLSZ"))
    assert {(each.book, each.loss) for each in verdicts} == {("DT cannon", 0)}
    assert [each.praise for each in verdicts if each.praise] == [verdicts[-1].praise] == ["A clean DT cannon."]


def test_a_piece_a_column_off_is_where_the_opener_went_wrong():
    right = CANNON[8]
    wrong = right._replace(pose=right.pose._replace(x=right.pose.x + 1))
    verdict = review_of(played([*CANNON[:8], wrong], "IZLST"))[8]
    assert (verdict.reason.kind, verdict.better, verdict.book) == (Kind.OPENER, right, None)
    assert verdict.reason.text == "The DT cannon went wrong here. It needed the O on the marked cells."


@pytest.mark.parametrize("rows", [0, 2])
def test_a_set_up_is_cleared_only_once_its_spins_are_made(rows):
    game = lifted(played(CANNON), 12, rows)
    roofs = [index for index, each in enumerate(game[:13]) if Outcome(BOOK, each.observation, each.move).covered]
    assert len(roofs) >= 2
    assert all(Hindsight(BOOK, game).clears(index) for index in roofs)
    assert not any(Hindsight(BOOK, game[:13]).clears(index) for index in roofs)


def test_a_spin_elsewhere_does_not_clear_a_needless_hole():
    script = "right*4 hard_drop cw soft_drop*20 cw hard_drop"
    reader = read(recorded("####....#. ###...#### ####.#####", "O T I J L S", script, **{"queue.hold": False}))
    assert [each.facts.lines for each in reader.placements] == [0, 2]
    assert Hindsight(reader.book, reader.placements).outcome(0).covered
    assert not Hindsight(reader.book, reader.placements).clears(0)


@pytest.mark.parametrize(("clears", "is_cleared"), [(6, True), (5, False)])
def test_stacking_for_a_long_combo_is_cleared_by_it(clears, is_cleared):
    script = "left*4 hard_drop " + "right*3 hard_drop " * clears
    reader = read(recorded("######.... " * 8, "O " + "I " * 12, script, **{"queue.hold": False}))
    assert Hindsight(reader.book, reader.placements).clears(0) == is_cleared
    last = list(Review(reader, known=[Verdict(0, 50)] * clears).judge_all())[-1]
    assert (last.praise == "A combo of 6 clears.") == is_cleared


def test_a_perfect_clear_that_is_given_up_is_a_mistake_and_is_shown():
    verdict = judged("####....## ####...### ####..#### ####...###", "T S J L O Z", "left*3 hard_drop", "versus")
    assert verdict.loss >= MISTAKE and verdict.reason.kind is Kind.PERFECT_CLEAR
    assert verdict.reason.text.startswith("Gives up a perfect clear in 3 pieces: ")
    assert (verdict.reason.on_better, verdict.reason.later, len(verdict.lines[1]) >= 2) == (True, 2, True)


@pytest.mark.parametrize(("script", "is_misdrop"), [("right*3", True), ("left right left right*4", False)])
def test_a_misdrop_is_a_column_off_a_good_move_with_the_presses_to_match(script, is_misdrop):
    board = ".#####..## .#####..## " + ".######### " * 2 + "####.##### " * 3
    verdict = judged(board, "O I L S Z J", f"{script} hard_drop", **{"queue.hold": False})
    assert (verdict.reason.kind, verdict.misdrop, verdict.better.pose.x) == (Kind.HOLE, is_misdrop, 6)


@pytest.mark.parametrize(("row", "is_flagged"), [(".........#", True), (".......###", False)])
def test_a_sealed_hole_is_flagged_unless_the_next_piece_lifts_its_lid(row, is_flagged):
    verdict = judged(f"{row} #####.#### ####.#####", "I J O L S Z", "hard_drop", "sprint", **{"queue.hold": False})
    assert bool(verdict.reason) == is_flagged


def test_the_chance_to_win_follows_the_opponents_board():
    game = read(bot_game("normal", 1, 12, mode="versus"))
    judge, own = Review(game).judge, game.placements[-1]
    cheese = BOOK.grid_from(["#" * x + "." + "#" * (9 - x) for x in (0, 5, 2, 7) * 4])
    buried = own.rival._replace(grid=cheese)
    even, ahead = (judge.judge(own.observation, own.move, rival).chance for rival in (own.rival, buried))
    assert 25 < even < 75
    assert ahead > even + 10


def test_attack_that_would_have_cancelled_is_the_reason():
    reviews = [Review(read(recorded(WELL * 2, "I O", f"{keys} hard_drop", "versus"))) for keys in ("", "cw right*4")]
    lines = [
        [Outcome(each.book, each.placements[0].observation._replace(incoming=((5, 0),)), each.placements[0].move)]
        for each in reviews
    ]
    reason = explain(Lines(reviews[0].judge.analyst, *lines))
    assert reason.kind is Kind.CANCEL
    assert reason.text == "5 rows were coming. A quad would have cancelled 4."


def facts(count=20, **changed):
    usual = Facts("T", 0, "none", 0, 0, 0, 0, 0.5, 0)
    return [
        usual._replace(**{name: by.get(index, getattr(usual, name)) for name, by in changed.items()})
        for index in range(count)
    ]


def test_in_a_sprint_pauses_and_extra_presses_lose_time():
    plain = ["left*4", "left*2", "", "right*2", "right*4"] * 2
    keys = [*plain[:6], "wait:200 left*2", "left right " * 6, *plain[8:]]
    script = " ".join(f"wait:20 {each} hard_drop" for each in keys)
    sprint, marathon = (verdicts_of(recorded("", "O " * 16, script, mode)) for mode in ("sprint", "marathon"))
    assert [each.reason.kind for each in sprint[6:8]] == [Kind.PAUSE, Kind.FINESSE]
    assert sprint[6].reason.text == "Took 3.7 s, where your usual move takes 0.4."
    assert not any(each.reason and each.reason.kind in (Kind.PAUSE, Kind.FINESSE) for each in marathon)


def test_the_summary_keeps_misdrops_out_of_the_habit_and_lists_pauses():
    hole, spin = (Verdict(loss, 50, reason=Reason("", kind)) for loss, kind in ((9, Kind.HOLE), (3, Kind.SPIN)))
    verdicts = [Verdict(0, 50)] * 18 + [hole._replace(misdrop=True), spin]
    summary = Summary.of(facts(seconds={0: 9, 4: 2, 7: 3, 9: 1}, extra_presses={3: 2}), verdicts)
    assert (summary.habit, summary.misdrops, summary.pauses, summary.finesse_faults) == ((Kind.SPIN, 1), 1, (7, 4), 1)


@pytest.mark.parametrize(("losses", "accuracy"), [([0] * 20, 100), ([3] * 20, 50), ([60] + [0] * 19, 50)])
def test_accuracy_halves_with_three_points_of_mean_loss_however_they_are_spread(losses, accuracy):
    assert Summary.of(facts(), [Verdict(each, 40) for each in losses]).accuracy == accuracy


@pytest.mark.parametrize(("won", "move"), [(True, 4), (False, 5)])
def test_the_round_turned_where_the_winner_went_ahead_for_good(won, move):
    chances = [55, 45, 60, 40, 70, 80] if won else [55, 45, 60, 40, 70, 20]
    assert turning_point([Verdict(0, each) for each in chances], won) == move


@pytest.mark.parametrize(
    ("dug", "said"), [({2: 2, 4: 2, 6: 2}, "A good dig: 6 rows of garbage in 5 pieces."), ({4: 4, 6: 2}, "")]
)
def test_a_quick_dig_is_praised(dug, said):
    move = Review(read(recorded(WELL * 2, "I O", "cw right*4 hard_drop"))).played_line(0, 1)[0]
    assert praise(move, facts(dug=dug), [Verdict(0, 50)] * 6, None) == said


def test_an_opener_is_not_said_to_go_wrong_before_it_can_be_recognised():
    early, late = (played(CANNON)[index] for index in (1, 8))
    texts = [opener_left("DT cannon", Outcome(BOOK, each.observation, each.move)).text for each in (early, late)]
    assert [text.partition("DT cannon")[0] for text in texts] == ["The rest of your first bag follows the ", "The "]
