import ctypes.util

import numpy as np
import pytest

from components.commands import SetBoard
from game.base.folders import ASSETS
from game.profile.music_files import open_together
from tests.support.desktop import require, running, wait_for, xdotool
from tests.support.listening import RATE, recorded, recording_config, strength_of, write_tone

TONES = {"menu": 150, "calm": 200, "busy": 300, "tense": 500}


@pytest.fixture
def tones(write):
    """A theme whose loops are each one pitch."""
    theme = write("mine/theme.toml", "".join(f'music.{name} = "{name}.wav"\n' for name in TONES))
    for name, hertz in TONES.items():
        write_tone(theme.with_name(f"{name}.wav"), hertz)
    return theme


def heard(window):
    """The volume of each loop that is playing."""
    streams = window.app.sounds.music._streams.items()
    return {files[stream.level].stem: round(stream.volume, 3) for files, stream in streams if stream.volume}


def test_the_mood_rises_at_once_and_falls_late(display):
    from game.window.music import Mood

    mood, levels = Mood(), []
    for tension, seconds in ((0.25, 9), (0.3, 0), (0.22, 60), (1, 0), (0, 4), (0.5, 1), (0, 4), (0, 1), (0, 5)):
        mood.follow(tension, seconds)
        levels.append(mood.level)
    assert levels == [0, 1, 1, 2, 2, 2, 2, 1, 0]


def test_the_loops_fade_into_each_other_in_step(display, tones):
    from game.window.music_stream import Mixer

    paths = [tones.with_name(f"{name}.wav") for name in ("calm", "busy", "tense")]
    mixer = Mixer(open_together(paths), paths)
    blocks = b"".join(mixer.block(level) for level in [0] * 7 + [2] * 43)
    frames = np.frombuffer(blocks, np.int16).reshape(-1, 2) / 32767
    assert abs(np.diff(frames, axis=0)).max() < 0.037  # the steepest that the highest tone has
    assert strength_of(frames[: RATE // 2], 200) == pytest.approx(0.5, abs=0.01)
    assert strength_of(frames[2 * RATE : round(2.4 * RATE)], 300) > 0.45
    assert frames[4 * RATE :, 0] == pytest.approx(0.5 * np.cos(2 * np.pi * 500 * np.arange(RATE) / RATE), abs=0.003)


def test_it_follows_the_screen_the_stack_the_pause_and_the_settings(open_window):
    window = open_window(mute=False)
    window.frames(1)
    assert not window.app.sounds.music._streams  # nothing before the first frame
    window.until(lambda: heard(window) == {"menu": 0.36})
    window.start()
    window.until(lambda: heard(window).keys() == {"calm"})
    window.match.send(SetBoard(("IOTJLSZIO.",) * 14))
    window.frames(40)
    assert heard(window) == {"tense": 0.36}
    window.x("key Escape")
    window.frames(40)
    assert heard(window) == {"tense": 0.109}
    window.app.profile.toggle_mute()
    window.frames(40)
    assert heard(window) == {}
    window.app.profile.toggle_mute()
    window.app.profile.change("sound", "music", 100)
    window.app.go.show_home()
    window.frames(40)
    assert heard(window) == {"menu": 1}


def test_with_the_music_off_nothing_is_decoded(open_window, write):
    write("home/settings.toml", "sound.music = 0")
    window = open_window(mute=False)
    window.frames(60)
    assert not window.app.sounds.music._streams


def test_a_bad_file_gives_way_to_the_usual_music(open_window, tones):
    tones.with_name("menu.wav").write_text("not a sound")
    window = open_window(mute=False, theme=str(tones))
    window.until(lambda: heard(window))
    assert list(window.app.sounds.music._streams) == [(ASSETS / "music" / "menu.ogg",)]
    assert window.app.profile.notices == ["Playing the usual music: menu.wav is damaged, or is not a sound file."]


def test_a_new_theme_brings_its_music(open_window, tones):
    window = open_window(mute=False)
    window.until(lambda: heard(window))
    window.app.profile.use_theme(tones)
    window.until(lambda: heard(window) and len(window.app.sounds.music._streams) == 1)
    assert list(window.app.sounds.music._streams) == [(tones.with_name("menu.wav"),)]


def test_a_device_that_fails_leaves_the_game_playing(open_window, monkeypatch):
    from pyglet.media import Player

    def unplugged(_):
        raise RuntimeError("device gone")

    monkeypatch.setattr(Player, "play", unplugged)
    window = open_window(mute=False)
    window.until(lambda: window.app.sounds.music._failed)
    window.start()
    window.x("key space")
    window.frames(5)
    assert (window.match.seats[0].pieces, heard(window)) == (1, {})


def test_a_device_whose_clock_drifts_gets_every_sample(open_window):
    window = open_window(mute=False)
    window.until(lambda: heard(window))
    (stream,) = window.app.sounds.music._streams.values()
    stream.set_volume(0)
    stream._player._timer.set_time(60)
    device = stream._player._audio_player
    assert (device._get_and_compensate_audio_data(4096, 0).length, device._compensated_bytes) == (4096, 0)


def test_the_device_gets_the_loop_at_its_volume_with_no_gap(display, write, tmp_path, tones):
    require(ctypes.util.find_library("openal"), "libopenal1")
    output = tmp_path / "out.wav"
    config = write("alsoft.conf", recording_config(output))
    write("home/settings.toml", "sound.music = 50\nsound.volume = 0\ndisplay.menu_bot = false")

    def is_steady(seconds, amplitude):
        """In every 20 ms, across the joins of a loop of one second."""
        frames = recorded(output)[-seconds * RATE :]
        if len(frames) < seconds * RATE:
            return False
        peaks = abs(frames[:, 0]).reshape(-1, RATE // 50).max(axis=1)
        smooth = abs(np.diff(frames[:, 0], 2)).max() < 0.001
        level = abs(peaks - amplitude).max() < 0.003
        return smooth and level and strength_of(frames, TONES["menu"]) >= 0.97 * amplitude

    with running("--theme", str(tones), ALSOFT_CONF=str(config)) as game:
        wait_for(lambda: is_steady(3, 0.5 * 0.5**2))
        xdotool("key m")
        wait_for(lambda: is_steady(1, 0))
        game.terminate()
        assert (game.wait(30), game.stderr.read()) == (0, "")
