"""What the menus remember from one run to the next."""

import json
import shutil

import pytest

from tests.support import ROOT
from tests.support.games import steps_to
from tests.support.menus import open_row
from tests.support.terminal import DOWN, ENTER, LEFT, RIGHT, Player


def game_after_enter():
    player = Player()
    player.send(ENTER)
    plan = player.session.plan
    return plan.setup.rules_name, plan.setup.mode_name, plan.level


def test_the_next_run_plays_the_last_choice_with_one_key():
    player = Player()
    player.send(DOWN + LEFT + DOWN + RIGHT * steps_to("b-type") + DOWN + RIGHT)
    chosen = player.app.choices.solo.setup
    player.app.wind_up()
    player = Player()
    player.send(ENTER)
    assert (player.session.plan.setup.group, chosen.mode_name) == (chosen.group, "zen")
    assert player.session.plan.setup.rules.options["pile"].chosen == 3


def test_versus_remembers_the_opponent_and_the_rounds():
    player = Player((80, 24))
    player.app.go.show_versus_menu()
    choices = player.app.choices.versus
    choices.step_seat(1, -1)
    choices.step_speed(1, 1)
    choices.step_rounds(1)
    open_row(player.app, "Play")
    player.app.wind_up()
    again = Player().app.choices.versus
    assert (again.seats, again.speed(1), again.versus.rounds) == (choices.seats, choices.speed(1), 3)
    assert again.seats != ["", "normal"]


def test_the_first_version_of_the_file_still_opens(home):
    shutil.copy(ROOT / "tests" / "fixtures" / "menu-home" / "menu.json", home)
    assert game_after_enter() == ("b-type", "marathon", 2)
    assert Player().app.choices.versus.seats == ["", "hard"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 5000,
        '{"version": "one"}',
        '{"version": 1, "solo": 3}',
        '{"version": 1, "solo": {"rules": "gone", "mode": "../x", "level": 999, "options": {"no": 1}}}',
        '{"version": 1, "solo": {"rules": "broken"}}',
        '{"version": 1, "solo": {"mode": "versus"}}',
        '{"version": 1, "versus": {"seats": ["", "tbp:true"], "rules": "gone"}}',
        '{"version": 1, "versus": {"speeds": {"1": -3}}}',
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_followed_leaves_the_defaults(write, text):
    write("home/rules/broken.toml", "[board")
    write("home/menu.json", text)
    app = Player().app
    assert (app.choices.versus.seats, app.choices.versus.error, app.profile.notices) == (["", "normal"], "", [])
    assert game_after_enter() == ("modern", "marathon", 1)


def test_a_newer_file_is_left_alone(write):
    path = write("home/menu.json", text := '{"version": 2, "solo": {"rules": "candy"}}')
    assert (game_after_enter()[0], path.read_text()) == ("modern", text)


def test_keys_of_a_later_release_are_kept(write):
    path = write("home/menu.json", '{"version": 1, "later": [1]}')
    game_after_enter()
    kept = json.loads(path.read_text())
    assert (kept["later"], kept["solo"]["rules"]) == ([1], "modern")


def test_a_game_from_flags_is_not_the_menus_choice(home):
    player = Player()
    del player.app.choices.solo  # as at a launch with flags, which shows no menu first
    player.start("candy").app.go.show_home()
    player.app.wind_up()
    assert not (home / "menu.json").exists()
