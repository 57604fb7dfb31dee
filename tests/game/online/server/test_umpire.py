"""The server believes no client: a round, with a clock that the test sets."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.online.protocol import MOST_AWAY, PAST_CLOCK, PAST_ECHO, WORDS, Moves, Over, Sent, Taken
from game.online.server import seat as seat_module
from game.online.server.seat import LATE
from tests.support.server import ATTACKS, DROP, Table

NONSENSE = "sent moves that make no sense"
AWAY = "was away for more than 30 seconds"
RACE = {"changes": ATTACKS | {"goal.lines": 1}, "mode": "sprint"}


def taken(table, seat):
    words = [word for moves in table.told(Moves) if moves.seat == seat for _, _, word in moves.commands]
    return [word.rows for word in words if isinstance(word, Taken)]


def test_a_true_hash_passes_and_a_lie_about_the_board_is_out():
    table = Table()
    table.play(0, 10, "+left", hash=table.hash_after(0, 10, "+left"))
    table.play(1, 10, hash=table.hash_after(1, 10, *DROP))
    table.play(0, 1)
    assert table.outs == {1: "has a game that differs from the server's"}
    assert table.said[1].step == 10
    assert table.result() == (0, [1, 2])


def test_a_client_that_takes_an_attack_without_its_rows_is_out():
    for attack, outs in (((2, 0), []), ((1, 0), [1])):
        table = Table()
        table.play(0, 1)
        table.play(0, 5, *DROP)
        table.play(1, 10, "take", hash=table.hash_after(1, 10, "take", attack=attack))
        assert list(table.outs) == outs


def attacked():
    table = Table()
    table.play(0, 5)
    table.play(0, 5, *DROP)
    assert table.told(Sent) == [Sent(seat=1, sender=0, rows=2, step=10, heard=0)]
    return table


def test_an_attack_may_be_taken_until_its_time_is_up():
    table = attacked()
    table.play(1, 10 + PAST_CLOCK)
    table.play(1, 60, "take")
    assert (table.outs, taken(table, 1)) == ({}, [2])


def test_a_client_that_ignores_garbage_is_out():
    table = attacked()
    table.play(1, 10 + PAST_CLOCK + 2)
    assert table.outs == {1: "ignored an attack"}


@pytest.mark.parametrize(("takes_first", "outs"), [(True, {}), (False, {1: "ignored an attack"})])
def test_attacks_that_piled_up_must_be_taken_before_coming_back(takes_first, outs):
    table = attacked()
    table.play(1, 300, "away")
    table.play(1, 1, *["take"] * takes_first)
    table.play(1, 1, "back", *["take"] * (not takes_first))
    assert table.outs == outs


@pytest.mark.parametrize(("end", "outs"), [(90, {}), (91, {0: "ran faster than the server's clock"})])
def test_a_client_may_lead_the_clock_by_half_a_second(end, outs):
    table = Table()
    table.now = 60
    table.send(0, 0, end)
    assert table.outs == outs


def test_a_client_that_runs_slow_is_out():
    table = Table()
    for step in range(0, 1200, 12):
        table.now = 2 * (step + 12)
        table.send(0, step, step + 12)
    assert table.outs == {0: "ran slower than the server's clock"}


def test_a_stall_is_no_foul_if_the_seat_went_away_in_time():
    for goes_at, outs in ((PAST_ECHO, {}), (PAST_ECHO + 1, {0: "ran slower than the server's clock"})):
        table = Table()
        table.now = 600
        table.play(0, goes_at)
        table.play(0, 600 - goes_at, "away")
        table.play(0, 60, "back")
        assert table.outs == outs


def test_time_away_adds_up_over_a_round():
    table = Table()
    table.play(0, MOST_AWAY // 2, "away")
    table.play(0, 60, "back")
    table.play(0, MOST_AWAY // 2, "away")
    assert not table.outs
    table.play(0, 1)
    assert table.outs == {0: AWAY}


def test_a_silent_seat_is_out_once_it_cannot_be_back_in_time():
    table = Table()
    table.play(0, LATE + MOST_AWAY)
    table.umpire.look()
    assert not table.outs
    table.play(0, 1)
    table.umpire.look()
    assert (table.outs, table.result()) == ({1: AWAY}, (0, [1, 2]))


@pytest.mark.parametrize(
    ("start", "end", "commands"),
    [
        (1, 5, []),
        (0, 121, []),
        (0, 5, [(0, 0, "take")]),
        (0, 5, [(0, 0, "win")]),
        (0, 5, [(3, 0, "+left"), (2, 0, "-left")]),
        (0, 5, [(6, 0, "+left")]),
    ],
    ids=["gap", "long", "no attack", "unknown word", "out of order", "past the end"],
)
def test_moves_that_make_no_sense_are_out(start, end, commands):
    table = Table()
    table.now = 200
    table.send(0, start, end, commands)
    assert table.outs == {0: NONSENSE}


def test_moves_that_come_again_after_a_cut_count_once():
    table = attacked()
    said = list(table.said)
    table.send(0, 5, 10, [(5, 0, word) for word in DROP])
    assert table.said == said


def test_the_commands_of_a_round_are_limited():
    table = Table(commands_a_round=4)
    table.play(0, 1, *["+left", "-left"] * 2)
    assert not table.outs
    table.play(0, 1, "+left")
    assert table.outs == {0: "sent more commands than a round allows"}


def test_a_seat_cannot_void_a_round_by_outgrowing_its_replay(monkeypatch):
    monkeypatch.setattr("game.formats.replay.stream.MAX_DETAILS", 4000)
    monkeypatch.setattr(seat_module, "MOST_DETAILS", seat_module.MOST_DETAILS * 4000 // seat_module.MAX_DETAILS)
    table = Table()
    for _ in range(5):
        table.play(0, 1, *["away", "back"] * 500)
    table.play(0, 1, "resign")
    table.play(1, 10)
    assert (table.outs, table.result()) == ({0: "sent more commands than a round allows"}, (1, [2, 1]))


@pytest.mark.parametrize(("cancel", "attacks", "rows"), [(True, 1, []), (False, 2, [2])])
def test_attacks_that_cross_cancel_if_the_rules_cancel(cancel, attacks, rows):
    table = Table(ATTACKS | {"garbage.cancel": cancel})
    for seat in (0, 1):
        table.play(seat, 5)
        table.play(seat, 5, *DROP)
    table.play(1, 5, "take")
    assert (len(table.told(Sent)), taken(table, 1), table.outs) == (attacks, rows, {})


def test_a_crossed_attack_counts_as_the_handicap_has_it():
    table = Table(ATTACKS | {"versus.handicap": [1, 0.5]})
    for seat in (0, 1):
        table.play(seat, 5)
        table.play(seat, 5, *DROP)
    assert [(sent.seat, sent.rows) for sent in table.told(Sent)] == [(1, 2), (0, 1)]


def test_endings_count_by_their_steps_and_not_by_their_arrival():
    table = Table()
    table.play(0, 50)
    table.play(0, 1, "resign")
    assert not table.umpire.over
    table.play(1, 20)
    table.play(1, 1, "resign")
    assert table.result() == (0, [1, 2])


def test_a_result_waits_only_so_long_for_a_seat_that_lags():
    table = Table()
    table.play(0, 1, "resign")
    table.now = 1 + LATE + 1
    table.umpire.look()
    assert table.result() == (1, [2, 1])


def test_a_race_has_no_attacks_and_goes_to_the_earlier_finish():
    table = Table(**RACE)
    for seat, wait in ((0, 30), (1, 10)):
        table.play(seat, wait)
        table.play(seat, 5, *DROP)
    assert (table.told(Sent), table.result()) == ([], (1, [2, 1]))


def test_the_last_moves_of_a_seat_are_relayed_whatever_follows_them():
    table = Table(**RACE)
    table.play(0, 5)
    table.send(0, 5, 20, [(5, 0, "+hard_drop"), (19, 0, "-hard_drop")])
    assert (table.outs, table.said[-1].commands) == ({}, ((5, 0, "+hard_drop"),))


@pytest.mark.parametrize("steps", [0, 40])
def test_a_seat_that_is_put_out_during_the_countdown_loses(steps):
    table = Table(countdown=150)
    table.play(0, steps)
    table.umpire.put_out(0, "left")
    table.play(1, 60)
    assert table.result() == (1, [2, 1])


def test_a_fight_that_reaches_the_time_limit_is_a_draw():
    table = Table(seats=3, round_steps=100)
    for seat, steps in enumerate((90, 95, 101)):
        table.play(seat, steps)
    table.umpire.look()
    assert table.outs == dict.fromkeys(range(3), "reached the longest that a round may last")
    assert table.result() == (None, [1, 1, 1])


def test_at_the_time_limit_a_race_goes_to_whoever_finished():
    table = Table(**RACE, round_steps=100)
    table.play(0, 5)
    table.play(0, 5, *DROP)
    table.play(1, 101)
    table.umpire.look()
    assert table.result() == (0, [1, 2])


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.integers(2, 4), st.sampled_from([0, 20]), st.sampled_from([{}, RACE]))
def test_whatever_is_sent_the_round_ends_with_a_replay_that_verifies(seed, seats, countdown, game):
    table, chance = Table(seats=seats, countdown=countdown, **game), random.Random(seed)
    words = [*WORDS, *DROP * 5, "back", "take", "rubbish"]
    weights = [0.05 if word in ("resign", "rubbish", "take") else 1 for word in words]
    for _ in range(chance.randrange(60)):
        seat = chance.choice(table.umpire.seats)
        start = seat.steps + (chance.random() < 0.01)
        end = start + chance.randrange(40)
        steps = sorted(chance.randint(start, end) for _ in range(chance.randrange(8)))
        commands = [(start, 0, "take")] * len(seat.incoming) * (chance.random() < 0.8)
        commands += [(step, chance.randrange(250), *chance.choices(words, weights)) for step in steps]
        table.now = max(table.now, end - chance.randrange(32))
        table.send(seat.number, start, end, commands, "lie" if chance.random() < 0.01 else None)
        table.umpire.look()
    table.now += 2 * MOST_AWAY
    table.umpire.look()
    winner, places = table.result()
    assert isinstance(table.said[-1], Over) and min(places) == 1
    assert winner == (places.index(1) if places.count(1) == 1 else None)
