import random
from itertools import pairwise

import pytest

from components.units import TICK_PARTS
from game.coach.training.practice import PracticeSession
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.session.plan import GamePlan
from game.session.ticker import Ticker
from tests.support.games import corner
from tests.support.sessions import FRAME, run, started


def heard(session):
    """Each command's tick and time within it."""
    replay = session.recorder.replay()
    return [(step - replay.header.countdown, at) for step, at, _ in replay.streams[0].commands()]


def tap_at(session, key, when):
    session.key_down(key, when)
    session.key_up(key, when)


def test_each_key_of_a_long_frame_goes_to_its_own_tick():
    session = started()
    session.key_down("Left", 0.2 * FRAME)
    session.key_up("Left", 1.5 * FRAME)
    session.key_down("X", 2.9 * FRAME)
    session.advance(3 * FRAME)
    assert heard(session) == [(0, 50), (1, 125), (2, 225)]


@pytest.mark.parametrize(("rate", "most_error"), [(30, 0.01), (60, 0.01), (120, 0.01), (144, 0.26), (240, 0.01)])
def test_a_key_keeps_its_time_and_acts_in_the_next_frame_that_ticks(rate, most_error):
    session, chance, pressed = started(), random.Random(1), []
    session.advance(0.13 * FRAME)  # so that frames and ticks are out of step
    for frame in range(rate * 4):
        if frame > rate and frame % 3 == 0:
            when = chance.random() / rate
            (session.key_up if len(pressed) % 2 else session.key_down)("A", when)
            pressed.append((frame / rate + when) * 60)
        tick = session.match.tick
        session.advance(1 / rate)
        if session.match.tick > tick:
            assert len(heard(session)) == len(pressed)
    offsets = sorted(tick + at / TICK_PARTS - true for (tick, at), true in zip(heard(session), pressed, strict=False))
    assert max(abs(offset - offsets[len(offsets) // 2]) for offset in offsets) < most_error


def test_a_late_frame_does_not_shift_the_keys_after_it():
    session = started()
    session.advance(1.4 * FRAME)
    session.key_down("Left", 0.2 * FRAME)
    session.advance(0.6 * FRAME)
    assert heard(session) == [(1, 150)]


def test_keys_keep_their_order_whatever_their_times():
    session = started()
    session.key_down("Left", -1)
    session.key_up("Left", 0.6 * FRAME)
    session.key_down("X", 0.2 * FRAME)
    session.key_up("X")
    session.key_down("Z", 5)
    run(session, 1)
    assert heard(session) == [(0, 1), (0, 150), (0, 150), (0, 150), (0, 249)]


def test_a_stall_strands_no_key():
    session = started()
    x, _ = corner(session.match)
    for when in (1, 2):
        tap_at(session, "Left", when)
    session.advance(3)
    assert (session.match.tick, corner(session.match)[0]) == (1, x - 2)


def test_a_key_from_just_before_a_pause_acts_after_it_and_comes_up():
    session = started()
    x, _ = corner(session.match)
    session.key_down("Left", 0.9 * FRAME)
    session.pause()
    run(session, 5)
    session.key_up("Left", 0.1 * FRAME)
    session.resume()
    run(session, 30)
    assert corner(session.match)[0] == x - 1


def test_leaving_plays_the_keys_that_wait_and_the_replay_verifies():
    session = started()
    tap_at(session, "Space", 0.5 * FRAME)
    session.close()
    playback = Playback(session.recorder.replay(), "game")
    list(playback.play(10**6))
    assert playback.match.seats[0].pieces == 1


def test_an_edit_in_practice_follows_the_keys_before_it():
    session = PracticeSession(GamePlan(load_setup("modern", "practice"), 1), Profile())
    tap_at(session, "Space", 0.5 * FRAME)
    assert session.settled().pieces == 1


def test_uneven_frames_do_not_bend_the_time_between_keys():
    ticker, chance, played, now, starts = Ticker(), random.Random(1), 0, 0, []
    for _ in range(900):
        now += (seconds := chance.uniform(0.6, 1.1) * FRAME)
        played += ticker.ticks_for(seconds)
        starts.append(played + ticker.place(0) - now * 60)
    assert sum(abs(after - before) > 1e-6 for before, after in pairwise(starts[60:])) < 5
