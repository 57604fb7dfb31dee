"""Whether a seat has met the goal."""

from components.player import Score, Spin
from components.ruleset import Ruleset
from components.ruleset.mode import GoalRules


def meets_goal(goal: GoalRules, score: Score) -> bool:
    """The clock aside."""
    last = score.last
    return bool(
        (goal.lines and score.lines >= goal.lines)
        or (goal.garbage_rows and score.garbage_rows >= goal.garbage_rows)
        or (goal.spin and last.spin is Spin(goal.spin) and last.lines >= goal.spin_lines)
        or (goal.combo and last.combo > goal.combo)
        or (goal.perfect_clear and last.perfect)
    )


def can_finish(goal: GoalRules) -> bool:
    """Whether there is a goal that the player's moves can meet."""
    return bool(goal.lines or goal.garbage_rows or goal.spin or goal.combo or goal.perfect_clear)


def is_race(rules: Ruleset) -> bool:
    """Whether the result is the time taken to meet the goal."""
    return rules.records.rank_by == "fastest" or rules.puzzle is not None
