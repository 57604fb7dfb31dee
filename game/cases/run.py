"""Plays a case through a real match."""

from itertools import zip_longest
from typing import Any, NamedTuple

from components.buttons import SetBoard, SetLines, SetPiece
from game.cases.format import Expectation, LoadedCase, Step
from game.cases.script import parse_script, perform
from game.match import Match
from game.seat_view import SeatView
from game.text import printable


class CaseResult(NamedTuple):
    name: str
    steps: list[dict[str, Any]]
    """Every key that a step can expect, as it was after each step."""
    failures: list[str]


def run_case(loaded: LoadedCase) -> CaseResult:
    case = loaded.case
    match = Match(loaded.rules, queue=case.queue, level=case.level, seats=1)
    match.send(SetLines(case.lines))
    result = CaseResult(case.name, [], [])
    for index, step in enumerate(case.step):
        try:
            _play(match, step)
            faults = []
        except ValueError as error:
            faults = [printable(str(error))]
        actual = observe(match.seats[0])
        result.steps.append(actual)
        for key, expected in step.expect.model_dump(mode="json", exclude_none=True).items():
            if expected != actual[key]:
                faults += _difference(key, expected, actual[key])
        if faults:
            place = loaded.document.problem((*loaded.key, "step", index), "")._replace(key="")
            result.failures.append("\n    ".join([f"  step {index + 1} ({place})", *faults]))
    return result


def observe(seat: SeatView) -> dict[str, Any]:
    seen = {key: getattr(seat, key) for key in Expectation.model_fields}
    cells = [list(cell) for cell in seat.cells]
    return seen | {"piece": seat.piece or "", "hold": seat.hold or "", "cells": cells, "spin": seat.spin.value}


def _play(match: Match, step: Step) -> None:
    if step.board is not None:
        match.send(SetBoard(step.board))
    if step.piece:
        match.send(SetPiece(step.piece.name, step.piece.turns, step.piece.x, step.piece.y))
    for action in parse_script(step.play):
        perform(action, match, match.step)


def _difference(key: str, expected: Any, actual: Any) -> list[str]:
    if key != "board":
        return [printable(f"{key}: expected {_as_toml(expected)}, got {_as_toml(actual)}")]
    width = max(len(row) for row in ["expected", *expected, *actual])
    # Paired from the floor up, so that equal heights stand side by side.
    pairs = list(zip_longest(reversed(expected), reversed(actual), fillvalue=""))[::-1]
    rows = [printable(f"{want:{width}}   {got:{width}}{'' if want == got else '  <'}") for want, got in pairs]
    return ["board:", f"{'expected':{width}}   actual", *(row.rstrip() for row in rows)]


def _as_toml(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else repr(value).replace("'", '"')
