"""The installed puzzles, and which of them are solved."""

from pathlib import Path
from typing import NamedTuple

from components.ruleset.mode import GoalRules
from game.base.clears import clear_name
from game.base.errors import ConfigError
from game.base.text import counted
from game.loading.find import installed
from game.loading.setup import Setup, groups_of, load_puzzle
from game.profile.records import Records


class PuzzleEntry(NamedTuple):
    title: str
    setup: Setup | None
    error: str = ""
    solved: bool = False


def list_puzzles(records: Records) -> list[PuzzleEntry]:
    return [_entry(path, records) for path in installed("puzzles").values()]


def _entry(path: Path, records: Records) -> PuzzleEntry:
    try:
        setup = load_puzzle(path)
    except ConfigError as error:
        return PuzzleEntry(path.stem, None, str(error))
    return PuzzleEntry(setup.rules.name, setup, solved=bool(records.best(groups_of(setup), 1)))


def puzzle_after(setup: Setup) -> Path | None:
    paths = list(installed("puzzles").values())
    own = setup.recipe.rules if setup.recipe else None
    return paths[paths.index(own) + 1] if own and own in paths[:-1] else None


def goal_text(goal: GoalRules) -> str:
    """Such as "Make a spin double, within 2 pieces". Empty if only the clock ends the game, or nothing."""
    spin = f"{'mini ' if goal.spin == 'mini' else ''}spin {clear_name(goal.spin_lines).lower()}".strip()
    aims = {
        f"clear {counted(goal.lines or 0, 'line')}": goal.lines,
        f"clear {counted(goal.garbage_rows or 0, 'row')} of garbage": goal.garbage_rows,
        f"make a {spin}": goal.spin,
        f"clear with {(goal.combo or 0) + 1} pieces in a row": goal.combo,
        "leave the board empty": goal.perfect_clear,
    }
    text = " or ".join(aim for aim, wanted in aims.items() if wanted).capitalize()
    return text and text + (f", within {counted(goal.within_pieces, 'piece')}." if goal.within_pieces else ".")
