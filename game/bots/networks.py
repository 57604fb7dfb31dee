"""The networks that come with the game, and which of them suits a bot's job. Importing this loads numpy."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import tomli

from components.bot import Bot, Weights
from game.base.folders import ASSETS
from systems.bot.machine import Array
from systems.bot.network import Network, game_of, pack, pays_of
from systems.bot.tables import Tables
from systems.mechanics.goals import first_to_goal_wins

FOLDER = ASSETS / "networks"
# No clear may pay more than this much more or less than in a network's training.
_NEAR = 1


class Job(NamedTuple):
    """A table of `networks.toml`."""

    weights: str
    mode: str
    death: float
    discount: float
    guess_depth: int
    rewards: Weights
    changes: Mapping[str, Any] = {}


@cache
def jobs() -> dict[str, Job]:
    tables = tomli.loads((FOLDER / "networks.toml").read_text("utf-8"))
    return {name: Job(**table | {"rewards": Weights(**table["rewards"])}) for name, table in tables.items()}


def network_for(bot: Bot, weight_set: str, tables: Tables) -> Network | None:
    """None unless the bot asks for one, and one was trained for this game."""
    if not (bot.effort.learned and bot.style.hold and bot.style.tucks):
        return None
    if weight_set == "score" and first_to_goal_wins(tables.book.rules):
        return None  # it would play for points, and pass the goal by
    game, pays = game_of(tables), pays_of(tables)
    found = [_load(name) for name, job in jobs().items() if job.weights == weight_set]
    gaps = [(abs(pays - trained), network) for digest, trained, network in found if digest == game]
    near = [(gap.sum(), network) for gap, network in gaps if gap.max() <= _NEAR]
    return min(near, key=lambda each: each[0])[1] if near else None


@cache
def _load(name: str) -> tuple[str, Array, Network]:
    job = jobs()[name]
    with np.load(FOLDER / f"{name}.npz") as file:
        network = Network(name, pack(file["table"], file["output"]), job.rewards, job.guess_depth)
        return str(file["game"]), file["pays"], network
