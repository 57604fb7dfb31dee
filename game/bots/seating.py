"""Builds an entrant's planner. Importing this loads numba."""

from functools import lru_cache

from components.bot import Bot, Objective, Weights, WeightSets
from components.ruleset import Ruleset
from game.bots.entrant import Entrant
from game.bots.planner import BotPlanner, Policy
from game.bots.search_policy import SearchPolicy
from game.bots.tbp.policy import TbpPolicy
from systems.ai import observe
from systems.bot.router import Router
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import resolve_feel
from systems.seating import new_seat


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
    book = Rulebook(rules)
    seat = new_seat(book, 0, resolve_feel(rules, None), seed=0, queue=(), level=rules.levels.first, countdown=0)
    Thinker(Tables(book, "attack"), Bot(weights=WeightSets()), Weights()).think(observe(book, seat, 0), nodes=1)
