"""Games of several seats: who is attacked, the places, and a seat that is played by itself."""

from collections import Counter, deque

import pytest
from hypothesis import given, settings

from components.commands import Attack, Finish, Resign, SetAway, SetBoard, SetPiece
from game import Button, load_rules
from game.engine.match import Match
from game.formats.replay.file import decode, encode
from tests.support.games import crowd_mashing, feed_seats, state
from tests.support.replays import played, recorded
from tests.support.rulesets import crowds, games, seeds

ROLLED_BACK = 4


def crowd(seats=4, targeting="next", **changes):
    changes |= {"versus.seats": seats, "versus.targeting": targeting, "garbage.cancel": False}
    return Match(load_rules("modern", "versus", changes | {"attack.back_to_back": 0, "attack.combo": [0]}), seed=3)


def quads(match, *senders):
    """Each sends four rows in one tick. Returns the rows that this brings each seat."""
    before = [view.incoming for view in match.seats]
    for seat in senders:
        match.send(SetBoard((".....#....", *[".#########"] * 4)), seat)
        match.send(SetPiece("I", 1, 0, 0), seat)
        match.tap(Button.HARD_DROP, seat)
    match.step()
    return [view.incoming - rows for view, rows in zip(match.seats, before, strict=True)]


def resign(match, *seats):
    for seat in seats:
        match.send(Resign(), seat)
    match.step()
    return [view.place for view in match.seats]


def test_the_next_seat_is_the_next_in_play():
    match = crowd()
    assert quads(match, 1, 3) == [4, 0, 4, 0]
    resign(match, 2)
    assert quads(match, 1) == [0, 0, 0, 4]


def test_a_split_gives_the_odd_rows_to_each_in_turn():
    match = crowd(targeting="split")
    assert [quads(match, 0) for _ in range(3)] == [[0, 2, 1, 1], [0, 1, 2, 1], [0, 1, 1, 2]]


def test_the_last_attacker_is_paid_back_while_it_plays():
    match = crowd(targeting="attacker")
    assert quads(match, 0) == [0, 4, 0, 0]
    assert quads(match, 1) == [4, 0, 0, 0]
    resign(match, 0)
    assert quads(match, 1) == [0, 0, 4, 0]


def test_a_random_target_is_any_other_seat_in_play():
    match = crowd(5, "random")
    resign(match, 4)
    hits = Counter(quads(match, 0).index(4) for _ in range(90))
    assert sorted(hits) == [1, 2, 3]
    assert min(hits.values()) > 15


@pytest.mark.parametrize(("tie", "places"), [("draw", [2, 4, 2, 1]), ("first_seat_loses", [3, 4, 2, 1])])
def test_places_follow_the_order_of_going_out(tie, places):
    match = crowd(**{"versus.tie": tie})
    assert (resign(match, 1), match.over) == ([None, 4, None, None], False)
    assert (resign(match, 0, 2), match.over, match.winner) == (places, True, 3)
    assert [view.ticks for view in match.seats] == [2, 1, 2, 2]


def test_in_a_race_the_others_are_placed_by_score():
    match = crowd(**{"goal.lines": 4})
    match.tap(Button.HARD_DROP, 3)
    quads(match, 1)
    assert [(view.place, view.ending) for view in match.seats] == [(3, "lost"), (1, "goal"), (3, "lost"), (2, "lost")]


def test_each_seat_played_alone_from_its_stream_has_the_same_game():
    messages = Counter()

    @given(crowds, seeds)
    def check(rules, seed):
        recorder, history = recorded(rules, seed, countdown=seed % 3), []
        match = recorder.match
        for tick in crowd_mashing(seed, 250, len(match.seats)):
            if not match.over:
                feed_seats(match, tick)
                history.append([(view.grid, view.cells, view.incoming, view.ending) for view in match.seats])
        raw = encode(recorder.replay())
        replay = decode(raw, "test")
        assert state(played(raw).match) == state(match)
        for seat, stream in enumerate(replay.streams):
            alone, waiting = replay.new_match(alone=seat), deque(stream.commands())
            messages.update(type(timed.command) for timed in waiting)
            for step, seen in enumerate(history):
                while waiting and waiting[0].step == step:
                    _, at, command = waiting.popleft()
                    alone.send(command, seat, at)
                alone.step()
                (view,) = alone.seats
                assert (view.grid, view.cells, view.incoming, view.ending) == seen[seat]
            assert view.place == match.seats[seat].place
            # In a race a place may come after the seat's last tick, and then stays in its inbox.
            assert alone.seat_hash(seat) == match.seat_hash(seat) or (rules.versus.race and view.place)

    check()
    assert min(messages[Attack], messages[Finish]) > 30


@settings(max_examples=15)
@given(crowds | games, seeds)
def test_rolling_back_and_playing_again_on_every_tick_changes_nothing(rules, seed):
    match, past = Match(rules, seed), deque(maxlen=ROLLED_BACK)
    for tick in crowd_mashing(seed, 60, len(match.seats)):
        snapshot = match.snapshot()
        past.append((snapshot, tick, feed_seats(match, tick), state(match)))
        match.restore(past[0][0])
        for _, again, events, hashes in past:
            assert (feed_seats(match, again), state(match)) == (events, hashes)


def race(mode, seats=3, **changes):
    return Match(load_rules("modern", mode, changes | {"versus.seats": seats, "versus.race": True}), seed=3)


def test_in_a_race_no_one_is_attacked_and_the_fastest_wins_once_all_are_done():
    match = race("sprint", **{"goal.lines": 4})
    assert quads(match, 2) == [0, 0, 0]
    quads(match, 0)
    assert [view.place for view in match.seats] == [None] * 3
    assert (resign(match, 1), match.winner) == ([2, 3, 1], 2)


def test_a_race_for_score_goes_to_the_best_score_and_never_to_one_who_gave_up():
    match = race("ultra", **{"goal.seconds": 1})
    quads(match, 1, 2)
    quads(match, 2)
    resign(match, 2)
    while not match.over:
        match.step()
    assert [view.place for view in match.seats] == [2, 1, 3]


def test_all_in_a_race_dig_the_same_rows():
    first, second = race("dig", 2).seats
    assert first.grid.rows
    assert first.grid == second.grid


def test_a_seat_that_is_away_stands_still_and_attacks_on_it_do_not_wait():
    match = crowd(2, **{"garbage.rise": "at_once", "garbage.delay_ms": 10_000, "gravity.frames_per_row": [1]})
    match.send(SetAway(True), 0)
    view, pose = match.seats[0], match.seats[0].falling
    match.tap(Button.HARD_DROP, 0)
    for _ in range(120):
        match.step()
    assert (view.falling, view.pieces, match.seats[1].pieces > 0) == (pose, 0, True)
    quads(match, 1)
    assert len(view.grid.rows) == 4
    match.send(SetAway(False), 0)
    match.tap(Button.HARD_DROP, 0)
    match.step()
    assert view.pieces == 1
