import runpy
import wave
from array import array
from typing import get_args

import pytest

from components.lock import Spin
from game import events
from game.base.folders import ASSETS
from game.profile.sound_files import SoundName


def test_the_sound_files_are_what_the_script_makes():
    script = runpy.run_path(str(ASSETS / "sounds" / "make_sounds.py"))
    assert {path.stem for path in (ASSETS / "sounds").glob("*.wav")} == set(script["SOUNDS"])
    assert set(script["SOUNDS"]) == set(get_args(SoundName))
    for name, notes in script["SOUNDS"].items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
            stored = array("h", file.readframes(file.getnframes()))
        # Another machine's sine may round differently.
        assert max(abs(a - b) for a, b in zip(stored, array("h", script["render"](notes)), strict=True)) <= 1


def test_voices_are_capped(open_window):
    sounds = open_window(mute=False).app.sounds
    for _ in range(300):
        sounds.follow([events.Shifted(0, 1)])
    assert (sounds._failed, len(sounds._voices)) == (False, 16)


def test_a_device_that_fails_mid_game_leaves_it_playing(open_window, monkeypatch):
    import arcade

    def unplugged(*_, **__):
        raise RuntimeError("device gone")

    window = open_window(mute=False)
    window.start()
    monkeypatch.setattr(arcade.Sound, "play", unplugged)
    window.x("key space space")
    window.frames(5)
    assert window.match.seats[0].pieces == 2


def last_voice(sounds, event):
    sounds.follow([event])
    return sounds._voices[-1]


def test_clears_rise_with_the_combo_at_the_chosen_volume(open_window, write):
    write("home/settings.toml", "sound.volume = 50")
    sounds = open_window(mute=False).app.sounds
    clears = [events.Cleared(0, "T", (0,), Spin.NONE, False, False, combo, 0) for combo in (1, 2, 3, 6, 40)]
    players = [last_voice(sounds, clear)[1] for clear in clears]
    assert [player.pitch for player in players] == pytest.approx([1, 1.122, 1.260, 2, 2.997], abs=0.001)
    assert {player.volume for player in players} == {0.25}


def test_a_theme_replaces_a_sound_with_a_file_beside_it(open_window, write):
    path = write("mine/theme.toml", 'sounds.move = "Mine.wav"')
    write("mine/mine.wav", (ASSETS / "sounds" / "win.wav").read_bytes())
    sounds = open_window(mute=False, theme=str(path)).app.sounds
    lengths = [last_voice(sounds, event)[0].get_length() for event in (events.Shifted(0, 1), events.Turned(0, 1))]
    assert lengths == pytest.approx([1.22, 0.06], abs=0.01)


def test_an_attack_sounds_deeper_the_more_it_sends(open_window):
    sounds = open_window(mute=False).app.sounds
    sounds.follow([events.Attacked(0, 4, 0)])
    assert not sounds._voices
    pitches = [last_voice(sounds, events.Attacked(0, rows, rows))[1].pitch for rows in (1, 4, 30)]
    assert pitches == pytest.approx([1.498, 1, 0.749], abs=0.001)
