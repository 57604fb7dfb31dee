import pytest

from components.commands import SetBoard, SetLines, SetPiece
from game import events, load_rules
from game.engine.match import Match
from tests.support.games import RULESETS, SAMPLE_VARIANT, SHIPPED_RULESETS, SOLO_MODES, feed, mashing, play, staged


def dig_top_row(match):
    """Stands an I in the top row's hole, on a board cleared of all but garbage."""
    rows = match.seats[0].grid.rows
    garbage = ["".join(".#"[tile > 0] for tile in row) for row in reversed(rows) if 255 in row]
    match.send(SetBoard(tuple(garbage)))
    match.send(SetPiece("I", 1, garbage[0].index("."), len(garbage) - 1))
    return play(match, "hard_drop")


def test_dig_keeps_half_the_board_full_until_a_hundred_rows_are_gone():
    match, heights = Match(load_rules(mode="dig")), []
    rows = match.seats[0].board
    assert all(upper != lower and upper.count(".") == 1 for upper, lower in zip(rows, rows[1:], strict=False))  # noqa: RUF007
    while not match.over:
        heights.append(sum(row.count("#") == 9 for row in match.seats[0].board))
        last = dig_top_row(match)[-1]
    assert (heights, last) == ([10] * 91 + list(range(9, 0, -1)), events.Ended(0, "goal"))


def test_only_garbage_counts_towards_digging():
    match = staged("....IIIIII", ("I", 0, 0, 0), changes={"goal.garbage_rows": 1})
    play(match, "hard_drop")
    assert (match.seats[0].lines, match.over) == (1, False)


def test_survival_rises_ever_faster_and_not_during_the_countdown():
    match = Match(load_rules(mode="survival", overrides={"gravity.frames_per_row": [1e6]}), countdown=90)
    rises = []
    while len(rises) < 4:
        rises += [match.tick for event in match.step() if isinstance(event, events.GarbageRose)]
    assert rises == [480, 946, 1398, 1836]


def test_ultra_ends_on_the_tick():
    match = Match(load_rules(mode="ultra", overrides={"gravity.frames_per_row": [600]}), countdown=90)
    play(match, "wait:8000")
    assert (match.seconds, match.seats[0].ending) == (120, "goal")


def test_when_time_is_up_the_higher_score_wins():
    match = Match(load_rules(overrides={"goal.seconds": 1}), seats=2)
    play(match, "hard_drop wait:70", seat=1)
    assert match.winner == 1


@pytest.mark.parametrize("rules", RULESETS)
def test_zen_clears_the_board_and_keeps_the_score(rules):
    match = Match(load_rules(rules, "zen"))
    happened = play(match, "hard_drop*60 garbage:50@0 wait:40 hard_drop*9")
    assert (match.over, match.seats[0].pieces, match.seats[0].score > 1000) == (False, 69, True)
    assert happened.count(events.BoardWiped(0)) >= 4


def test_a_mode_can_set_the_starting_board():
    match = Match(load_rules(overrides={"start.board": ["T.........", "##.#######"]}))
    assert match.seats[0].board == ["#.........", "##.#######"]


@pytest.mark.parametrize("mode", ["ultra", "dig", "survival", "zen"])
def test_a_mode_with_its_own_end_drops_the_rulesets_goal(write, mode):
    assert load_rules(write("v.toml", SAMPLE_VARIANT), mode).goal.lines is None


@pytest.mark.parametrize("mode", [*SOLO_MODES, "blitz"])
@pytest.mark.parametrize("rules", SHIPPED_RULESETS)
@pytest.mark.parametrize("size", [(5, 6), (64, 200)])
def test_every_mode_plays_under_every_ruleset_and_size(mode, rules, size):
    match = Match(load_rules(rules, mode, {"board.width": size[0], "board.height": size[1]}))
    assert match.seats[0].piece
    feed(match, mashing(1, 200))
    play(match, "+soft_drop settle")
    assert match.seats[0].pieces


@pytest.mark.parametrize("rules", ["modern", "classic", "master"])
@pytest.mark.parametrize("mode", ["sprint", "daily", "dig", "survival"])
def test_the_level_stays_where_it_started(rules, mode):
    match = staged("....IIIIII", ("I", 0, 0, 0), rules, mode=mode, level=2)
    match.send(SetLines(38))
    play(match, "settle wait:80")
    assert (match.seats[0].lines, match.seats[0].level) == (39, 2)


@pytest.mark.parametrize(
    ("changes", "ending", "result"),
    [({"records.rank_by": "fastest"}, "lost", None), ({"puzzle.hint": "Hurry."}, "lost", None), ({}, "goal", 0)],
)
def test_out_of_time_is_no_finish_in_a_race(changes, ending, result):
    match = staged(changes={"goal": {"lines": 40, "seconds": 1}} | changes)
    play(match, "wait:60")
    assert (match.seats[0].ending, match.seats[0].result) == (ending, result)


def test_a_race_can_be_finished_in_its_last_tick():
    changes = {"goal": {"lines": 1, "seconds": 0.1}, "records.rank_by": "fastest"}
    match = staged("....IIIIII", ("I", 0, 0, 0), changes=changes)
    play(match, "wait:5 hard_drop")
    assert match.seats[0].result == -6
