"""What kind of contest a ruleset is, and a seat's result in it."""

from typing import Protocol

from components.commands import Ending
from components.garbage import Garbage
from components.player import Player, Score
from components.ruleset import Ruleset
from components.ruleset.mode import GoalRules
from components.ruleset.script import leaves
from components.script import Script


class Ranked(Protocol):
    player: Player
    score: Score
    garbage: Garbage
    script: Script


def result(rules: Ruleset, seat: Ranked, ticks: int) -> int | None:
    """A number of which more is better. An unfinished race has none, and nor has practice."""
    ranking, score = rules.records.rank_by, seat.score
    if rules.practice.type or (is_race(rules) and seat.player.ending is not Ending.GOAL):
        return None
    if ranking == "fastest" or rules.puzzle:
        return -ticks
    if ranking == "longest":
        return ticks
    totals = {"score": score.points, "lines": score.lines, "level": score.level, "pieces": score.pieces}
    totals["attack"] = seat.garbage.attack
    return signed(rules, (dict(zip(rules.counters, seat.script.counters, strict=True)) | totals)[ranking])


def signed(rules: Ruleset, value: int) -> int:
    """From a total or a counter to a result, or back."""
    return -value if rules.records.fewest else value


def is_fight(rules: Ruleset) -> bool:
    """Whether seats attack each other."""
    return rules.versus.seats > 1 and not rules.versus.race


def has_goal(goal: GoalRules) -> bool:
    """The clock aside."""
    return bool(goal.when or goal.lines or goal.garbage_rows or goal.spin or goal.combo or goal.perfect_clear)


def can_finish(rules: Ruleset) -> bool:
    """Whether the player's moves can finish the game, by its goal, a stage's or a trigger."""
    by_trigger = any(trigger.end == "goal" for trigger in rules.triggers.values())
    in_a_stage = bool(_staged_goal_keys(rules) - {"lost_when", "within_pieces"})
    return has_goal(rules.goal) or by_trigger or in_a_stage


def first_to_goal_wins(rules: Ruleset) -> bool:
    return is_race(rules) or (is_fight(rules) and has_goal(rules.goal))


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
