"""What every later release must keep. Add to these lists; never take from them."""

import argparse
import dataclasses
import inspect
from importlib import import_module

import pytest

import game
from game.cli.dispatch import COMMANDS

GAME = "--rules --mode --seed --level --set"
BATCH = "--objective --games --pieces --jobs"
FLAGS = {
    "play": f"{GAME} -v --vs --bot --against --two-players --theme --keys --mute --terminal",
    "new": "",
    "list": "",
    "show": "--mode",
    "check": "",
    "test": "--json",
    "pack": "--out",
    "install": "--replace",
    "join": f"--name --watch {GAME} --theme --keys --mute --terminal --bot --players --pieces --save --json",
    "serve": "--host --port --proxy",
    "scores": "--rules --mode --since --limit --imported --json --csv",
    "import": "--out --json --undo",
    "evaluate": "--queue --bot --nodes --rules --mode --seed --level --set",
    "replay": "--round --verify --json --gif --fumen --from --to --theme --mute",
    "review": "--round --seat --player --json --html",
    "fumen": "--page",
    "simulate": f"--bot --against {BATCH} --think-ms --nodes --save --json {GAME}",
    "tune": f"--bot --solo --nodes --rate {BATCH} {GAME}",
    "perft": "--rules",
    "solve": "--queue --lines --no-hold --json --rules --set",
    "tbp": "--bot --think-ms --nodes",
    "launcher": "",
}
EVENTS = {
    "Event": "",
    "Entered": "piece",
    "Shifted": "columns",
    "Turned": "quarters",
    "Held": "piece",
    "HardDropped": "rows",
    "Locked": "piece cells presses",
    "Said": "words",
    "Cleared": "piece rows spin perfect back_to_back combo points cascade",
    "Attacked": "rows sent",
    "GarbageRose": "rows",
    "BoardWiped": "",
    "LevelChanged": "level milestone",
    "Ended": "ending",
}


def names_of(value):
    return " ".join(name for name in dir(value) if not name.startswith("_"))


@pytest.mark.parametrize("command", ["play", *COMMANDS])
def test_the_flags(command):
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"game.cli.{command}").add_arguments(parser)
    assert " ".join(parser._option_string_actions) == FLAGS[command]


def test_the_python_names():
    match = game.Match(game.load_rules())
    assert game.__all__ == ["Button", "ConfigError", "Match", "events", "load_rules", "make_env"]
    assert [*inspect.signature(game.make_env).parameters] == ["rules", "actions", "opponent", "render_mode"]
    assert [*inspect.signature(game.load_rules).parameters] == ["rules", "mode", "overrides"]
    assert [*inspect.signature(game.Match).parameters] == ["rules", "seed", "queue", "level"]
    assert names_of(match) == "over place placements press release restore seats snapshot step tap tick winner"
    assert names_of(match.placements()[0]) == "attack board cells ending held lines piece points spin"
    seat = "attack board cells counters ending ghost hold incoming level lines next over piece pieces score sent spin"
    assert names_of(match.seats[0]) == f"{seat} stage"
    assert " ".join(game.Button) == "left right soft_drop hard_drop cw ccw flip hold"


def test_the_events():
    fields = {name: dataclasses.fields(getattr(game.events, name)) for name in game.events.__all__}
    assert {name: " ".join(field.name for field in own[1:]) for name, own in fields.items()} == EVENTS


def test_a_game_through_the_public_names_alone():
    match = game.Match(game.load_rules(mode="versus"), 1, "O", level=3)
    start = match.snapshot()
    match.press(game.Button.LEFT, seat=1)
    for _ in range(30):
        match.step()
    match.release(game.Button.LEFT, seat=1)
    match.tap(game.Button.HARD_DROP, seat=1)
    assert isinstance(match.step()[0], game.events.HardDropped)
    assert (match.tick, match.seats[1].board, match.seats[1].level) == (31, ["##........"] * 2, 3)
    while not match.over:
        match.tap(game.Button.HARD_DROP)
        match.step()
    assert match.winner == 1
    match.restore(start)
    assert (match.tick, match.over, match.seats[1].board) == (0, False, [])
