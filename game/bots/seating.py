"""Builds an entrant's planner. Importing this loads numpy."""

from functools import lru_cache

from components.bot import Objective
from components.ruleset import Ruleset
from game.bots.entrant import Entrant
from game.bots.networks import network_for
from game.bots.planner import BotPlanner, Policy
from game.bots.search_policy import SearchPolicy
from game.bots.tbp.policy import TbpPolicy
from systems.bot.router import Router
from systems.bot.tables import Tables
from systems.mechanics.rulebook import Rulebook


@lru_cache(maxsize=4)
def tables_for(book: Rulebook, objective: Objective) -> Tables:
    return Tables(book, objective)


def seat_bot(entrant: Entrant, rules: Ruleset, seed: int, live: bool = False) -> BotPlanner:
    """Close the planner when its game is over."""
    entrant = entrant.fitted_to(rules)
    bot, tables = entrant.bot, tables_for(Rulebook.of(rules), entrant.objective_under(rules))
    policy: Policy
    if entrant.command:
        policy = TbpPolicy(entrant.command, tables, bot.effort.think_ms, bot.pace)
    else:
        network = network_for(bot, entrant.weight_set(rules), tables)
        policy = SearchPolicy(tables, bot, entrant.weights_under(rules), seed, network)
    return BotPlanner(policy, Router(tables, bot.style.tucks or bool(entrant.command)), bot.pace, live)
