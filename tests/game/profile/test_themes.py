import math
import wave
from itertools import combinations

import numpy as np
import pytest
import soundfile

from game.base.folders import SHIPPED
from game.profile.sound_files import read_sound
from game.profile.theme import contrast, load_theme, luminance

THEMES = sorted((SHIPPED / "themes").glob("*.toml"))
SEVEN = ("cyan", "yellow", "purple", "green", "red", "blue", "orange")
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])  # over white's


def test_the_contrast_ratio_is_that_of_wcag():
    assert (contrast("#000000", "#ffffff"), contrast("#ffffff", "#767676")) == pytest.approx((21, 4.54), abs=0.01)


@pytest.mark.parametrize("path", THEMES, ids=lambda path: path.stem)
def test_every_shipped_theme_can_be_read(cli, path):
    assert cli("check", path)[::2] == (0, "")


def test_faint_text_is_a_warning(cli, write):
    code, _, warnings = cli("check", write("faint.toml", '[colors]\nmuted = "#445066"'))
    assert code == 0
    assert warnings.endswith(":2: colors.muted: warning: muted on raised is hard to read: 1.66 to 1, under 4.5.\n")


def closest_pair(theme, sight):
    """Their distance in CIELAB."""

    def lab(color):
        linear = [luminance("#" + color[at : at + 2] * 3) for at in (1, 3, 5)]
        x, y, z = np.cbrt(TO_XYZ @ np.clip(np.array(sight) @ linear, 0.009, 1))
        return 116 * y, 500 * (x - y), 200 * (y - z)

    hues = load_theme(SHIPPED / "themes" / f"{theme}.toml").hues
    return min(math.dist(*pair) for pair in combinations([lab(hues[hue]) for hue in (*SEVEN, "gray")], 2))


def test_the_colour_blind_theme_keeps_its_hues_apart():
    blind, usual = (min(closest_pair(theme, sight) for sight in SIGHTS.values()) for theme in ("colour-blind", "dark"))
    assert usual < 10 < 18 < blind


@pytest.mark.parametrize(
    ("name", "subtype"),
    [("a.wav", "PCM_24"), ("a.WAV", "FLOAT"), ("a.wav", "PCM_U8"), ("a.ogg", "VORBIS"), ("a.flac", "PCM_16")],
)
def test_sounds_load_as_editors_save_them(tmp_path, name, subtype):
    soundfile.write(tmp_path / name, np.sin(np.arange(4800) / 10)[:, None] * [0.5, 0.5], 48_000, subtype)
    with wave.open(read_sound(tmp_path / name)) as plain:
        assert plain.getparams()[:4] == (1, 2, 48_000, 4800)
        assert np.frombuffer(plain.readframes(4800), "<i2").max() == pytest.approx(16384, rel=0.1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('move = "gone.wav"', "gone.wav: cannot be read: "),
        ('move = "text.wav"', "text.wav is damaged, or is not a sound file."),
        ('move = "long.wav"', "past the limits of 10 seconds"),
        ('move = "../outside.wav"', "must lie beside the theme"),
        ('move = "theme.toml"', "must end in one of .wav"),
        ('mvoe = "text.wav"', 'Did you mean "move"?'),
    ],
)
def test_a_bad_sound_is_named(cli, write, line, message):
    folder = write("mine/text.wav", "not a sound").parent
    soundfile.write(folder / "long.wav", np.zeros(90_000), 8000)
    soundfile.write(folder.parent / "outside.wav", np.zeros(100), 8000)
    code, _, errors = cli("check", write("mine/theme.toml", f"[sounds]\n{line}"))
    assert (code, "theme.toml:2: sounds.m" in errors, message in errors) == (1, True, True)
