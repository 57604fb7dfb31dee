"""Who plays a seat, as plain data. Importing this does not import numba."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from components.bot import Bot, Objective, Weights
from components.ruleset import Ruleset
from game.loading.bots import load_bot
from game.loading.problems import refuse

TBP_PREFIX = "tbp:"
_OUTSIDERS_MODEL = "max"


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


def entrants_from_flags(references: list[str], rules: Ruleset) -> list[Entrant]:
    """Each is a name, a path or `tbp:COMMAND`. An outside bot takes the pace of the bot that it meets.

    Raises ConfigError.
    """
    own = {text: load_bot(text) for text in references if not text.lower().startswith(TBP_PREFIX)}
    model = next(iter(own.values()), None) or load_bot(_OUTSIDERS_MODEL)
    return [Entrant(own[text]) if text in own else _outsider(text, model, rules) for text in references]


def _outsider(reference: str, model: Bot, rules: Ruleset) -> Entrant:
    from game.bots.tbp.fit import require_expressible

    text = reference[len(TBP_PREFIX) :]
    try:
        words = [text] if Path(text).is_file() else shlex.split(text, posix=sys.platform != "win32")
    except (ValueError, OSError) as error:
        raise refuse(reference, f"this command cannot be read: {error}.") from None
    if not words:
        raise refuse(reference, "the command is missing. Write it like tbp:./my-bot.")
    require_expressible(rules)
    command = tuple(word.strip('"') for word in words) if sys.platform == "win32" else tuple(words)
    return Entrant(model.model_copy(update={"name": Path(command[0]).name, "description": ""}), command)
