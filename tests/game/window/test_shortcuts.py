"""A shortcut or a fixed key gives way to the keys that a player has chosen."""

import pytest

from game.formats.replay.playback import read_playback
from tests.support import ROOT
from tests.support.games import corner


@pytest.fixture
def practise(open_window, write):
    def start(keys=""):
        write("home/settings.toml", "[keys]\n" + keys)
        window = open_window()
        window.start(mode="practice", countdown=0, changes={"randomizer.pieces": ["T"]})
        return window

    return start


def turns(window):
    return window.match.seats[0].falling[1].state


def test_soft_drop_on_ctrl_and_half_turn_on_c_both_work_and_the_pause_menu_still_copies(practise):
    window = practise('soft_drop = "LCtrl"\nflip = "C"')
    before = corner(window.match)
    window.x("keydown Control_L")
    window.frames(10)
    assert corner(window.match) != before
    window.x("key c keyup Control_L")
    window.frames(1)
    assert (turns(window), window.app.message) == (2, "")
    window.x("key p ctrl+c")
    assert window.app.message == "Copied as a fumen."


def test_a_chosen_letter_plays_under_the_default_ctrl(practise):
    window = practise('flip = "S"')
    window.x("key ctrl+s")
    window.frames(2)
    assert (turns(window), window.screen.menu) == (1, None)


def test_the_other_ctrl_keeps_its_shortcuts(practise):
    window = practise('soft_drop = "LCtrl"\nflip = "C"')
    window.x("keydown 105 key c keyup 105")
    window.frames(1)
    assert (turns(window), window.app.message) == (0, "Copied as a fumen.")


def test_a_replays_digits_give_way_to_an_action_that_works_there(open_window, write):
    write("home/settings.toml", 'keys.quit = "5"\nkeys.left = "4"')
    window = open_window()
    window.app.go.watch(read_playback(ROOT / "tests/fixtures/replays/modern-sprint.swr"))
    window.until(lambda: hasattr(window.screen.flow, "playback"))
    window.x("key 4 5")
    playback = window.screen.flow.playback
    assert (playback.position, window.app.leaving) == (playback.length * 4 // 10, True)


def test_cmd_runs_shortcuts_and_sticks_no_key(practise):
    from pyglet.window import key

    window = practise()
    window.app.on_key_press(key.LEFT, 0)
    # macOS sends neither that key's release nor the next one's.
    for symbol in (key.LCOMMAND, key.C):
        window.app.on_key_press(symbol, key.MOD_COMMAND)
    window.frames(1)
    assert (window.app.held_keys, window.app.message, window.match.seats[0].hold) == ([], "Copied as a fumen.", None)
