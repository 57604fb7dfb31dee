import runpy
import wave
from array import array

from game import events
from game.folders import ASSETS


def test_the_sound_files_are_what_the_script_makes():
    script = runpy.run_path(str(ASSETS / "sounds" / "make_sounds.py"))
    assert {path.stem for path in (ASSETS / "sounds").glob("*.wav")} == set(script["SOUNDS"])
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

    def unplugged(_):
        raise RuntimeError("device gone")

    window = open_window(mute=False)
    window.start()
    monkeypatch.setattr(arcade.Sound, "play", unplugged)
    window.x("key space space")
    window.frames(5)
    assert window.match.seats[0].pieces == 2
