"""The kinds of drill, one drill, and the rules that it is played under."""

from enum import StrEnum
from typing import Any, NamedTuple

from components.board import Grid
from components.piece import Cell
from components.pilot import Target
from components.position import Position
from components.ruleset import Ruleset
from game.loading.rules import with_changes
from systems.mechanics.randomizers import dealt_pieces
from systems.mechanics.rulebook import Rulebook

# All that would change the board, end the game or hurry the player.
_DROPPED_TABLES = ("start", "feed", "goal", "triggers", "gravity", "records", "figures", "panel", "puzzle")


class Topic(StrEnum):
    PERFECT_CLEARS = "Perfect clears"
    DIGGING = "Digging"
    SPINS = "Spins"


class Level(NamedTuple):
    pieces: int
    rows: int = 0
    """Of garbage, to clear with them."""


LEVELS = {
    Topic.PERFECT_CLEARS: tuple(map(Level, range(2, 7))),
    Topic.DIGGING: (Level(3, 2), Level(5, 3), Level(4, 3), Level(6, 4), Level(5, 4)),
    Topic.SPINS: tuple(map(Level, range(1, 6))),
}
MOST_PIECES = max(level.pieces for levels in LEVELS.values() for level in levels)


class Step(NamedTuple):
    """A move of a solution."""

    grid: Grid
    """Before it."""
    move: Target
    cells: tuple[Cell, ...]


class Drill(NamedTuple):
    rules: Ruleset
    """With its goal."""
    position: Position
    solution: tuple[Step, ...]


def drill_rules(rules: Ruleset) -> Ruleset:
    """The same board, pieces and movement, for one seat with all the time it wants. Raises ConfigError."""
    blank = Ruleset(pieces=rules.pieces)
    bare = rules.model_copy(update={table: getattr(blank, table) for table in _DROPPED_TABLES})
    changes: dict[str, Any] = {
        "board": {"fade_ms": None},
        "gravity": {"frames_per_row": [60]},
        "interface": {"restart_in_play": True},
        "spins": {"survives_hard_drop": True},  # without gravity, no piece locks by waiting
        "top_out": {"clears_board": False},
        "versus": {"seats": 1},
        "practice": {"type": "free", "gravity": False},
    }
    if rules.randomizer.type in ("none", "worst"):  # neither can deal a long queue ahead
        changes["randomizer"] = {"type": "bag"}
    return with_changes(bare, changes, "Drills")


def obstacle(topic: Topic, rules: Ruleset) -> str:
    """Why these rules can have no such drill. Empty if they may."""
    if topic is Topic.SPINS and not Rulebook.of(rules).can_spin(dealt_pieces(rules)):
        return f"Nothing counts as a spin under {rules.name} rules."
    return ""
