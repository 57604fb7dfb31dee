from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assets.music import make_music, score
from game.base.folders import ASSETS
from game.loading.find import installed
from game.profile.music_files import GAME, MENU, Loop, files_of
from game.profile.theme import load_theme
from tests.support.listening import RATE, decibels, lag_of, shipped, step_at, treble_at, write_tone


@pytest.mark.parametrize(("name", "bars"), [("menu", 32), ("calm", 64), ("busy", 64), ("tense", 64)])
def test_a_loop_is_long_and_level_and_joins_without_a_click(name, bars):
    loop = Loop(ASSETS / "music" / f"{name}.ogg")
    played, end = loop.read(loop.length + RATE), loop.length
    assert (end > 90 * RATE, abs(played).max() < 0.89, -24 < decibels(played) < -14) == (True, True, True)
    assert step_at(played, end) < 1
    assert treble_at(played, end) < max(treble_at(played, at) for at in range(end // bars, end, end // bars)) + 3
    assert decibels(played[end - 441 : end + 441]) > -40  # no gap


def test_the_games_loops_differ_and_are_in_step():
    for calmer, tenser in pairwise(map(shipped, GAME)):
        assert len(calmer) == len(tenser)
        for part in (slice(4 * RATE), slice(-4 * RATE, None)):
            assert lag_of(tenser[part], calmer[part]) in (0, 1, 4 * RATE - 1)  # added voices can tip it by a sample
        assert decibels(tenser - calmer) > decibels(calmer) - 8
        assert decibels(tenser) > decibels(calmer) + 0.8


def test_the_files_are_what_the_script_makes():
    names = []
    for name, frames in make_music.render():
        names.append(name)
        assert decibels(shipped(name) - frames) < decibels(frames) - 15  # the codec's own noise
    assert names == [*MENU, *GAME]


def test_a_bar_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="A4:15 is not one bar long"):
        list(score.bars_of([score.Section("C", "A4:15", 0)]))


def test_a_rough_cut_is_smoothed_and_keeps_its_length(tmp_path):
    path = write_tone(tmp_path / "rough.wav", 100.5)
    raw, loop = soundfile.read(path, always_2d=True)[0], Loop(path)
    played = np.concatenate([loop.read(count) for count in (RATE - 1, 1, 3, 2 * RATE)])
    assert step_at(np.tile(raw, (2, 1)), RATE) > 50
    assert abs(np.diff(played, axis=0)).max() < 0.02
    assert np.array_equal(played[2 * RATE + 500 : 3 * RATE, :1], raw[500:])


@pytest.mark.parametrize(
    ("given", "played"), [("calm", "calm calm calm"), ("tense", "tense tense tense"), ("calm tense", "calm calm tense")]
)
def test_a_themes_loops_stand_in_for_those_it_lacks(given, played):
    own = {name: name for name in given.split()}
    assert [path.name for path in files_of(GAME, own)] == played.split()
    assert files_of(MENU, own) == (ASSETS / "music" / "menu.ogg",)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('busy = "gone.ogg"', "gone.ogg: cannot be read: "),
        ('busy = "text.ogg"', "text.ogg is damaged, or is not a sound file."),
        ('busy = "cut.flac"', "cut.flac is damaged, or is not a sound file."),
        ('busy = "short.wav"', "short.wav must last from 1 second to 5 minutes."),
        ('busy = "long.wav"', "long.wav must last from 1 second to 5 minutes."),
        ('busy = "wide.wav"', "wide.wav must be mono or stereo, and from 8 to 48 kHz."),
        ('busy = "slow.wav"', "slow.wav must have the sample rate of good.wav, which is 44100 Hz."),
        ('busy = "../outside.wav"', "must lie beside the theme"),
        ('bussy = "good.wav"', 'Did you mean "busy"?'),
    ],
)
def test_bad_music_is_named(cli, write, line, message):
    folder = write("mine/text.ogg", "not a sound").parent
    write_tone(folder / "good.wav", 200)
    write_tone(folder / "short.wav", 200, 0.5)
    write_tone(folder / "long.wav", 200, 301 if "long" in line else 1, 8000)
    write_tone(folder / "wide.wav", 200, channels=3)
    write_tone(folder / "slow.wav", 200, rate=22_050)
    whole = write_tone(folder / "cut.flac", 200, 4).read_bytes()
    (folder / "cut.flac").write_bytes(whole[: len(whole) // 2])
    code, _, errors = cli("check", write("mine/theme.toml", f'[music]\n{line}\ncalm = "good.wav"'))
    assert (code, "theme.toml:2: music.bus" in errors, message in errors) == (1, True, True)


@pytest.mark.parametrize("suffix", ["wav", "ogg", "flac", "mp3"])
def test_a_pack_carries_a_themes_music(cli, write, tmp_path, suffix):
    tune = write_tone(tmp_path / "mine" / "loops" / f"tune.{suffix}", 200, 12)
    theme = write("mine/band.toml", f'music.calm = "loops/tune.{suffix}"')
    assert cli("pack", theme, "--out", tmp_path / "band.swpack")[::2] == (0, "")
    assert cli("install", tmp_path / "band.swpack")[::2] == (0, "")
    carried = Path(load_theme(installed("themes")["band"]).music["calm"])
    assert (carried != tune, carried.read_bytes()) == (True, tune.read_bytes())
