"""Builds an entrant's planner. Importing this loads numba."""

from functools import lru_cache

from components.bot import Objective
from components.ruleset import Ruleset
from game.bots.entrant import Entrant
from game.bots.own_mind import OwnMind
from game.bots.planner import BotPlanner, Mind
from game.bots.tbp.outside_mind import OutsideMind
from systems.bot.router import Router
from systems.bot.tables import Tables
from systems.mechanics.rulebook import Rulebook


@lru_cache(maxsize=4)
def tables_for(book: Rulebook, objective: Objective) -> Tables:
    return Tables(book, objective)


def seat_bot(entrant: Entrant, rules: Ruleset, seed: int, live: bool = False) -> BotPlanner:
    """Close the planner when its game is over."""
    bot, tables = entrant.bot, tables_for(Rulebook.of(rules), entrant.objective_under(rules))
    mind: Mind
    if entrant.command:
        mind = OutsideMind(entrant.command, tables, bot.effort.think_ms)
    else:
        mind = OwnMind(tables, bot, entrant.weights_under(rules), seed)
    return BotPlanner(mind, Router(tables, bot.style.tucks or bool(entrant.command)), bot.pace, live)
