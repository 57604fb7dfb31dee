import tomllib

import pytest

from game.profile.profile import Profile
from game.profile.settings import Settings, load_settings
from tests.support.games import corner
from tests.support.menus import open_row


@pytest.fixture
def settings(open_window, write):
    write("home/settings.toml", "# mine\n[handling]\ndas_ms = 142 # odd\n")
    window = open_window()
    open_row(window.app, "Settings")
    return window


def test_every_setting_has_a_row_that_saves_a_valid_value(settings, home):
    screen = settings.screen
    for page in range(8):
        screen.flow.turn_to(page)
        for row in range(1, len(screen.menu.items)):
            screen.menu.focus, item = row, screen.menu.items[row]
            keys = {"Choice": ("Right", "Right", "Right"), "Strip": ("Delete",)}.get(type(item).__name__, ())
            for key in keys[:1] if item.label == "Soft drop" else keys:
                screen.key_down(key)
    screen.flow.turn_to(2)
    screen.menu.focus = 5
    settings.x("key" + " Right" * 8)
    screen.close()
    written = tomllib.loads((home / "settings.toml").read_text())
    tables = {name: field.annotation for name, field in Settings.model_fields.items() if field.is_required()}
    del tables["online"]  # the name is set on the Online page
    missing = {f"{name}.{key}" for name, table in tables.items() for key in table.model_fields.keys() - written[name]}
    # The waits were stepped in frames, and the factor gave way to an instant drop.
    waits = ("das", "arr", "das_cut", "drop_guard", "drop_debounce")
    unused = ("soft_drop_factor", "soft_drop_frames", *(f"{wait}_ms" for wait in waits))
    assert missing == {f"handling.{key}" for key in unused}
    assert load_settings(home / "settings.toml") == settings.app.profile.settings


def test_a_change_is_written_with_the_comments_kept(settings, home):
    settings.x("key Right Right Down Down Down Left Down Left")
    settings.frames(70)
    assert (home / "settings.toml").read_text() == "# mine\n[handling]\ndas_ms = 140 # odd\narr_ms = 30\n"


def test_a_number_is_typed_and_a_bad_one_is_refused(settings, home):
    settings.x("key Right Right Down Down Down 9 9 9 9 f Return")
    assert settings.screen._overlay.lines[1].text == "9999 is out of range. Type a number from 0 to 3,600."
    settings.x("key Delete 7 comma 3 BackSpace KP_2 f Return Down 5 Escape Escape")
    assert tomllib.loads((home / "settings.toml").read_text())["handling"] == {"das_frames": 7.2}


def test_handling_is_tried_on_the_board_and_keeps_no_record(settings):
    settings.x("key Right Right Down Down Down Down" + " Left" * 20 + " Up Up Up Return keydown Left")
    settings.frames(11)
    assert corner(settings.screen.flow.trial.match)[0] == 0
    settings.x("key Escape keyup Left key Return" + " space" * 30)
    settings.frames(40)
    match = settings.screen.flow.trial.match
    settings.x("key Escape Escape")
    assert (match.seats[0].pieces, match.over, settings.app.profile.records.recent(None, 1)) == (30, False, [])


def test_rebinding_by_pressing_the_key(settings):
    settings.x("key Right Right Right Down Down Right Return j Escape Down Return")
    settings.frames(90)
    start = corner(settings.match)[0]
    settings.x("key j Left")
    settings.frames(1)
    assert (corner(settings.match)[0], Profile().bindings()["left"]) == (start - 2, ("Left", "J"))


@pytest.mark.parametrize(("answer", "left", "cw"), [("Return", ("X",), ("Up",)), ("Escape", ("Left",), ("Up", "X"))])
def test_a_conflict_is_shown_and_asked_about(settings, answer, left, cw):
    settings.x("key Right Right Right Down Down Return x")
    overlay = settings.screen._overlay
    assert (overlay.title, overlay.lines[0].text) == ("X is taken", "It is bound to Turn right.")
    settings.x(f"key {answer} Escape")
    assert (Profile().bindings()["left"], Profile().bindings()["cw"]) == (left, cw)


def test_a_key_moves_from_one_player_to_the_other(settings):
    settings.x("key Left Down Return a Return Escape")
    _, (first, second) = Profile().seat_bindings(None, 2)
    assert (first["left"], second["left"]) == ((), ("A",))


def test_a_preset_lies_under_own_keys_until_the_page_is_reset(settings):
    settings.x("key Right Right Right Down Left Down Return F2 Escape")
    assert (Profile().bindings()["left"], Profile().bindings()["right"]) == (("F2",), ("D",))
    settings.x("key Return Right Right Right Up Return Escape")
    assert Profile().bindings()["left"] == ("A",)


def test_the_menu_keeps_its_focus_on_the_page_that_was_left(window):
    window.x("key Up Right Return Escape")
    assert window.screen.menu.focused.label == "Settings"
    window.x("key Down Return")
    window.app.go.show_home()
    assert window.screen.menu.focus == 0
