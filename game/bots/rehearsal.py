"""Runs the compiled entry points of play once, so that the first real move waits for nothing."""

from components.bot import Bot, Weights, WeightSets
from components.ruleset import Ruleset
from systems.ai import outlook_of
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import resolve_feel
from systems.seating import new_seat


def rehearse(rules: Ruleset) -> None:
    book = Rulebook(rules)
    seat = new_seat(book, 0, resolve_feel(rules, None), seed=0, queue=(), level=rules.levels.first, countdown=0)
    Thinker(Tables(book, "attack"), Bot(weights=WeightSets()), Weights()).think(outlook_of(book, seat, 0), nodes=1)
