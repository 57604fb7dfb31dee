"""Who plays a seat, as plain data."""

from pathlib import Path
from typing import NamedTuple

from components.bot import Bot, Objective, Weights
from components.ruleset import Ruleset
from game.base.errors import ConfigError, Problem
from game.loading.document import merge
from game.loading.find import find
from game.loading.lineage import body_of, header_problems, lineage, own_header
from game.loading.validate import validate

DEFAULT_BOT = "normal"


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
        sets = self.bot.weights.model_copy(update={name: weights})
        return self._replace(bot=self.bot.model_copy(update={"weights": sets}))

    def objective_under(self, rules: Ruleset) -> Objective:
        goal, ranking = rules.goal, rules.records.rank_by
        by_goal: Objective = "score"
        if ranking == "fastest" or (ranking == "score" and (goal.lines or goal.garbage_rows)):
            by_goal = "speed"
        elif ranking == "longest":
            by_goal = "survival"
        elif rules.versus.seats > 1 and not goal.seconds:
            by_goal = "attack"
        return self.objective or self.bot.style.objective or by_goal

    def weight_set(self, rules: Ruleset) -> str:
        """The name of the set that suits these rules, whether or not the bot has it."""
        objective = self.objective_under(rules)
        return "default" if objective == "attack" and rules.versus.seats > 1 else objective

    def weights_under(self, rules: Ruleset) -> Weights:
        return getattr(self.bot.weights, self.weight_set(rules)) or self.bot.weights.default


def load_bot(reference: str | Path) -> Bot:
    """By name or by path. Raises ConfigError."""
    path = find("bots", reference)
    problems: list[Problem] = []
    layers = lineage(path, "bots", problems)
    if problems:
        raise ConfigError(problems)
    data: dict[str, object] = {}
    for layer in layers:
        problems += header_problems(layer)
        data = merge(data, body_of(layer))
    return validate(Bot, data, layers, known=problems).model_copy(update=own_header(layers[-1]))
