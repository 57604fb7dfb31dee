"""Rules that the case files leave out, or give a tick of slack."""

import pytest

from components.commands import SetLines
from components.ruleset.timing import Handling
from game import events, load_rules
from tests.support.games import RULESETS, SAMPLE_VARIANT, corner, play, staged

SLOW = {"gravity.frames_per_row": [100_000]}


def ticks_until(match, happened):
    start = match.tick
    while not happened():
        match.step()
        assert match.tick - start < 5000
    return match.tick - start


def test_t_spin_double_reports_what_it_was():
    match = staged(
        """
        ...#......
        ###...####
        ####.#####
        """,
        ("T", 1, 4, 0),
    )
    assert play(match, "cw hard_drop")[:4] == [
        events.Turned(0, 1),
        events.HardDropped(0, 0),
        events.Locked(0, "T", ((4, 0), (5, 1), (4, 1), (3, 1)), presses=1),
        events.Cleared(0, "T", (0, 1), "full", False, False, 1, 1200),
    ]
    assert match.seats[0].board == ["...#......"]


@pytest.mark.parametrize(("full_kick", "spin"), [(5, "full"), (False, "mini")])
def test_the_fifth_kick_makes_a_full_spin_of_a_mini(full_kick, spin):
    match = staged(
        """
        ......##..
        ........##
        ........##
        ######..##
        #######.#.
        """,
        ("T", 2, 5, 2),
        changes={"spins.full_kick": full_kick},
    )
    play(match, "cw hard_drop")
    assert match.seats[0].spin == spin


def test_the_i_kicks_off_the_wall_by_two():
    match = staged(piece=("I", 1, 0, 5))
    play(match, "ccw")
    assert match.seats[0].cells == [(0, 7), (1, 7), (2, 7), (3, 7)]


def test_every_srs_turn_is_undone_by_the_opposite_kicks():
    for table in load_rules().kicks.values():
        for turn, offsets in table.items():
            if {*turn.split("-")} not in ({"0", "2"}, {"r", "l"}):
                assert table[turn[::-1]] == tuple((-x, -y) for x, y in offsets)


@pytest.mark.parametrize(("rules", "floor"), [("modern", 0.05), ("ctetris", 3)])
def test_gravity_tables_follow_the_formula(rules, floor):
    table = load_rules(rules).gravity.frames_per_row
    formula = [max(floor, 60 * (0.8 - 0.007 * step) ** step) for step in range(len(table))]
    assert table == pytest.approx(formula, abs=1e-6)
    assert table[-1] == floor


@pytest.mark.parametrize(("level", "frames"), [(0, 48), (8, 8), (9, 6), (12, 5), (13, 4), (18, 3), (28, 2), (40, 1)])
def test_candy_falls_on_the_exact_frame(level, frames):
    match = staged(rules="candy", level=level, queue="T")
    assert ticks_until(match, lambda: corner(match)[1] == 8) == 10 * frames


def test_fractions_of_a_row_carry_over():
    match = staged(changes={"gravity.frames_per_row": [0.4]}, queue="T")
    play(match, "wait:4")
    assert corner(match) == (3, 9)


def test_at_twenty_rows_a_tick_a_piece_enters_resting_before_any_shift():
    match = staged("..#....... ..#.......", queue="O T", level=19, changes={"handling.arr_ms": 0, "handling.das_ms": 0})
    play(match, "+left wait:3")
    assert corner(match) == (3, 0)


def test_lock_delay_is_thirty_ticks():
    match = staged(piece=("T", 0, 3, 0))
    assert ticks_until(match, lambda: match.seats[0].pieces) == 30


@pytest.mark.parametrize(("rules", "ticks"), [("modern", 10), ("candy", 30)])
def test_the_lock_timer_in_the_air(rules, ticks):
    match = staged("####......", ("O", 0, 3, 1), rules, SLOW | {"lock.move_resets": 0})
    play(match, "wait:20 right wait:50 +left -left")
    assert ticks_until(match, lambda: match.seats[0].pieces) == ticks


def test_milliseconds_carry_their_fractions():
    # 25 ms is a tick and a half.
    match = staged(piece=("O", 0, 0, 9), changes={"handling.das_ms": 50, "handling.arr_ms": 25})
    play(match, "+right")
    assert [tick for tick in range(10) if match.step()] == [0, 3, 5, 6, 8, 9]


@pytest.mark.parametrize(("rules", "rows"), [("modern", 11), ("candy", 13), ("ctetris", 11)])
def test_held_soft_drop_pays_for_each_row(rules, rows):
    match = staged(piece=("O", 0, 0, 17), rules=rules)
    play(match, "+soft_drop wait:31")
    assert (17 - corner(match)[1], match.seats[0].score) == (rows, rows)


def test_a_rulesets_handling_wins_over_the_players():
    quick = [Handling(das_ms=0, arr_ms=0)]
    for rules, column in (("modern", 0), ("ctetris", 4)):
        match = staged(piece=("O", 0, 5, 9), rules=rules, handling=quick)
        play(match, "+left wait:2")
        assert corner(match)[0] == column


def test_a_direction_held_through_the_countdown_is_charged():
    match = staged(queue="O", countdown=30, handling=[Handling(arr_ms=0)])
    play(match, "hard_drop +left wait:30")
    assert (corner(match)[0], match.seats[0].pieces, match.tick) == (0, 0, 1)


def test_two_hard_drops_in_a_tick_drop_two_pieces():
    match = staged(queue="O O T")
    play(match, "+hard_drop -hard_drop +left -left +hard_drop -hard_drop wait:2")
    assert match.seats[0].board == ["...##.....", "...##.....", "....##....", "....##...."]


def test_a_start_level_holds_until_the_lines_pass_it():
    match = staged(level=5)
    for lines, level in ((0, 5), (49, 5), (50, 6)):
        match.send(SetLines(lines))
        assert match.seats[0].level == level


@pytest.mark.parametrize("rules", RULESETS)
def test_sliding_on_and_off_a_ledge_cannot_stall_for_ever(rules):
    match = staged("####......", ("O", 0, 3, 1), rules)
    play(match, " ".join(["right left"] * 501))
    assert match.seats[0].pieces >= 1


def test_the_sample_variant_plays_to_its_goal(write):
    path = write("variant.toml", SAMPLE_VARIANT)
    assert staged(rules=path, queue="X").seats[0].cells == [(2, 16), (3, 15), (3, 16), (3, 17), (4, 16)]
    match = staged("####....", ("I", 0, 4, 0), path)
    match.send(SetLines(19))
    assert play(match, "hard_drop")[-1] == events.Ended(0, "goal")
    assert (match.over, match.seats[0].score) == (True, (10 + 800) * 2)
