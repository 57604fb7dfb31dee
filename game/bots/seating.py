"""Builds an entrant's planner. Importing this loads numba."""

from functools import lru_cache

from components.bot import Bot, Objective, Weights, WeightSets
from components.ruleset import Ruleset
from game.bots.entrant import Entrant
from game.bots.planner import BotPlanner, Policy
from game.bots.search_policy import SearchPolicy
from game.bots.tbp.policy import TbpPolicy
from game.engine.match import Match
from systems.bot.router import Router
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.mechanics.rulebook import Rulebook


@lru_cache(maxsize=4)
def tables_for(book: Rulebook, objective: Objective) -> Tables:
    return Tables(book, objective)


def seat_bot(entrant: Entrant, rules: Ruleset, seed: int, live: bool = False) -> BotPlanner:
    """Close the planner when its game is over."""
    bot, tables = entrant.bot, tables_for(Rulebook.of(rules), entrant.objective_under(rules))
    policy: Policy
    if entrant.command:
        policy = TbpPolicy(entrant.command, tables, bot.effort.think_ms)
    else:
        policy = SearchPolicy(tables, bot, entrant.weights_under(rules), seed)
    return BotPlanner(policy, Router(tables, bot.style.tucks or bool(entrant.command)), bot.pace, live)


def rehearse(rules: Ruleset) -> None:
    """Runs the compiled entry points of play once, so that the first real move waits for nothing."""
    view = Match(rules).seats[0]
    Thinker(Tables(view.book, "attack"), Bot(weights=WeightSets()), Weights()).think(view.observation(), nodes=1)
