"""A move's worth, term by term."""

from components.bot import Bot, Weights
from components.pilot import Observation, Target
from systems.bot.network import Network
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker


def terms_of(
    tables: Tables, bot: Bot, weights: Weights, network: Network | None, observation: Observation, target: Target
) -> dict[str, float]:
    """What each weight, and the network if one is in use, adds to the move's worth with no look-ahead.

    That worth is a weighted sum, so a term is what doubling its weight adds. The evaluation needs no second form.
    """
    shallow = bot.model_copy(update={"effort": bot.effort.model_copy(update={"depth": 1})})
    weights = network.rewards if network else weights

    def glance(**changes: float) -> float:
        changed = weights.model_copy(update=changes)
        thinker = Thinker(tables, shallow, changed, network and network._replace(rewards=changed))
        return thinker.weigh(observation, target, 1).glance

    whole = glance()
    terms = {name: glance(**{name: 2 * weight}) - whole for name, weight in weights if weight}
    return terms | {"network": glance(**dict.fromkeys(terms, 0))} if network else terms
