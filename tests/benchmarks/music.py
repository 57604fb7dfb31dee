"""The music as it is stored, and as the real game plays it. Needs a display, xdotool and OpenAL Soft."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from game.base.folders import ASSETS
from game.profile.music_files import GAME, MENU, Loop
from tests.benchmarks import report
from tests.support.desktop import wait_for, xdotool
from tests.support.listening import RATE, decibels, lag_of, recorded, recording_config, shipped, step_at, treble_at

VOLUME = 0.6**2


def stored():
    for name in (*MENU, *GAME):
        frames, loop = shipped(name), Loop(ASSETS / "music" / f"{name}.ogg")
        played, end = loop.read(loop.length + RATE), loop.length
        bar = end // (32 if name == "menu" else 64)
        others = max(treble_at(played, at) for at in range(bar, end, bar))
        report(f"{name}: length", f"{end / RATE:.1f} s")
        report(
            "  Peak, and mean power", f"{decibels(abs(frames).max()):.1f}, {decibels(frames):.1f} dB", "peak under -1"
        )
        report("  Step at the join, against the largest near it", f"{step_at(played, end):.2f}", "under 1")
        report("  Treble at the join, and at other bar lines", f"{treble_at(played, end):.0f}, {others:.0f} dB")


def record(folder, seconds, *flags, each_second=lambda _: None):
    """Gives the sound, and the program's memory in MB."""
    output, config = folder / "out.wav", folder / "alsoft.conf"
    config.write_text(recording_config(output))
    (folder / "settings.toml").write_text("sound.volume = 0\ndisplay.menu_bot = false\ndisplay.fps = 30\n")
    environment = os.environ | {"ALSOFT_CONF": str(config), "STACKWRIGHT_HOME": str(folder)}
    with subprocess.Popen([sys.executable, "-m", "game", *flags], env=environment) as game:
        try:
            xdotool(f"windowfocus --sync {wait_for(lambda: xdotool('search --onlyvisible --name Stackwright'))}")
            for second in range(seconds):
                each_second(second)
                time.sleep(1)
            memory = psutil.Process(game.pid).memory_info().rss / 2**20
        finally:
            game.terminate()
    frames = recorded(output)
    return frames[np.argmax(abs(frames[:, 0]) > 0.001) + RATE : -RATE], memory


def fits(heard, names):
    """For each quarter second: the gain of each loop, and how far below the sound all the rest is, in dB."""
    loops = [shipped(name) for name in names]
    start, size = lag_of(heard[: 12 * RATE], loops[0]), RATE // 4
    for at in range(0, len(heard) - size, size):
        places = np.arange(start + at, start + at + size)
        known = np.stack([loop.take(places, axis=0, mode="wrap").ravel() for loop in loops], axis=1)
        part = heard[at : at + size].ravel()
        gains = np.linalg.lstsq(known, part, rcond=None)[0]
        yield gains, decibels(part - known @ gains) - decibels(part)


def played(folder):
    heard, memory = record(folder, 100)
    gains, rests = zip(*fits(heard, MENU), strict=True)
    report(
        f"Menu, {len(heard) / RATE:.0f} s across its join: gain",
        f"{np.min(gains):.3f} to {np.max(gains):.3f}",
        f"{VOLUME}",
    )
    report("  All that is not the file, at worst", f"{max(rests):.0f} dB", "under -30")
    report("  Memory, with music and without", f"{memory:.0f}, {record(folder, 5, '--mute')[1]:.0f} MB")
    heard, _ = record(folder, 32, "--seed", "1", each_second=lambda at: at in range(8, 24, 2) and xdotool("key space"))
    gains, rests = zip(*fits(heard, GAME), strict=True)
    leading = dict.fromkeys(GAME[gain.argmax()] for gain in gains if gain.max() > 0.95 * VOLUME)
    report("A game with a rising stack: loops heard", ", ".join(leading), ", ".join(GAME))
    report("  All that is not the files in step, at worst", f"{max(rests):.0f} dB", "under -20")


if __name__ == "__main__":
    stored()
    with tempfile.TemporaryDirectory() as home:
        played(Path(home))
