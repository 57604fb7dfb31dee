"""When two lines give a reason, and when the player's own next moves take it away."""

import pytest

from game.coach.grades import Grade, Kind
from game.coach.grading.leads import of_the_lead
from game.coach.grading.lines import Lines
from game.coach.grading.reasons import explain, fatal
from game.coach.grading.tally import Tally
from game.coach.review import Review
from tests.game.coach.test_review import judged, recorded
from tests.support.coaching import read

QUAD = "cw right*4"


def lines_of(board, queue, *scripts, **changes):
    """The analyst, and a line for each script. Commas part the moves."""
    presses = (" ".join(f"{keys} hard_drop" for keys in script.split(",")) for script in scripts)
    reviews = [Review(read(recorded(board, queue, each, "versus", **changes))) for each in presses]
    return reviews[0].judge.analyst, *(each.played_line(0, 9) for each in reviews)


def cheese(rows):
    return " ".join("#" * x + "." + "#" * (9 - x) for x in ((2, 6) * rows)[:rows])


@pytest.mark.parametrize(("keys", "is_fatal"), [("", True), ("right*4", False)])
def test_with_garbage_coming_only_a_move_in_the_middle_is_called_fatal(keys, is_fatal):
    analyst, played, better = lines_of(cheese(15), "O I", keys, "left*4")
    played[0].observation = played[0].observation._replace(incoming=((5, 0),))
    reason = fatal(analyst.book.rules, played, better, played)
    assert bool(reason and "builds up the middle" in reason.text) == bool(reason) == is_fatal


@pytest.mark.parametrize(("rows", "text"), [(15, "With your stack at row 16, a single was there."), (4, "Nothing")])
def test_a_single_is_worth_a_word_only_near_the_top(rows, text):
    board = f"######.... {'#.######## ' * rows}"
    assert explain(Lines(*lines_of(board, "I O", "left", "right*3"))).text.startswith(text)


@pytest.mark.parametrize(("loss", "leads"), [(12, True), (5, False)])
def test_a_small_lead_needs_the_search_to_be_sure(loss, leads):
    lines = Lines(*lines_of("########.. " * 2 + cheese(2), "O O", "left*4,left*2", "left*4,right*4"), (), loss)
    assert (lines.gained, lines.leads) == (3, leads)


@pytest.mark.parametrize("mode", ["marathon", "versus", "sprint"])
def test_dropping_every_piece_in_the_middle_is_faulted(mode):
    review = Review(read(recorded("", "", "hard_drop " * 10, mode, seed=3)))
    pairs = zip(review.played_line(0, 10), review.judge_all(), strict=True)
    wide = [verdict for move, verdict in pairs if len(move.covered) > 3]
    assert wide
    assert all(each.grade == Grade.MISTAKE and each.reason.kind is Kind.HOLE for each in wide)


@pytest.mark.parametrize(("rows", "is_said"), [(14, True), (10, False)])
def test_only_near_the_top_is_a_move_faulted_for_leaving_little_to_clear(rows, is_said):
    board = "LLLLLLLL.. " * 4 + "#.######## " * rows
    analyst, played, better = lines_of(board, "O O O", "left*2,left*4,right*2", "left*2,right*4,right*4")
    assert ("little to clear" in explain(Lines(analyst, played, better, (), 20)).text) == is_said


def test_a_move_that_ends_a_combo_is_told_what_it_led_into():
    board = "LLLLLL.... " * 2 + "#########. " * 4 + "##.#######"
    scripts = "right*3,left*3,left*3", f"right*3,right*3,{QUAD}"
    analyst, played, better = lines_of(board, "I I I O", *scripts)
    reason = explain(Lines(analyst, played[1:], better[1:], (), 10))
    assert (reason.kind, reason.later) == (Kind.COMBO, 1)
    assert reason.text.startswith("Ends your combo. A single keeps it going, into a quad. Within 2 pieces that is ")


def test_a_line_is_credited_with_what_it_leaves_ready_and_charged_for_its_holes():
    analyst, flat, covered = lines_of("#########. " * 4, "O I", "left*4", "right*4")
    ready, blocked = Tally.of(analyst, flat), Tally.of(analyst, covered)
    assert (ready.in_store, ready.mess, blocked.in_store, blocked.mess) == (2.5, 0, 0, 1)


def test_piling_on_a_deeper_hole_is_named_if_the_better_line_digs_to_it():
    board = "#########. " * 4 + "####.##### " * 4
    analyst, played, better = lines_of(board, "O I I", f",{QUAD},left*3", f"left*4,{QUAD},cw left")
    reason = explain(Lines(analyst, played, better))
    assert (reason.kind, reason.cells) == (Kind.PILE, ((4, 0), (4, 1), (4, 2), (4, 3)))
    assert reason.text.endswith("and 8 of garbage dug, against 4 and 4 after this move.")


def test_a_later_gain_is_no_reason_if_the_player_soon_made_a_big_clear():
    scripts = "left*4,left*4,cw left*2,cw left", f"left*2,left*2,{QUAD},{QUAD}", f"left*4,left*4,{QUAD},cw left"
    analyst, played, better, real = lines_of("#########. " * 8, "O O I I", *scripts)
    assert explain(Lines(analyst, played, better)).kind is Kind.PLAN
    assert explain(Lines(analyst, played, better, real)).kind is Kind.UNCLEAR


@pytest.mark.parametrize(("then", "is_hole"), [("right*4", False), ("left*4", True)])
def test_an_overhang_is_no_hole_once_the_next_moves_make_it_a_slot(then, is_hole):
    board = "###...##.. ####.###.."
    analyst, played, better, real = lines_of(board, "I O", "left*3", "cw right*4", f"left*3,{then}")
    assert played[0].covered
    assert (explain(Lines(analyst, played, better, real)).kind is Kind.HOLE) == is_hole


def test_a_perfect_clear_that_takes_every_preview_is_only_an_inaccuracy():
    verdict = judged("####...... " * 4, "O O O O O O", "left*4 hard_drop", "versus", **{"queue.hold": False})
    assert (verdict.grade, verdict.reason.kind) == (Grade.INACCURACY, Kind.PERFECT_CLEAR)


@pytest.mark.parametrize(("loss", "is_flagged"), [(20, True), (5, False)])
def test_a_better_move_that_stands_higher_at_the_side_needs_the_search_to_be_sure(loss, is_flagged):
    board = "........## " * 2 + "##.####### " * 15
    reason = explain(Lines(*lines_of(board, "O I", "left*2", "right*4"), (), loss))
    assert (reason and reason.kind) == (Kind.WELL if is_flagged else None)


@pytest.mark.parametrize(("then", "is_said"), [("right*4", True), ("left*4", False)])
def test_the_better_move_stays_low_only_if_its_next_piece_does(then, is_said):
    board = "LLLLLL.... " * 2 + "#.######## " * 13
    analyst, played, better = lines_of(board, "O O", ",right*4", f"right*2,{then}")
    assert ("where the better move stays at 15" in explain(Lines(analyst, played, better)).text) == is_said


@pytest.mark.parametrize(("then", "is_hole"), [(QUAD, False), ("left*3", True)])
def test_a_sealed_hole_is_no_reason_if_its_line_gains_far_more(then, is_hole):
    board = "L.LLLLLLL. " + "#########. " * 4
    analyst, played, better = lines_of(board, "O I", f"left*4,{then}", ",right*2")
    assert played[0].sealed
    reason = explain(Lines(analyst, played, better))
    assert bool(reason and reason.kind is Kind.HOLE) == is_hole


def test_a_well_that_the_played_line_opens_later_is_not_said_to_be_shut():
    board = "LLLLLL.... LLLLLLL..L " + "LLLLLL.LLL " * 4 + "######.### " * 4
    scripts = "right*3,left*4,left*3,right*4,left*3,cw right", "left*3,left*4,right*3,right*4,cw right,cw right"
    analyst, played, better = lines_of(board, "Z O Z O I I", *scripts)
    assert played[-1].is_quad
    assert explain(Lines(analyst, played, better, (), 20)).kind is Kind.UNCLEAR


@pytest.mark.parametrize(("rows", "is_named"), [(1, False), (2, True)])
def test_one_row_under_another_batch_is_too_far_down_to_pile_on(rows, is_named):
    board = "#########. " * 3 + "####.##### " * rows
    analyst, played, better = lines_of(board, "O I I", ",left*3,right*3", f"left*4,{QUAD},cw left")
    assert (explain(Lines(analyst, played, better, (), 20)).kind is Kind.PILE) == is_named


@pytest.mark.parametrize(("row", "kind"), [("#########. ", Kind.PLAN), ("LLLLLLLLL. ", Kind.UNCLEAR)])
def test_in_a_fight_a_later_gain_of_four_rows_is_no_reason(row, kind):
    analyst, played, better = lines_of(row * 4 + "L.LLLLLLLL", "O I", "left*2,cw left*4", f"left*2,{QUAD}")
    assert explain(Lines(analyst, played, better, (), 20)).kind is kind


def test_another_clear_is_the_one_that_the_played_line_lacks():
    board = "LLLLLL.... " * 5 + "LLLLLLLLL. " * 4 + "#########. " * 4 + "L.LLLLLLLL"
    both = "right*3," * 5 + f"{QUAD},left*4,"
    analyst, played, better = lines_of(board, "I I I I I I O I", both + "left*3", both + QUAD)
    assert better[5].attack > better[7].attack
    assert "gets another quad, 4 pieces later" in explain(Lines(analyst, played[3:], better[3:], (), 20)).text


def test_to_keep_a_chain_in_place_of_digging_is_no_fault():
    board = "#########. " * 4 + "####.##### " * 2
    analyst, played, better = lines_of(board, "O I I", f",{QUAD},left*3", f"left*4,{QUAD},cw left")
    assert Lines(analyst, played, better, (), 20).leads
    assert explain(Lines(analyst, played, better, (), 20)) is None


@pytest.mark.parametrize(("then", "is_hole"), [("right*4", False), ("left*4", True)])
def test_a_hole_that_the_better_line_covers_next_is_no_reason(then, is_hole):
    reason = explain(Lines(*lines_of("#########. " * 2, "O O", "right*4,left*4", f"left*2,{then}")))
    assert (reason.kind is Kind.WELL) == is_hole


@pytest.mark.parametrize(("keys", "start"), [("left*4", "Covers column 1. The better"), ("", "The better")])
def test_a_later_gain_is_told_after_what_the_piece_did(keys, start):
    board = ".L........ " + "#########. " * 4 + "L.LLLLLLLL"
    analyst, played, better = lines_of(board, "O O I", f"{keys},left*2,right", f"right*2,left*2,{QUAD}")
    lines = Lines(analyst, played, better, (), 20)
    assert next(of_the_lead(lines)).text.startswith(start)


@pytest.mark.parametrize(("wait", "kind"), [(4, Kind.PLAN), (5, Kind.UNCLEAR)])
def test_a_tidy_move_is_not_faulted_for_a_gain_five_pieces_away(wait, kind):
    first = ",".join(["left*4", "left*2", "", "right*2", "left*2"][:wait])
    scripts = f"{first},cw left*4", f"{first},{QUAD}"
    analyst, played, better = lines_of("#########. " * 4 + "L.LLLLLLLL", "O " * wait + "I", *scripts)
    assert explain(Lines(analyst, played, better, (), 20)).kind is kind
