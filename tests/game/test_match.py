import gc

import esper
import pytest

import game
from components.commands import SetBoard, SetPiece
from game import Button, events, load_rules
from game.engine.match import Match
from tests.support.games import play, staged, state


def test_the_public_names():
    assert [name for name in game.__all__ if getattr(game, name)] == [
        "Button",
        "ConfigError",
        "Match",
        "events",
        "load_rules",
    ]


def test_seats_are_played_apart_and_the_last_one_standing_wins():
    match = Match(load_rules(), seed=1, seats=3)
    assert play(match, "hard_drop*30", seat=0)[-1] == events.Ended(0, "top_out")
    assert not match.over
    assert play(match, "hard_drop*30", seat=2)[-2:] == [events.Ended(1, "won"), events.Ended(2, "top_out")]
    assert (match.over, match.winner, match.seats[1].pieces) == (True, 1, 0)


def test_nothing_happens_after_the_end():
    match = staged()
    play(match, "hard_drop*30")
    before = state(match)
    assert play(match, "left hard_drop wait:5") == []
    assert state(match) == before


def test_a_view_follows_a_restore():
    match = staged()
    view, start = match.seats[0], match.snapshot()
    play(match, "hard_drop")
    match.restore(start)
    assert (view.pieces, view.board) == (0, [])


def test_dead_matches_leave_no_worlds():
    rules = load_rules()
    gc.collect()
    Match(rules)
    before = len(esper.list_worlds())
    for _ in range(50):
        Match(rules).tap(Button.LEFT)
    assert len(esper.list_worlds()) == before


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda rules: Match(rules, queue="T Q"), "these rules have no piece 'Q'; they have I O T J L S Z"),
        (lambda rules: Match(rules, level=0), "the start level must be from 1 to 9999, not 0"),
        (lambda rules: Match(rules, seats=0), "at least one seat"),
        (lambda rules: Match(rules).press("jump"), "'jump' is not a valid Button"),
        (lambda rules: Match(rules).send(SetBoard(("##",))), "the board is 10 wide, but the row '##' is 2"),
        (lambda rules: Match(rules).send(SetPiece("I", 0, 7, 0)), "the I does not fit at x = 7, y = 0"),
        (lambda rules: Match(rules).restore(Match(load_rules("candy")).snapshot()), "other rules"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse(load_rules())
