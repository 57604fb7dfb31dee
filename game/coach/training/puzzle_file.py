"""Saves a position as a puzzle of the player's own."""

import contextlib
import math
import string
from pathlib import Path
from typing import Any

from components.board import EMPTY
from components.position import Position
from components.ruleset import Ruleset, RulesHeader
from game.base.errors import ConfigError
from game.base.files import writing
from game.base.sharing import create_file
from game.base.text import counted
from game.coach.positions import picture_of, queue_of
from game.loading.dump import plain, toml_text
from game.loading.find import installed, search_path
from game.loading.rules import load_rules
from systems.mechanics.goals import can_lose
from systems.mechanics.rulebook import Rulebook

GOALS: dict[str, dict[str, Any]] = {
    **{counted(lines, "line"): {"lines": lines} for lines in (1, 2, 3, 4)},
    "Spin single": {"spin": "full", "spin_lines": 1},
    "Spin double": {"spin": "full", "spin_lines": 2},
    "Spin triple": {"spin": "full", "spin_lines": 3},
    "4 clears running": {"combo": 3},
    "Perfect clear": {"perfect_clear": True},
}
# How pieces move and what counts as a spin. A puzzle has its own pace, pieces and goal.
_KEPT_TABLES = ("board", "pieces", "rotation", "kicks", "entry", "drop", "clear", "spins", "scoring", "back_to_back")


def goals_under(rules: Ruleset) -> list[str]:
    spins = Rulebook.of(rules).can_spin(rules.pieces)
    return [name for name, goal in GOALS.items() if spins or "spin" not in goal]


def fewest_pieces(book: Rulebook, position: Position, goal: str) -> int:
    """By counting cells, so it may take more."""
    keys, stack = GOALS[goal], b"".join(position.rows)
    clears: int = keys.get("combo", 0) + 1
    lines: int = keys.get("lines") or keys.get("spin_lines") or clears
    missing = lines * book.rules.board.width - (len(stack) - stack.count(EMPTY))
    return max(clears, math.ceil(missing / max(len(piece.shapes[0].cells) for piece in book.pieces.values())))


def save_puzzle(book: Rulebook, rules_name: str, position: Position, goal: str, pieces: int) -> Path:
    """Under a new name, never over another file. Raises ConfigError."""
    rules, folder = book.stages[position.stage].rules, search_path("puzzles")[0]
    # With an empty hold, the last piece can still be swapped for one more.
    queue, _ = queue_of(book, position, pieces + (rules.queue.hold and not position.held))
    start = {"board": [*picture_of(book, position.rows[::-1], string.ascii_uppercase)], "queue": [*queue]}
    tables = {
        **_foundation(rules, rules_name, position),
        "start": start | ({"hold": position.held} if position.held else {}),
        "queue": {"hold": rules.queue.hold},
        "randomizer": {"type": "none"},
        "goal": {"lines": False} | GOALS[goal] | {"within_pieces": pieces},
        "puzzle": {"hint": ""},
    }
    number, taken = 0, installed("puzzles")
    while True:
        number += 1
        path = folder / f"my-puzzle-{number}.toml"
        header = {"format": RulesHeader().format, "kind": "puzzle", "name": f"My puzzle {number}"}
        with writing(path):
            if path.stem not in taken and create_file(path, toml_text(header | tables).encode()):
                return path


def _foundation(rules: Ruleset, name: str, position: Position) -> dict[str, Any]:
    """The ruleset's name, if that still stands for these rules. Otherwise the rules themselves."""
    with contextlib.suppress(ConfigError):
        named = name in installed("rules") and load_rules(name, overrides={"board.fade_ms": False})  # as in practice
        if named and not _interferes(named) and all(getattr(named, key) == getattr(rules, key) for key in _KEPT_TABLES):
            return {"extends": name}
    # The formulas in those tables may read a counter or an option.
    values = dict(zip(rules.counters, position.counters, strict=False))
    values |= {key: option.chosen for key, option in rules.options.items()}
    return {table: plain(getattr(rules, table)) for table in _KEPT_TABLES} | ({"counters": values} if values else {})


def _interferes(rules: Ruleset) -> bool:
    """Whether a puzzle that extended these rules would start on another board, or end in another way."""
    by_trigger = any(trigger.end or trigger.rise or trigger.wipe for trigger in rules.triggers.values())
    return bool(
        by_trigger or can_lose(rules) or rules.options or rules.goal.when or rules.start.rows or rules.feed.walls
    )
