"""Who plays a seat, as plain data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from components.bot import GOAL_BONUS, Bot, Objective, Weights
from components.ruleset import Ruleset
from components.ruleset.mode import GoalRules
from components.ruleset.overlay import merge
from game.base.errors import ConfigError, Problem
from game.loading.document import Document
from game.loading.find import find
from game.loading.lineage import body_of, header_problems, lineage, own_header
from game.loading.validate import validate, without
from systems.mechanics.goals import first_to_goal_wins, is_fight, is_thrifty
from systems.mechanics.rulebook import Rulebook

DEFAULT_BOT = "normal"
_REFINES = {"dig": ("speed",), "spinless": ("score", "default")}
# With a stack still to build, a large bonus is spent on short combos. These make only a long one worth its lines.
_SAVING_FOR_COMBO = {"combo": 1, "line": -2}


class Entrant(NamedTuple):
    bot: Bot
    """For an outside bot, only the name, pace and thinking time count."""
    command: tuple[str, ...] = ()
    """Starts an outside bot. It only ever comes from the command line."""
    objective: Objective | None = None

    def with_effort(self, think_ms: float | None = None, nodes: int | None = None) -> "Entrant":
        changes: dict[str, float | None] = {} if think_ms is None else {"think_ms": think_ms, "nodes": None}
        changes |= {} if nodes is None else {"nodes": nodes}
        effort = self.bot.effort.model_copy(update=changes)
        return self._replace(bot=self.bot.model_copy(update={"effort": effort}))

    def with_weights(self, name: str, weights: Weights) -> "Entrant":
        """It then plays by them, and not by a network."""
        sets = self.bot.weights.model_copy(update={name: weights})
        effort = self.bot.effort.model_copy(update={"learned": False})
        return self._replace(bot=self.bot.model_copy(update={"weights": sets, "effort": effort}))

    def fitted_to(self, rules: Ruleset) -> "Entrant":
        """A game that asks for spins cannot be won without soft drop, so there every bot allows itself that."""
        asked = [*Rulebook.of(rules).goals, *(trigger.when for trigger in Rulebook.of(rules).triggers)]
        if not any("spin" in rule.names for rule in asked) or (rules.goal.spin and not first_to_goal_wins(rules)):
            return self
        style = self.bot.style.model_copy(update={"tucks": True})
        return self._replace(bot=self.bot.model_copy(update={"style": style}))

    def objective_under(self, rules: Ruleset) -> Objective:
        goal, ranking = rules.goal, rules.records.rank_by
        by_goal: Objective = "score"
        if first_to_goal_wins(rules):
            # Speed clears each line as soon as it can, so it builds up neither a slot nor a combo.
            plain = _only_lines_count(rules) and not (goal.spin or goal.combo or is_thrifty(rules))
            by_goal = "speed" if plain else "score"
        elif ranking == "longest":
            by_goal = "survival"
        elif is_fight(rules) and not goal.seconds:
            by_goal = "attack"
        return self.objective or self.bot.style.objective or by_goal

    def weight_set(self, rules: Ruleset) -> str:
        """The name of the set that suits these rules, whether or not the bot has it."""
        objective, book = self.objective_under(rules), Rulebook.of(rules)
        if objective == "speed" and any("garbage_lines" in goal.names for goal in book.goals):
            return "dig"
        if objective == "score" and not book.can_spin(book.pieces):
            return "spinless"
        return "default" if objective == "attack" and is_fight(rules) else objective

    def own_weights(self, rules: Ruleset) -> Weights:
        """As the bot's file has them."""
        name, sets = self.weight_set(rules), self.bot.weights
        return next(filter(None, (getattr(sets, each) for each in (name, *_REFINES.get(name, ())))), sets.default)

    def weights_under(self, rules: Ruleset) -> Weights:
        """Those to play with."""
        own = self.own_weights(rules)
        return _toward(rules.goal, own) if first_to_goal_wins(rules) else own


def _only_lines_count(rules: Ruleset) -> bool:
    book = Rulebook.of(rules)
    goals = [goal for goal in book.goals if goal.scope is book.scope]
    goals += [trigger.when for trigger in book.triggers if trigger.keys.end == "goal"]
    return all(goal.names <= {"lines", "garbage_lines", "level", "height", *rules.options} for goal in goals)


def _toward(goal: GoalRules, weights: Weights) -> Weights:
    """The objectives know nothing of a goal that one move meets, so that is paid on top."""
    spins = ("spin_single", "spin_double", "spin_triple")[max(0, goal.spin_lines - 1) :]
    paid = {
        "perfect_clear": goal.perfect_clear,
        "combo": goal.combo,
        "line": goal.within_pieces and (goal.lines or goal.garbage_rows),
        **dict.fromkeys(spins if goal.spin == "full" else ("mini",), goal.spin),
    }
    added = {name: GOAL_BONUS for name in paid if paid[name]}
    if goal.combo and not (goal.within_pieces or goal.lines or goal.garbage_rows):
        added |= _SAVING_FOR_COMBO
    return weights.model_copy(update={name: getattr(weights, name) + more for name, more in added.items()})


def load_bot(reference: str | Path) -> Bot:
    """By name or by path. Raises ConfigError."""
    path = find("bots", reference)
    problems: list[Problem] = []
    layers = lineage(path, "bots", problems)
    if problems:
        raise ConfigError(problems)
    problems += [problem for layer in layers for problem in header_problems(layer)]
    return validate(Bot, merged_keys(layers), layers, known=problems).model_copy(update=own_header(layers[-1]))


def merged_keys(layers: Sequence[Document]) -> dict[str, Any]:
    """A file's own weights are never hidden by a narrower set or a network that it inherits."""
    data: dict[str, Any] = {}
    for layer in layers:
        for name, broader in _REFINES.items():
            if not layer.value_at(("weights", name)) and any(layer.value_at(("weights", each)) for each in broader):
                data = without(data, ("weights", name))
        if layer.value_at(("weights",)):
            data = without(data, ("effort", "learned"))
        data = merge(data, body_of(layer))
    return data
