import threading

import pytest

from game import load_rules
from game.profile import settings_file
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


def test_a_failed_write_leaves_the_old_file_and_is_tried_again(write, full_disk, home):
    path = write("home/settings.toml", "# mine\n")
    profile = Profile()
    with full_disk():
        profile.toggle_mute()
    assert (path.read_text(), list(home.glob("*.tmp")), profile.muted) == ("# mine\n", [], True)
    assert "No space left" in profile.notices[0]
    profile.save()
    assert Profile().muted


def test_two_copies_that_save_at_once_keep_both_choices(monkeypatch):
    first, second, write_atomically = Profile(), Profile(), settings_file.write_atomically
    other = threading.Thread(target=second.remember, args=("display", "fps", 33))

    def let_the_other_in(path, content):
        if not other.ident:
            other.start()
            other.join(0.5)
        write_atomically(path, content)

    monkeypatch.setattr(settings_file, "write_atomically", let_the_other_in)
    first.toggle_mute()
    other.join()
    second.save()
    assert (Profile().muted, Profile().settings.display.fps) == (True, 33)


def test_two_copies_cannot_break_the_file_between_them():
    first, second = Profile(), Profile()
    first.remember("keys", "left", ("J",))
    second.remember("keys", "right", ("J",))
    assert "will not be remembered" in second.notices[0]
    assert (Profile().settings.keys.left, Profile().notices) == (("J",), [])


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
