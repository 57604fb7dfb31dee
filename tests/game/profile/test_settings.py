import os

import pytest

from game import load_rules
from game.profile.profile import Profile


def test_theme_and_mute_are_remembered():
    profile = Profile()
    profile.toggle_mute()
    profile.next_theme()
    assert (Profile().muted, Profile().theme) == (True, profile.theme)
    assert profile.theme.name != "Dark"


def test_flags_are_not_remembered(home):
    profile = Profile(theme="LIGHT", mute=True)
    assert (profile.theme.name, profile.muted, list(home.iterdir())) == ("Light", True, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_comments_spelling_and_line_ends_are_kept(write, encoding):
    path = write("home/settings.toml", "# café\r\n[Sound]\r\nMute = false # hush\r\n".encode(encoding))
    Profile().toggle_mute()
    assert path.read_bytes().decode() == "# café\r\n[Sound]\r\nMute = true # hush\r\n"


@pytest.mark.parametrize(
    "text", ["sound.mute = false\n[keys]\n", "sound = {}\n", "[keys]\nleft = 'J'", "display.fps = 30"]
)
def test_any_way_of_writing_a_table_can_be_updated(write, text):
    write("home/settings.toml", text)
    profile = Profile()
    profile.toggle_mute()
    profile.next_theme()
    assert (Profile().muted, Profile().theme, Profile().notices) == (True, profile.theme, [])


@pytest.mark.parametrize("text", ["[keys\n", "[handling]\ndas_ms = -1\n"])
def test_broken_settings_are_shown_and_left_alone(write, text):
    path = write("home/settings.toml", text)
    profile = Profile()
    profile.toggle_mute()
    assert (path.read_text(), profile.settings.handling.das_ms) == (text, 167)
    assert f"{path}:" in profile.notices[0]


def test_settings_broken_while_playing_are_left_alone(write):
    profile = Profile()
    path = write("home/settings.toml", "[keys")
    profile.toggle_mute()
    assert (path.read_text(), len(profile.notices)) == ("[keys", 1)


def test_a_failed_write_leaves_the_old_file(write, monkeypatch, home):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = write("home/settings.toml", "# mine\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    profile = Profile()
    profile.toggle_mute()
    assert (path.read_text(), list(home.iterdir()), profile.muted) == ("# mine\n", [path], True)
    assert "No space left" in profile.notices[0]


def test_no_comment_is_lost_with_its_key_or_list(write):
    path = write("home/settings.toml", "[keys]\nleft = [\n  'J', # one\n  'K',\n]\nhold = 'Tab' # two\n")
    profile = Profile()
    profile.change("keys", "left", ("H",))
    profile.remember("keys", "hold", None)
    assert path.read_text() == '[keys]\nleft = ["H"]\n# one\n# two\n'


def test_a_missing_theme_is_a_notice(write):
    write("home/settings.toml", "display.theme = 'gone'")
    profile = Profile()
    assert profile.theme.name == "Dark"
    assert "there is no theme of this name" in profile.notices[0]


def test_a_suggested_preset_yields_to_the_flag():
    rules = load_rules("ctetris")
    assert (Profile().bindings(rules)["ccw"][0], Profile(keys="default").bindings(rules)["ccw"][0]) == ("Up", "Z")
