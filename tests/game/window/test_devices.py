"""The home screen, and what the mouse and a gamepad can do on every screen."""

import json

import pytest

from game import load_rules
from game.formats.replay.playback import Playback
from game.profile.profile import Profile
from tests.support.menus import open_row
from tests.support.records import record
from tests.support.replays import mashed
from tests.support.tetrio import HANDLING, duel, match_text
from tests.support.tour import tour

WHEEL_UP, WHEEL_DOWN, RIGHT_BUTTON = 4, 5, 3


def name_of(window):
    return type(window.screen).__name__


def click(window, rect, button=1):
    window.picture()
    window.click(rect.center_x, rect.center_y, button)


def place_of(window, label):
    window.picture()
    menu = window.screen.menu
    return menu._rects[[row.label for row in menu.items].index(label)]


def hint(window, key):
    window.picture()
    return next(spot.rect for row in window.app.easel.prompts.rows.values() for spot in row if spot.key == key)


@pytest.fixture
def pad(window):
    from tests.support.pads import FakeManager

    manager = FakeManager()
    window.app.inputs.gamepads.follow(manager)
    return manager.plug()


def test_the_arrows_follow_the_layout_of_the_home_screen(window):
    visited = []
    for key in ("Down", "Down", "Down", "Down", "Right", "Down", "Left", "Left", "Up", "Up", "Up"):
        window.x(f"key {key}")
        visited.append(window.screen.menu.focused.label)
    assert (
        ", ".join(visited)
        == "Mode, Rules, Start level, Versus, Online, Settings, Practice, Quit, My games, Start level, Rules"
    )


def test_only_the_chosen_cards_are_loaded_for_the_first_frame(window):
    window.frames(1)
    window.picture()
    assert [shelf.loaded(name) for shelf, name, _ in window.screen._following()] == [None] * 6
    window.frames(20)
    assert all(shelf.loaded(name) for shelf, name, _ in window.screen._following())


def test_a_card_is_chosen_beside_the_menus_own_or_from_all_of_them(window):
    catalog = window.app.choices.solo
    click(window, window.screen._following()[2][2])
    assert catalog.mode == "dig"
    click(window, place_of(window, "Rules"))
    click(window, place_of(window, "big"), WHEEL_DOWN)
    click(window, place_of(window, "death"))
    window.x("key Return")
    assert (window.screen.session.plan.setup.rules_name, catalog.mode) == ("death", "dig")


def test_the_wheel_steps_a_choice_and_moves_through_a_list(window):
    click(window, place_of(window, "Mode"), WHEEL_DOWN)
    click(window, place_of(window, "Mode"), WHEEL_UP)
    click(window, place_of(window, "Start level"), WHEEL_UP)
    assert (window.app.choices.solo.mode, window.app.choices.solo.level) == ("marathon", 2)
    window.app.go.show_puzzles()
    window.x(f"click --repeat 3 --delay 0 {WHEEL_DOWN}")
    assert window.screen.menu.focus == 3


def test_the_mouse_pauses_and_leaves_a_game_though_esc_is_unbound(open_window, write):
    write("home/settings.toml", 'keys.pause = "P"')
    window = open_window()
    window.start()
    window.picture()
    click(window, window.app.pointer.button)
    click(window, place_of(window, "Menu"))
    assert name_of(window) == "HomeScreen"


def test_the_right_button_is_esc_or_the_pause_on_every_screen(window):
    for screen in tour(window):
        heard = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(window.screen, "key_down", heard.append)
            patch.setattr(window.screen, "act", heard.append)
            window.x(f"mousemove --window {window.app._window} 1 300 click {RIGHT_BUTTON}")
        assert heard == ["pause" if window.screen.in_play else "Esc"], screen


def test_a_click_on_a_hint_presses_its_key(window):
    click(window, hint(window, "T"))
    assert window.app.profile.theme_name != "dark"
    open_row(window.app, "My games")
    click(window, hint(window, "Down"))
    assert window.screen.menu.focus == 1
    click(window, hint(window, "Esc"))
    assert name_of(window) == "HomeScreen"


def test_a_pad_types_a_name_and_the_hints_name_its_buttons(window, pad):
    open_row(window.app, "Online", "Your name: Player")
    pad.tap("back", "down", "y", "a", "y", "right", "a", "a", "x")
    window.picture()
    assert [window.app.easel.prompts.shown(key) for key in ("Esc", "↑ ↓", "Ctrl+V")] == ["B", "↑ ↓", ""]
    pad.tap("start")
    assert Profile().settings.online.name == "Qw"


def test_the_mouse_types_a_name(window):
    open_row(window.app, "Online", "Your name: Player")
    for label in ("Clear", "o", "k", "Done"):
        click(window, place_of(window, label))
    assert Profile().settings.online.name == "ok"


def test_a_pad_reviews_a_game_from_the_records(window, pad):
    window.start()
    window.x("key --delay 0" + " space" * 30)
    window.until(lambda: window.match.over)
    pad.tap("y")  # a late half turn
    assert name_of(window) == "SoloScreen"
    window.app.go.show_records()
    pad.tap("up")
    window.frames(1)
    pad.tap("y")
    window.until(lambda: name_of(window) == "ReviewScreen")


def test_a_pad_chooses_its_buttons_in_the_set_up(window, pad):
    open_row(window.app, "Set-up")
    pad.tap("down", "a", "x", "b", "start", "b")
    buttons = Profile().pad_bindings()
    assert (buttons["left"][0], buttons["right"][0], name_of(window)) == ("X", "B", "HomeScreen")


def test_a_settings_file_that_is_dropped_on_the_set_up_leads_back_to_it(window, write):
    window.app.go.show_first()
    window.drop(write("my.ttc", json.dumps({"handling": HANDLING | {"das": 7}})))
    window.x("key Return")
    assert (name_of(window), window.app.profile.settings.handling.das_frames) == ("WelcomeScreen", 7)


def test_a_pad_paints_a_stroke_that_is_one_step_to_undo(window, pad):
    window.start(mode="practice", countdown=0)
    pad.tap("start")
    open_row(window.app, "Board and fumen", "Paint cells")
    pad.move(a=1)
    pad.tap("right", "right")
    pad.move(a=0)
    pad.tap("right", "right", "a")
    assert window.match.seats[0].board == ["###.#....."]
    pad.move(lefttrigger=100)
    pad.move(lefttrigger=0)
    assert window.match.seats[0].board == ["###......."]
    pad.tap("b")
    pad.move(lefttrigger=100)
    assert (window.match.seats[0].board, window.screen.in_play) == ([], True)


def test_a_pad_marks_a_span_of_a_replay_and_copies_it(window, pad, monkeypatch):
    copied = []
    monkeypatch.setattr(window.app.clipboard, "copy", copied.append)
    window.app.go.watch(Playback(mashed(load_rules(mode="zen"), 1, 3000).replay(), "test"))
    window.until(lambda: name_of(window) == "ViewerScreen")
    pad.tap("right", "right", "leftstick", "right", "right", "right", "rightstick")
    pad.move(lefttrigger=100)
    window.x("key ctrl+c")
    start, end = window.screen.flow.span
    assert 0 < start < end
    assert (len(copied), len(set(copied))) == (2, 1)


def test_the_wheel_moves_the_opponents_of_the_records_at_once(window):
    for number in range(12):
        window.app.profile.records.add(record(number)._replace(opponent=f"Friend {number}", opponent_kind="person"))
    window.app.go.show_records()
    window.x("key Down Down Left")
    firsts = []
    for notch in (WHEEL_DOWN, WHEEL_DOWN, WHEEL_DOWN, WHEEL_UP):
        click(window, window.screen._table, notch)
        window.picture()
        firsts.append(window.screen._first)
    assert firsts == [1, 2, 2, 1]


def test_the_mouse_scrolls_and_picks_the_opponents_of_imported_games(window, write):
    rounds = [duel(("ada", f"rival{number}"), number, pieces=2) for number in range(16)]
    window.drop(write("many.ttrm", match_text(*rounds)))
    window.until(lambda: window.screen.menu)
    window.x("key Return Return")
    names, top = list(window.screen.flow.tallies), next(iter(window.screen._tally_rows().values()))
    for button in (WHEEL_DOWN, WHEEL_DOWN, WHEEL_DOWN, 1):
        click(window, top, button)
    assert [line.label for line in window.screen.flow.lines] == [names[2]]
    click(window, top)
    assert len(window.screen.flow.lines) == 16
