import json
import random

import pytest
from hypothesis import given
from PIL import Image

from game import Button, ConfigError, load_rules
from game.formats.replay.file import encode
from game.formats.replay.model import checksum
from game.formats.replay.playback import Playback, Timeline
from tests.support.games import SAMPLE_VARIANT, SOLO_MODES, state
from tests.support.replays import mashed, played
from tests.support.rulesets import games, seeds


@given(games, seeds)
def test_any_game_plays_back_the_same(rules, seed):
    recorder = mashed(rules, seed, 400)
    playback = played(encode(recorder.replay()))
    assert state(playback.match) == state(recorder.match)


def test_a_long_silence_is_recorded():
    recorder = mashed(load_rules(mode="zen"), 1, 10)
    for _ in range(70_000):
        recorder.step()
    recorder.match.tap(Button.HARD_DROP)
    recorder.step()
    assert state(played(encode(recorder.replay())).match) == state(recorder.match)


def test_a_desync_names_its_tick():
    replay = mashed(load_rules(mode="zen"), 1, 400, countdown=0).replay()
    checks = replay.checks[:12] + b"\0\0\0\0" + replay.checks[16:]
    with pytest.raises(ConfigError, match=r"desync at tick 120 \(0:02.00\)"):
        played(encode(replay._replace(checks=checks)))


def test_seeking_equals_straight_play():
    replay = mashed(load_rules(mode="zen"), 1, 1500).replay()
    straight, timeline = Playback(replay, "test"), Timeline(Playback(replay, "test"))
    seen = [(checksum(straight.match), straight.buttons(0))]
    while not straight.finished:
        straight.step()
        seen.append((checksum(straight.match), straight.buttons(0)))
    timeline.load(10**6)
    for position in [0, 300, 1500, 299, *random.Random(1).sample(range(1500), 40)]:
        timeline.seek(position)
        assert (checksum(timeline.playback.match), timeline.playback.buttons(0)) == seen[position]


@pytest.mark.parametrize(
    "game", [*(f"--mode {mode}" for mode in SOLO_MODES), "--against easy", "--against tbp:/gone/bot"]
)
def test_what_simulate_saves_verifies_with_the_same_seats(cli, tmp_path, game):
    words = ("--bot", "hard", "--games", 1, "--pieces", 30, "--jobs", 1, "--save", tmp_path / "new", "--json")
    (result,) = json.loads(cli("simulate", *words, *game.split())[1])["games"]
    code, out, _ = cli("replay", result["replay"], "--verify", "--json")
    assert (code, json.loads(out)["verified"], json.loads(out)["seats"]) == (0, True, result["seats"])


def test_a_replay_outlives_its_mod_and_ignores_settings(cli, write):
    mod = write("home/rules/mine.toml", SAMPLE_VARIANT)
    path = write("game.swr", encode(mashed(load_rules("mine"), 1, 300).replay()))
    mod.unlink()
    write("home/rules/modern.toml", "broken")
    write("home/settings.toml", "handling.das_ms = 0")
    assert cli("replay", path, "--verify")[1].startswith("Verified")


def test_a_gif_of_a_span(cli, write, tmp_path):
    path, out = write("game.swr", encode(mashed(load_rules(mode="zen"), 1, 600).replay())), tmp_path / "span.gif"
    assert cli("replay", path, "--gif", out, "--from", 2, "--to", 5)[0] == 0
    with Image.open(out) as gif:
        durations = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
    assert (sum(durations), len(durations) > 20) == (3000 + 1000, True)
    assert "only 9.9 seconds long" in cli("replay", path, "--gif", out, "--from", 20)[2]
    assert "must end in .gif" in cli("replay", path, "--gif", path)[2]
