"""The set-up, by way of the terminal's screen."""

import json

import pytest

from game.profile.profile import Profile
from tests.support.menus import open_row
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, Player
from tests.support.tetrio import HANDLING


def launch():
    player = Player()
    player.app.go.show_first()
    return player


@pytest.fixture
def newcomer():
    return launch()


def test_one_key_skips_it_and_it_never_comes_again(newcomer, home):
    assert "Welcome" in newcomer.text
    assert "Welcome" not in launch().text
    newcomer.send(ESC)
    assert ("Start level" in newcomer.text, (home / "settings.toml").exists()) == (True, False)


def test_enter_starts_a_game(newcomer):
    newcomer.send(ENTER)
    assert newcomer.session.plan.setup.rules_name == "modern"


def test_someone_with_settings_is_not_greeted(write):
    write("home/settings.toml", "")
    assert "Start level" in launch().text


def test_someone_with_records_is_not_greeted():
    player = Player().start()
    player.top_out()
    player.app.wind_up()
    assert "Start level" in launch().text


def test_nobody_is_greeted_if_that_cannot_be_noted(full_disk):
    with full_disk():
        assert "Start level" in launch().text


def test_the_menu_opens_it_again():
    player = Player()
    open_row(player.app, "Set-up", "Done")
    assert player.app.current.menu.focused.label == "Set-up"


def test_a_preset_and_a_handling_are_saved(newcomer):
    newcomer.send(DOWN + LEFT + DOWN * 2 + RIGHT * 2)
    assert all(words in newcomer.text for words in ("WASD", "Instant", "100 ms"))
    newcomer.send(ESC)
    settings = Profile().settings
    assert (settings.interface.keys, settings.handling.arr_ms, settings.handling.soft_drop_ms) == ("wasd", 0, 0)


def test_the_handlings_lead_round_to_the_default(newcomer):
    newcomer.send(DOWN * 3 + RIGHT * 4 + ESC)
    assert Profile().settings == Profile().defaults


def test_each_key_is_asked_for_in_turn_and_none_is_given_twice(newcomer):
    open_row(newcomer.app, "Choose each key")
    newcomer.send("jjl")
    assert "Press the key for Soft drop" in newcomer.text
    newcomer.send("kidsfq")
    assert (newcomer.app.leaving, "Quit has no key now" in newcomer.app.message) == (False, True)
    newcomer.send(ESC)
    keys = Profile().bindings()
    assert [keys[action][0] for action in ("left", "right", "hard_drop", "hold")] == ["J", "L", "I", "Q"]


def test_the_board_takes_the_keys_until_esc(newcomer):
    seat = newcomer.app.current.flow.trial.match.seats[0]
    open_row(newcomer.app, "Try it on the board")
    newcomer.send(" q")
    newcomer.frames(2)
    newcomer.send(ESC + " ")
    assert (seat.pieces, newcomer.app.leaving, "Play now" in newcomer.text) == (1, False, True)


def test_a_settings_file_is_taken_from_a_typed_path(newcomer, write):
    path = write("my file.ttc", json.dumps({"handling": HANDLING | {"das": 7}}))
    open_row(newcomer.app, "Use a TETR.IO settings file")
    newcomer.send("nowhere.ttc" + ENTER)
    assert "cannot be read" in newcomer.app.current.flow.problem
    newcomer.send("\x1b[3~" + f"'{path}'" + ENTER)
    open_row(newcomer.app, "Keep")
    assert (Profile().settings.handling.das_frames, "Your own" in newcomer.text) == (7, True)
