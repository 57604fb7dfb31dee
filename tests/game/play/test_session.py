import pytest

from game.loading.setup import load_setup
from game.play.plan import GamePlan
from game.play.profile import Profile
from game.play.session import COUNTDOWN_TICKS, Session
from tests.support.games import corner

FRAME = 1 / 60


def run(session, frames):
    for _ in range(frames):
        session.advance(FRAME)


def tap(session, *keys):
    for key in keys:
        session.key_down(key)
        session.key_up(key)


def started(rules="modern", held=()):
    session = Session(GamePlan(load_setup(rules), seed=1), Profile(), held)
    run(session, COUNTDOWN_TICKS)
    return session


@pytest.mark.parametrize("rate", [30, 59.94, 60, 144])
def test_the_speed_does_not_depend_on_the_frame_rate(rate):
    session = started()
    for _ in range(round(rate * 20)):
        session.advance(1 / rate)
    assert session.match.tick == 1200


def test_jitter_at_sixty_frames_still_gives_one_tick_a_frame():
    session = started()
    for frame in range(100):
        session.advance(FRAME + (-0.004, 0.004)[frame % 2])
        assert session.match.tick == frame + 1


def test_a_stall_does_not_fast_forward():
    session = started()
    session.advance(30)
    assert session.match.tick == 1


def test_taps_between_two_ticks_all_count():
    session = started()
    x, _ = corner(session.match)
    tap(session, "Left", "Left", "Right", "Left")
    session.advance(0.001)
    run(session, 1)
    assert corner(session.match)[0] == x - 2


def test_a_button_stays_down_while_any_of_its_keys_does(write):
    write("home/settings.toml", 'keys.left = ["Left", "J"]')
    session = started()
    session.key_down("Left")
    tap(session, "J")
    run(session, 30)
    assert corner(session.match)[0] == 0


def test_pause_freezes_the_game_and_sticks_no_key():
    session = started()
    x, _ = corner(session.match)
    session.key_down("Left")
    session.pause()
    session.key_up("Left")
    tap(session, "Space")
    run(session, 100)
    assert session.match.tick == 0
    session.resume(held=["Space"])
    run(session, 30)
    assert (corner(session.match)[0], session.match.seats[0].pieces) == (x - 1, 0)


def test_a_direction_held_from_before_the_game_is_charged():
    session = started(held=["Left"])
    run(session, 8)
    assert corner(session.match)[0] == 0


def test_a_score_is_kept_once_and_the_best_follows_it():
    session = started()
    while not session.match.over:
        tap(session, "Space")
        run(session, 1)
    session.close()
    (game,) = Profile().records.best()
    assert (game.score, game.ending, session.best) == (session.match.seats[0].score, "top_out", game.score)
    assert (started().previous_best, started("candy").previous_best) == (game.score, 0)


def test_leaving_keeps_a_drop_made_in_the_same_frame_but_no_empty_game():
    started().close()
    session = started()
    tap(session, "Space", "Space", "Space")
    session.close()
    assert [game.pieces for game in Profile().records.best()] == [3]
