"""Practice that starts from a position of another game."""

from collections.abc import Callable

from components.position import Position
from components.ruleset.mode import PracticeRules
from game.loading.rules import PRACTICE_MODE
from game.loading.setup import Setup, rules_group
from game.play.plan import GamePlan


def plan_from(setup: Setup, position: Position, seconds: float, back: tuple[str, Callable[[], None]]) -> GamePlan:
    """Under the same rules and goal, with the time that was left after `seconds`, but alone and with no record."""
    rules = setup.rules
    time_left = rules.goal.seconds and max(1, rules.goal.seconds - seconds)
    changes = {
        "board": {"fade_ms": None},
        "goal": {"seconds": time_left},
        "interface": {"restart_in_play": True},
        "top_out": {"clears_board": True},
        "versus": {"seats": 1},
    }
    tables = {table: getattr(rules, table).model_copy(update=keys) for table, keys in changes.items()}
    rules = rules.model_copy(update=tables | {"practice": PracticeRules(type="free", gravity=True), "puzzle": None})
    taken_over = Setup(rules, setup.rules_name, PRACTICE_MODE, "Practice", rules_group(rules))
    return GamePlan(taken_over, level=position.start_level, position=position, back=back)
