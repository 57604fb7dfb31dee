"""Plays a puzzle's solution."""

from components.buttons import Button, ButtonEvent
from components.player import Ending
from game.cases.script import parse_script, perform
from game.loading.document import Document
from game.loading.problems import ConfigError, Problem
from game.loading.setup import Setup
from game.match import Match
from game.replay.model import Replay
from game.replay.recorder import Recorder

_KEY = ("puzzle", "solution")
# Ticks after a press, so that a person can follow.
_PAUSES = dict.fromkeys(Button, 14) | {Button.SOFT_DROP: 1, Button.HARD_DROP: 30}


def solution_replay(setup: Setup, document: Document | None = None) -> Replay:
    """At a pace to watch, if it still works at that. Raises ConfigError if it does not meet the goal."""
    assert setup.rules.puzzle and setup.rules.puzzle.solution
    try:
        for slowly in (True, False):
            recorder = _play(setup, setup.rules.puzzle.solution, slowly)
            if recorder.match.seats[0].ending is Ending.GOAL:
                return recorder.replay()
        why = "these buttons do not meet the goal."
    except ValueError as error:
        why = f"{error}."
    raise ConfigError([document.problem(_KEY, why) if document else Problem(setup.rules.name, why, key=".".join(_KEY))])


def _play(setup: Setup, script: str, slowly: bool) -> Recorder:
    match = Match(setup.rules, seats=1, countdown=1)
    recorder = Recorder.starting(match, setup, 0, ["Solution"])
    recorder.step()
    for action in parse_script(script):
        if not all(isinstance(command, ButtonEvent) for command in action.commands):
            raise ValueError("a solution can only press buttons and wait")
        tap = action.commands[0] if action.ticks and action.commands else None
        pause = _PAUSES[tap.button] if slowly and isinstance(tap, ButtonEvent) else 0
        perform(action._replace(ticks=action.ticks + pause), match, recorder.step)
    return recorder
