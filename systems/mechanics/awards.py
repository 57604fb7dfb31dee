"""What a lock is worth: back-to-back, points and levels."""

from components.player import Clear, Spin
from components.ruleset import Ruleset
from components.ruleset.scoring import BackToBackRules, LevelRules, ScoringRules
from systems.mechanics.tables import entry_at


def advance_chain(rules: BackToBackRules, chain: bool, lines: int, spin: Spin) -> tuple[bool, bool]:
    """Whether this lock is back-to-back, and whether the next difficult one will be."""
    if not lines and not (rules.empty_spins and spin is not Spin.NONE):
        return False, chain
    difficult = (
        (rules.lines is not None and lines >= rules.lines)
        or (spin is Spin.FULL and rules.spins)
        or (spin is Spin.MINI and rules.minis)
    )
    return chain and difficult, difficult


def base_points(rules: ScoringRules, clear: Clear) -> int:
    """A lock's points before the level multiplies them."""
    points = entry_at(rules.lines, clear.lines - 1) if clear.lines else 0
    spin_table = rules.spin if clear.spin is Spin.FULL else rules.mini_spin
    if clear.spin is not Spin.NONE and spin_table:
        points = entry_at(spin_table, clear.lines) + (points if rules.spins_add else 0)
    if clear.back_to_back:
        points = points * round(rules.back_to_back * 1000) // 1000
    if clear.perfect:
        table = (clear.back_to_back and rules.back_to_back_perfect_clear) or rules.perfect_clear
        points += entry_at(table, clear.lines - 1)
    if clear.lines:
        points += rules.combo * (clear.combo - 1 + rules.combo_start)
    return points


def clear_points(rules: Ruleset, clear: Clear, level_before: int, level_after: int) -> int:
    points = base_points(rules.scoring, clear)
    if rules.scoring.multiply_by == "nothing":
        return points
    level = level_before if rules.scoring.multiply_by == "level_before" else level_after
    return points * (level - rules.levels.first + 1)


def level_for(rules: LevelRules, start_level: int, lines: int) -> int:
    if rules.lines_per_level is None:
        return start_level
    return max(start_level, rules.first + lines // rules.lines_per_level)
