import pytest

from game.profile.profile import Profile
from tests.support.games import corner
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player

NEXT_PAGE = "\x1b[6~"


def choose(player, label):
    menu = player.app.current.menu
    menu.focus = [row.label for row in menu.items].index(label)
    player.send(ENTER)


def in_settings(size=(40, 22), **looks):
    player = Player(size, **looks)
    choose(player, "Settings")
    return player


def test_a_value_is_stepped_and_typed_and_a_bad_one_is_refused():
    player = in_settings()
    player.send(RIGHT + DOWN * 3 + "9999f" + ENTER)
    assert "9999 is out of range." in player.text
    player.send("\x1b[3~" + "7.2f" + ENTER + DOWN + LEFT + ESC)
    handling = Profile().settings.handling
    assert (handling.das_frames, handling.arr_ms) == (7.2, 30)


@pytest.mark.parametrize(("answer", "left", "cw"), [(ENTER, ("X",), ("Up",)), (ESC, ("Left",), ("Up", "X"))])
def test_a_key_that_is_taken_is_asked_about(answer, left, cw):
    player = in_settings()
    player.send(RIGHT * 2 + DOWN * 2 + ENTER + "xq")
    assert ("X is taken" in player.text, player.app.leaving) == (True, False)
    player.send(answer + ESC)
    assert (Profile().bindings()["left"], Profile().bindings()["cw"]) == (left, cw)


def test_a_paused_game_goes_on_with_the_new_keys_and_handling():
    player = Player().start()
    session, (x, _) = player.session, corner(player.session.match)
    player.send("p")
    choose(player, "Settings")
    player.send(DOWN * 3 + "0" + ENTER + NEXT_PAGE + DOWN * 2 + ENTER + "j" + ESC)
    assert (player.session, player.app.current.menu.focused.label) == (session, "Settings")
    player.send(ESC + "j" + LEFT)
    assert (corner(session.match)[0], player.seat.feel.das) == (x - 1, 0)


def test_the_board_takes_the_place_of_the_rows_where_both_do_not_fit():
    player = in_settings()
    player.send(RIGHT + DOWN + ENTER + " ")
    player.frames(2)
    assert (player.app.current.flow.trial.match.seats[0].pieces, "Waits in" in player.text) == (1, False)
    player.send(ESC)
    assert "Waits in" in player.text


@pytest.mark.parametrize("size", [(40, 22), (80, 24)])
def test_every_row_can_be_seen_whole_and_none_is_for_a_window(size):
    player, labels = in_settings(size, unicode=False), set()
    for _ in range(6):
        for row in reversed(player.app.current.menu.items[1:]):
            player.send(UP)
            labels.add(row.label)
            assert f"> {row.label}" in player.text
            assert player.text.isascii()
        player.send(NEXT_PAGE)
    assert {"Theme", "DAS", "Hold", "Hint"} <= labels
    assert not {"Volume", "Window size", "Mute", "Full screen", "Dead zone"} & labels
