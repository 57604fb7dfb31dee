"""The words of a case's `play` and of a puzzle's solution, and playing them."""

import re
from typing import NamedTuple

from components.commands import Button, ButtonEvent, Command, Ending, SendGarbage
from game.base.errors import ConfigError, Problem
from game.base.text import did_you_mean, listing
from game.engine.match import Match
from game.formats.replay.model import Replay
from game.formats.replay.recorder import Recorder
from game.loading.document import Document
from game.loading.setup import Setup

MAX_TICKS = 1_000_000
MAX_TIMELESS = 1000
_BUTTONS = [button.value for button in Button]
_WORD = re.compile(r"(?P<word>.+?)(?:\*(?P<times>[0-9]{1,9}))?")
_WAIT = re.compile(r"wait:([0-9]{1,9})")
_GARBAGE = re.compile(r"garbage:([0-9]{1,3})@([0-9]{1,3})")
_KEY = ("puzzle", "solution")
# Ticks after a press, so that a person can follow.
_PAUSES = dict.fromkeys(Button, 14) | {Button.SOFT_DROP: 1, Button.HARD_DROP: 30}


class Action(NamedTuple):
    """Send the commands, then let the ticks pass; all of it `times` over."""

    commands: tuple[Command, ...] = ()
    ticks: int = 0
    settle: bool = False
    times: int = 1


def parse_script(script: str) -> list[Action]:
    """Raises ValueError for a word that is not known, or a script that is too long."""
    actions = []
    for text in script.lower().split():
        parts = _WORD.fullmatch(text)
        assert parts
        actions.append(_parse_word(parts["word"])._replace(times=int(parts["times"] or 1)))
    if sum(max(action.ticks, 1) * action.times for action in actions) > MAX_TICKS:
        raise ValueError(f"it plays more than the limit of {MAX_TICKS:,} ticks")
    if sum(action.times for action in actions if action.commands and not action.ticks) > MAX_TIMELESS:
        raise ValueError(f"it has more than the limit of {MAX_TIMELESS:,} words that take no time")
    return actions


def _parse_word(word: str) -> Action:
    if word in _BUTTONS:
        return Action((ButtonEvent(Button(word), True), ButtonEvent(Button(word), False)), ticks=1)
    if word[0] in "+-" and word[1:] in _BUTTONS:
        return Action((ButtonEvent(Button(word[1:]), word[0] == "+"),))
    if word == "settle":
        return Action(settle=True)
    if wait := _WAIT.fullmatch(word):
        return Action(ticks=int(wait[1]))
    if garbage := _GARBAGE.fullmatch(word):
        return Action((SendGarbage(int(garbage[1]), int(garbage[2])),))
    words = [*_BUTTONS, "+BUTTON", "-BUTTON", "wait:N", "settle", "garbage:N@X", "WORD*N"]
    raise ValueError(f'unknown word "{word[:40]}".{did_you_mean(word, words)} Allowed: {listing(words)}')


def perform(action: Action, match: Match) -> None:
    """Raises ValueError once the game has run past the limit."""
    seat = match.seats[0]
    for _ in range(action.times):
        for command in action.commands:
            match.send(command)
        ticks, pieces = action.ticks, seat.pieces
        while not match.over and (ticks > 0 or (action.settle and seat.pieces == pieces)):
            if match.tick >= MAX_TICKS:
                raise ValueError(f"the game has run past the limit of {MAX_TICKS:,} ticks")
            match.step()
            ticks -= 1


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
    recorder = Recorder.starting(match, setup, 0, [("Solution", "bot")])
    match.step()
    for action in parse_script(script):
        if not all(isinstance(command, ButtonEvent) for command in action.commands):
            raise ValueError("a solution can only press buttons and wait")
        tap = action.commands[0] if action.ticks and action.commands else None
        pause = _PAUSES[tap.button] if slowly and isinstance(tap, ButtonEvent) else 0
        perform(action._replace(ticks=action.ticks + pause), match)
    return recorder
