import pytest

from game.profile.profile import Profile
from game.ui.settings import options, rebinding
from game.ui.settings.handling_options import HANDLING

ROWS = {each.label: each for each in (*options.DISPLAY, *options.GENERAL, *HANDLING, *options.GAMEPAD)}


@pytest.mark.parametrize(
    ("row", "typed", "shown"),
    [
        ("DAS", "117.5", "117.5 ms · 7.05 f"),
        ("DAS", "7.2f", "120 ms · 7.2 f"),
        ("ARR", ".1 f", "1.7 ms · 0.1 f"),
        ("Drop guard", "0", "Off"),
        ("Soft drop", "41.5", "×41.5"),
        ("Soft drop", "0", "Instant"),
        ("Volume", "33", "33%"),
        ("Dead zone", "95", "95%"),
        ("Frames a second", "200", "200"),
        ("Replays kept", "1234", "1,234"),
        ("Window size", "1000x700", "1000 × 700"),
    ],
)
def test_a_typed_value_is_kept(row, typed, shown):
    profile = Profile()
    ROWS[row].enter(profile, typed)
    profile.save()
    assert ROWS[row].text(Profile()) == ROWS[row].text(profile) == shown


@pytest.mark.parametrize(
    ("row", "typed", "message"),
    [
        ("DAS", "1.2.3", "Type a number from 0 to 60,000."),
        ("DAS", "", "Type a number from 0 to 60,000."),
        ("DAS", "7s", "The unit must be f or ms."),
        ("Soft drop", "0.5", "0.5 is out of range. Type a number from 1 to 100,000."),
        ("Dead zone", "96", "96 is out of range. Type a number from 5 to 95."),
        ("Replays kept", "1.000", "Type a whole number from 1 to 1,000,000."),
        ("Window size", "1000", "Type a width and a height, such as 1280x720."),
    ],
)
def test_a_bad_value_changes_nothing(row, typed, message):
    profile = Profile()
    with pytest.raises(ValueError, match=r"\.$") as caught:
        ROWS[row].enter(profile, typed)
    assert (str(caught.value), profile.settings) == (message, profile.defaults)


def test_frames_step_by_tenths_and_replace_the_milliseconds_in_the_file(write):
    path = write("home/settings.toml", "[handling]\ndas_ms = 33.333\n")
    profile = Profile()
    for row in ("Waits in", "DAS"):
        ROWS[row].step(profile, 1)
    profile.save()
    assert ("das_ms" in path.read_text(), ROWS["DAS"].text(Profile())) == (False, "2.1 f · 35 ms")


def test_a_file_in_frames_is_shown_in_frames_and_can_be_reset(write):
    write("home/settings.toml", "[handling]\narr_frames = 0.1\nsoft_drop_frames = 2\n")
    profile = Profile()
    assert [ROWS[row].text(profile) for row in ("DAS", "Soft drop")] == ["10.02 f · 167 ms", "2 f a row"]
    rebinding.reset(profile, "handling")
    profile.save()
    assert dict(Profile().settings.handling) == dict(profile.settings.handling) == dict(profile.defaults.handling)
