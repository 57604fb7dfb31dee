import json
import random
import zlib
from typing import get_args

import pytest
from hypothesis import given
from PIL import Image

from components.commands import (
    Attack,
    ButtonEvent,
    Command,
    Drive,
    Ending,
    Finish,
    Nudge,
    Resign,
    SendGarbage,
    SetAway,
    SetBoard,
    SetGravity,
    SetHandling,
    SetLines,
    SetPiece,
    SetPosition,
)
from game import Button, ConfigError, load_rules
from game.engine.match import Match
from game.formats.replay.file import MAX_BYTES, MAX_UNPACKED_BYTES, encode
from game.formats.replay.model import checksum
from game.formats.replay.playback import Playback, Timeline
from game.formats.replay.stream import MAX_DETAILS, StreamWriter
from tests.support.games import SAMPLE_VARIANT, SOLO_MODES, feed, mashing, play, state
from tests.support.replays import mashed, played, recorded
from tests.support.rulesets import games, seeds


@given(games, seeds)
def test_any_game_plays_back_the_same(rules, seed):
    recorder = mashed(rules, seed, 400)
    playback = played(encode(recorder.replay()))
    assert state(playback.match) == state(recorder.match)


def test_every_kind_of_command_is_recorded_with_its_time():
    recorder = recorded(load_rules(mode="zen"))
    match, view = recorder.match, recorder.match.seats[0]
    sent = [
        ButtonEvent(Button.LEFT, True),
        SetBoard(("T#.#......",)),
        SetPiece("I", 1, 9, 4),
        SetLines(12),
        SendGarbage(2, 3),
        SetHandling(view.feel._replace(arr=0)),
        SetPosition(view.position()),
        SetGravity(False),
        SetAway(False),
        Drive(),
        Nudge.FALL,
        Attack(3, 0),
        Resign(),
        Finish(2, False, Ending.FORFEIT),
    ]
    for at, command in enumerate(sent):
        match.send(command, at=at)
    match.step()
    playback = played(encode(recorder.replay()))
    assert list(playback.replay.streams[0].commands()) == [(0, at, command) for at, command in enumerate(sent)]
    assert (set(map(type, sent)), state(playback.match)) == (set(get_args(Command)), state(match))


def test_a_recorder_goes_back_and_forth_with_its_match():
    recorder = mashed(load_rules(mode="zen"), 1, 100)
    match, early = recorder.match, recorder.match.snapshot()
    feed(match, mashing(2, 100))
    late = match.snapshot()
    for seed, snapshot in enumerate([early, late, early]):
        match.restore(snapshot)
        feed(match, mashing(seed, 70))
        assert state(played(encode(recorder.replay())).match) == state(match)
    with pytest.raises(ValueError, match="was not being recorded"):
        match.restore(Match(match.rules).snapshot())


def test_a_flood_of_presses_still_gives_a_replay():
    recorder = recorded(load_rules())
    for _ in range(2000):
        recorder.match.tap(Button.CW)
    recorder.match.step()
    assert state(played(encode(recorder.replay())).match) == state(recorder.match)


def test_the_most_edits_that_a_replay_may_have_fit_in_one():
    """Each is an undo on a high stack, of a piece that was dealt afresh."""
    recorder, positions = recorded(load_rules(mode="zen"), 1), []
    while len(positions) < 2000:
        positions.append(recorder.match.seats[0].position())
        play(recorder.match, f"{'left' if len(positions) % 2 else 'right'}*{len(positions) % 5} hard_drop")
    writer = StreamWriter()
    for step, position in enumerate(positions):
        writer.add(step, 0, SetPosition(position))
    assert [timed.command.position for timed in writer.stream().commands()] == positions
    details = writer.stream().details
    assert len(details) / len(positions) * MAX_DETAILS < MAX_UNPACKED_BYTES * 0.75
    assert len(zlib.compress(details)) / len(positions) * MAX_DETAILS < MAX_BYTES * 0.75


def test_a_long_silence_is_recorded():
    recorder = mashed(load_rules(mode="zen"), 1, 10)
    for _ in range(70_000):
        recorder.match.step()
    recorder.match.tap(Button.HARD_DROP)
    recorder.match.step()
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


def test_seeking_brings_back_the_counters_the_stage_and_the_triggers_that_have_fired():
    changes = {
        "counters": {"dice": 0, "gifts": 0},
        "triggers.roll": {"on": "second", "set": {"dice": "dice + random % 6"}},
        "triggers.gift": {"on": "second", "when": "seconds >= 7", "once": True, "set": {"gifts": "gifts + 1"}},
        "triggers.enter": {"on": "second", "when": "seconds % 8 == 3", "rise": 1, "stage": "blind"},
        "triggers.leave": {"on": "second", "when": "stage == 'blind' and stage_seconds >= 4", "stage": ""},
        "stages.blind": {"queue": {"previews": 0, "hold": False}, "gravity": {"frames_per_row": [2]}},
    }
    replay = mashed(load_rules(mode="zen", overrides=changes), 1, 1000).replay()
    straight, timeline = Playback(replay, "test"), Timeline(Playback(replay, "test"))
    seen = [(state(straight.match), straight.match.seats[0].stage) for _ in straight.play(1000)]
    timeline.load(10**6)
    assert {stage for _, stage in seen} == {"", "blind"}
    for position in [1, 999, 300, 601, *random.Random(1).sample(range(1, 1000), 15)]:
        timeline.seek(position)
        assert state(timeline.playback.match) == seen[position - 1][0]


@pytest.mark.parametrize(
    "game",
    [
        *(f"--mode {mode}" for mode in SOLO_MODES),
        "--against easy",
        "--against easy greedy hard",
        "--against tbp:/gone/bot",
    ],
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
