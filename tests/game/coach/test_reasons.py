"""When two lines give a reason, and when the player's own next moves take it away."""

from types import SimpleNamespace

import pytest

from game.coach.grades import Kind
from game.coach.grading.deeds import danger, deeds
from game.coach.grading.holes import is_needless
from game.coach.grading.judge import NODES
from game.coach.grading.lines import Lines, big_clears
from game.coach.grading.plans import plan_of
from game.coach.grading.reasons import _is_daring, explain, fatal
from game.coach.review import Review
from tests.game.coach.test_review import judged, recorded
from tests.support.coaching import bot_game, read

QUAD = "cw right*4"
KEPT = f"hold left*4,hold {QUAD}"
TWO_QUADS = "#########. " * 8 + "L.LLLLLLLL"
FIVE_A_QUAD = {"attack.lines": [0, 1, 2, 5]}
NO_HOLD = {"queue.hold": False}


def lines_of(board, queue, *scripts, **changes):
    """The analyst, and a line for each script. Commas part the moves."""
    presses = (" ".join(f"{keys} hard_drop" for keys in script.split(",")) for script in scripts)
    reviews = [Review(read(recorded(board, queue, each, "versus", **changes))) for each in presses]
    return reviews[0].judge.analyst, *(each.played_line(0, 9) for each in reviews)


def told(*lines, is_sure=False):
    """The kind of reason and its text. None and nothing if there is none."""
    reason = explain(Lines(*lines), is_sure=is_sure)
    return (reason.kind, reason.text) if reason else (None, "")


def done(*lines):
    return " ".join(each.text for each in deeds(Lines(*lines)))


def cheese(rows):
    return " ".join("#" * x + "." + "#" * (9 - x) for x in ((2, 6) * rows)[:rows])


def with_rows_coming(rows, *lines):
    for first, *_ in lines:
        first.observation = first.observation._replace(incoming=((rows, 0),), previews=first.observation.previews[:1])


@pytest.mark.parametrize(("keys", "rows", "is_fatal"), [("", 5, True), ("right*4", 5, False), ("", 6, False)])
def test_a_move_in_the_middle_is_called_fatal_only_if_the_better_one_lasts(keys, rows, is_fatal):
    analyst, played, better = lines_of(cheese(15), "O I", keys, "left*4")
    with_rows_coming(rows, played, better)
    reason = fatal(analyst.book.rules, played, better, played)
    assert bool(reason and "builds up the middle" in reason.text) == bool(reason) == is_fatal


@pytest.mark.parametrize(("rows", "text"), [(12, "With your stack at row 13, a single was there."), (4, "")])
def test_a_single_is_worth_a_word_only_on_a_tight_board(rows, text):
    board = f"######.... {'#######.## ' * rows}"
    assert done(*lines_of(board, "I O", "left*3", "right*3")) == text


@pytest.mark.parametrize("mode", ["marathon", "versus", "sprint"])
def test_dropping_every_piece_in_the_middle_is_faulted(mode):
    review = Review(read(recorded("", "", "hard_drop " * 10, mode, seed=3)))
    pairs = zip(review.played_line(0, 10), review.judge_all(), strict=True)
    wide = [verdict for move, verdict in pairs if len(move.covered) > 3]
    assert wide
    assert all(each.reason and each.reason.kind is Kind.HOLE for each in wide)


def test_a_move_that_ends_a_combo_is_told_what_it_led_into():
    board = "LLLLLL.... " * 2 + "#########. " * 4 + "##.#######"
    scripts = "right*3,left*3,left*3", f"right*3,right*3,{QUAD}"
    analyst, played, better = lines_of(board, "I I I O", *scripts)
    assert told(analyst, played[1:], better[1:]) == (
        Kind.COMBO,
        "Ends your combo, where a single was there. The better move sets up a quad with the next piece. "
        "Within 2 pieces that line sends 5 rows and digs 4, against 0 and 0 after this one.",
    )


def test_piling_on_a_deeper_hole_is_named_if_the_better_line_digs_to_it():
    board = "#########. " * 4 + "####.##### " * 4
    analyst, played, better = lines_of(board, "O I I", f",{QUAD},left*3", f"left*4,{QUAD},cw left")
    reason = explain(Lines(analyst, played, better))
    assert (reason.kind, reason.cells) == (Kind.PILE, ((4, 0), (4, 1), (4, 2), (4, 3)))
    assert reason.text.endswith("and digs 8, against 4 and 4 after this one.")


def test_a_later_gain_is_no_reason_if_the_player_soon_made_a_big_clear():
    scripts = "left*3,left*4", KEPT, f"left*3,left*4,left*2,{QUAD}"
    analyst, played, better, real = lines_of(TWO_QUADS, "I O O I", *scripts, **FIVE_A_QUAD)
    assert told(analyst, played, better)[0] is Kind.PLAN
    assert told(analyst, played, better, real)[0] is None


@pytest.mark.parametrize(("then", "is_hole"), [("right*4", False), ("left*4", True)])
def test_an_overhang_is_no_hole_once_the_next_moves_make_it_a_slot(then, is_hole):
    board = "###...##.. ####.###.."
    analyst, played, better, real = lines_of(board, "I O", "left*3", "cw right*4", f"left*3,{then}")
    assert played[0].covered
    assert (told(analyst, played, better, real)[0] is Kind.HOLE) == is_hole


@pytest.mark.parametrize(("coming", "kind"), [(0, Kind.WELL), (1, None)])
def test_a_better_move_that_stands_higher_at_the_side_is_daring_only_with_garbage_coming(coming, kind):
    analyst, played, better = lines_of("........## " * 2 + "##.####### " * 15, "O I", "left*2", "right*4")
    with_rows_coming(coming, played, better)
    assert told(analyst, played, better)[0] is kind


@pytest.mark.parametrize(("coming", "kind"), [(0, Kind.PLAN), (5, None)])
def test_a_clear_that_holds_garbage_off_a_high_stack_is_not_faulted_for_waiting(coming, kind):
    analyst, played, better = lines_of(f"LLLLLL.... {TWO_QUADS}", "I O O", "right*3,left*4", KEPT, **FIVE_A_QUAD)
    with_rows_coming(coming, played, better)
    assert told(analyst, played, better, is_sure=True)[0] is kind


@pytest.mark.parametrize(("then", "is_said"), [("right*4", True), ("left*4", False)])
def test_the_better_move_stays_low_only_if_its_next_piece_does(then, is_said):
    board = "LLLLLL.... " * 2 + "#.######## " * 13
    analyst, played, better = lines_of(board, "O O", ",right*4", f"right*2,{then}")
    assert ("where the better move stays at 15" in done(analyst, played, better)) == is_said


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
    assert explain(Lines(analyst, played, better)) is None


@pytest.mark.parametrize(("rows", "is_named"), [(1, False), (2, True)])
def test_one_row_under_another_batch_is_too_far_down_to_pile_on(rows, is_named):
    board = "#########. " * 3 + "####.##### " * rows
    analyst, played, better = lines_of(board, "O I I", ",left*3,right*3", f"left*4,{QUAD},cw left")
    assert ("Piles on the hole in column 5" in done(analyst, played, better)) == is_named


def test_a_better_line_is_no_reason_if_nothing_can_be_said_of_the_played_piece():
    lines = lines_of(TWO_QUADS, "O I I", "left*4,cw left*2,cw left", f"left*2,{QUAD},{QUAD}")
    assert Lines(*lines).lead > 15
    assert told(*lines, is_sure=True)[0] is None


@pytest.mark.parametrize(("is_sure", "kind"), [(False, None), (True, Kind.GAP)])
def test_in_a_fight_one_slight_flaw_needs_the_search_to_be_sure(is_sure, kind):
    board = ".LL....... " + "#########. " * 4 + "LL.LLLLLLL"
    lines = lines_of(board, "O I", "left*3,cw right", f"right,{QUAD}", **FIVE_A_QUAD)
    assert done(*lines) == "Leaves another deep, narrow gap, in column 1."
    assert told(*lines, is_sure=is_sure)[0] is kind


@pytest.mark.parametrize(("then", "is_said"), [("cw left*5", True), ("cw right", False)])
def test_a_single_gap_is_a_flaw_if_it_takes_the_piece_that_a_quad_needs(then, is_said):
    board = ".LL....... " + "LLLLLLLLL. " * 4 + "LL.LLLLLLL"
    analyst, played, better = lines_of(board, "O I", f"left*3,{then}", f"right,{QUAD}")
    assert ("column 1, which uses up the I" in done(analyst, played, better)) == is_said


def test_in_a_fight_one_deed_needs_five_more_rows_sent():
    game = "LLLLLLLLL. " * 4 + "L.LLLLLLLL", "I O O", "left*3,left*4", KEPT
    assert told(*lines_of(*game)) == (None, "")
    assert told(*lines_of(*game, **FIVE_A_QUAD)) == (
        Kind.PLAN,
        "Spends the I. The better move keeps it for a quad. "
        "Within 2 pieces that line sends 5 rows, against 0 after this one.",
    )


def test_to_keep_a_chain_in_place_of_digging_is_no_fault():
    board = "#########. " * 4 + "####.##### " * 2
    analyst, played, better = lines_of(board, "O I I", f",{QUAD},left*3", f"left*4,{QUAD},cw left")
    assert Lines(analyst, played, better).lead >= 3
    assert explain(Lines(analyst, played, better)) is None


@pytest.mark.parametrize(("then", "is_hole"), [("right*4", False), ("left*4", True)])
def test_a_hole_that_the_better_line_covers_next_is_no_reason(then, is_hole):
    kind, _ = told(*lines_of("#########. " * 2, "O O", "right*4,left*4", f"left*2,{then}"))
    assert (kind is Kind.WELL) == is_hole


def test_a_later_gain_is_told_after_what_the_piece_did():
    board = "#########. " * 4 + "####.##### " * 4
    analyst, played, better = lines_of(board, "O I I", f",{QUAD},left*3", f"left*4,{QUAD},cw left")
    assert told(analyst, played, better)[1].startswith(
        "Piles on the hole in column 5. The better move sets up another quad 2 pieces later. Within 3 pieces"
    )


@pytest.mark.parametrize(("board", "is_hole"), [("L.......LL", False), ("L.......LL L.LLLLLLLL", True)])
def test_one_overhang_is_no_hole_in_the_first_pieces(board, is_hole):
    analyst, played, better = lines_of(board, "S O", "", "cw right*3")
    assert len(played[0].covered) == 1
    assert is_needless(analyst, played[0], better[0], ()) == is_hole


@pytest.mark.parametrize(
    ("keys", "rows", "text"),
    [("", 6, "Builds up the middle to row 12, with 6 rows coming."), ("", 5, ""), ("right*4", 6, "")],
)
def test_the_middle_is_in_danger_once_the_garbage_would_lift_it_to_the_top(keys, rows, text):
    analyst, played, better = lines_of(cheese(10), "O I", keys, "left*4")
    with_rows_coming(rows, played, better)
    assert "".join(each.text for each in danger(Lines(analyst, played, better))) == text


@pytest.mark.parametrize(("rows", "kind"), [(4, Kind.PLAN), (14, None)])
def test_a_line_that_the_garbage_would_bury_shows_nothing(rows, kind):
    analyst, played, better = lines_of(TWO_QUADS, "I O O", "cw left*4,left*2", KEPT, **FIVE_A_QUAD)
    with_rows_coming(rows, played, better)
    assert told(analyst, played, better)[0] is kind


@pytest.mark.parametrize(("mode", "is_flagged"), [("versus", False), ("marathon", True)])
def test_in_a_fight_an_overhang_that_looks_natural_needs_a_cost_that_shows(mode, is_flagged):
    verdict = judged("LL........ LLL....LLL LLL....LLL", "S L O I Z S", "right hard_drop", mode, **NO_HOLD)
    assert bool(verdict.reason) == is_flagged


@pytest.mark.parametrize(("last", "is_flagged"), [("T", False), ("J", True)])
def test_a_cover_that_walls_a_slot_is_no_hole_if_the_spin_follows(last, is_flagged):
    board, script = "LL........ LLL.L..LLL LLL.LLLLLL", "right*2 hard_drop"
    assert bool(judged(board, f"L O I Z S {last}", script, "versus", **NO_HOLD).reason) == is_flagged


def test_the_played_move_is_credited_with_a_big_clear_that_the_bot_puts_off():
    review = Review(read(bot_game("normal", 3, 40, mode="versus")))
    judge, gains = review.judge, []
    for each in review.placements:
        usual, cashed = (
            big_clears(judge.analyst.line(each.observation, each.move, NODES, way)) for way in (False, True)
        )
        if cashed.total() > usual.total():
            gains.append(big_clears(judge.fairest_line(each.observation, each.move)).total() >= cashed.total())
    assert gains and all(gains)


@pytest.mark.parametrize(("rows", "is_natural"), [(3, True), (4, False)])
def test_to_cover_a_well_that_is_ready_never_looks_natural(rows, is_natural):
    review = Review(read(recorded("#########. " * rows, "O", "right*4 hard_drop", "versus")))
    (played,) = review.played_line(0, 1)
    choices = [SimpleNamespace(target=played.move, glance=0)] * 4
    assert review.judge._is_natural_cover(played, choices) == is_natural


@pytest.mark.parametrize(("keys", "is_hole"), [("left*4", True), ("left*2", False)])
def test_an_overhang_is_no_reason_if_the_better_move_shuts_in_an_older_hole(keys, is_hole):
    kind, _ = told(*lines_of("LL....L... L.....LL.. LLLLL.LLLL", "O", "right*3", keys))
    assert (kind is Kind.HOLE) == is_hole


@pytest.mark.parametrize(("quads", "is_hole"), [(3, False), (0, True)])
def test_an_overhang_is_no_reason_if_it_keeps_a_chain_that_the_better_line_breaks(quads, is_hole):
    board, start = "L......... " + "LLLLLLLLL. " * 4 * (quads + 1) + "L.LLLLLLLL", f"{QUAD}," * quads
    scripts = f"{start}left*4,{QUAD},right*2,cw right*4", f"{start}left*2,{QUAD},right*2,cw right*4"
    analyst, played, better = lines_of(board, "I " * quads + "O I O I", *scripts)
    better[-1].chain = 0  # as a last single would
    assert (told(analyst, played[quads:], better[quads:])[0] is Kind.HOLE) == is_hole


def test_another_clear_is_the_later_one_even_if_the_first_sends_more():
    board = "LLLLLL.... " * 5 + "LLLLLLLLL. " * 4 + "#########. " * 4 + "L.LLLLLLLL"
    both = "right*3," * 5 + f"{QUAD},left*4,"
    analyst, played, better = lines_of(board, "I I I I I I O I", both + "left*3", both + QUAD)
    assert better[5].attack > better[7].attack
    assert "sets up another quad 4 pieces later" in plan_of(Lines(analyst, played[3:], better[3:])).text


@pytest.mark.parametrize(("then", "is_hole"), [("right*2,right*4", False), ("left*4,left*2", True)])
def test_a_sealed_hole_is_no_reason_if_the_bot_soon_opens_it_at_no_cost(then, is_hole):
    analyst, played, better = lines_of("....LL.... L.LLLLLLLL", "I O O", f"left*3,{then}", "right*3,left*2,right*4")
    assert played[0].sealed
    assert (told(analyst, played, better)[0] is Kind.HOLE) == is_hole


@pytest.mark.parametrize(("coming", "is_daring"), [(0, False), (1, True)])
def test_to_let_garbage_into_a_high_stack_is_daring_even_from_lower_down(coming, is_daring):
    analyst, played, better = lines_of("LLLLLLLLL. " + cheese(14), "I O", QUAD, "left*3")
    with_rows_coming(coming, played, better)
    assert max(played[0].heights) > max(better[0].heights)
    assert _is_daring(Lines(analyst, played, better)) == is_daring


@pytest.mark.parametrize(("quads", "kind"), [(1, Kind.PLAN), (2, None)])
def test_one_deed_is_a_matter_of_taste_if_the_better_line_breaks_a_long_chain(quads, kind):
    board, start = "LLLLLLLLL. " * 4 * (quads + 1) + "L.LLLLLLLL", f"{QUAD}," * quads
    scripts = f"{start}left*3,left*4", start + KEPT
    analyst, played, better = lines_of(board, "I " * quads + "I O O", *scripts, **FIVE_A_QUAD)
    better[-1].chain = 0  # as a last single would
    assert told(analyst, played[quads:], better[quads:])[0] is kind
