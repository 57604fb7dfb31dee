"""What kind of contest a ruleset is."""

from components.ruleset import Ruleset
from components.ruleset.mode import GoalRules
from components.ruleset.script import leaves


def has_goal(goal: GoalRules) -> bool:
    """The clock aside."""
    return bool(goal.when or goal.lines or goal.garbage_rows or goal.spin or goal.combo or goal.perfect_clear)


def can_finish(rules: Ruleset) -> bool:
    """Whether the player's moves can finish the game, by its goal, a stage's or a trigger."""
    by_trigger = any(trigger.end == "goal" for trigger in rules.triggers.values())
    in_a_stage = bool(_staged_goal_keys(rules) - {"lost_when", "within_pieces"})
    return has_goal(rules.goal) or by_trigger or in_a_stage


def first_to_goal_wins(rules: Ruleset) -> bool:
    return is_race(rules) or (rules.versus.seats > 1 and has_goal(rules.goal))


def can_lose(rules: Ruleset) -> bool:
    """Whether a condition of its own can lose the game."""
    in_a_stage = "lost_when" in _staged_goal_keys(rules)
    return bool(rules.goal.lost_when) or in_a_stage or any(each.end == "lost" for each in rules.triggers.values())


def _staged_goal_keys(rules: Ruleset) -> set[str]:
    return {path[-1] for keys in rules.stages.values() for path, value in leaves(keys) if path[0] == "goal" and value}


def is_race(rules: Ruleset) -> bool:
    """Whether the result is what it took to meet the goal: the time, or the least of something else."""
    return rules.records.rank_by == "fastest" or rules.records.fewest or rules.puzzle is not None


def is_thrifty(rules: Ruleset) -> bool:
    """Whether the result is the least of something that haste does not save."""
    return rules.records.fewest and rules.records.rank_by != "pieces"


def finish_counts(rules: Ruleset) -> bool:
    """Whether to meet the goal is the aim. Where only the score counts, a finish can wait."""
    is_scored = rules.records.rank_by == "score" and not rules.goal.within_pieces
    return can_finish(rules) and (first_to_goal_wins(rules) or not is_scored)
