"""The networks that come with the game, and which of them suits a bot's job. Importing this loads numpy."""

from functools import cache
from typing import NamedTuple

import numpy as np
import tomli

from components.bot import Bot, Weights
from game.base.folders import ASSETS
from systems.bot.network import Network, game_of, pack
from systems.bot.tables import Tables

FOLDER = ASSETS / "networks"


class Job(NamedTuple):
    """A table of `networks.toml`."""

    weights: str
    mode: str
    death: float
    discount: float
    guess_depth: int
    rewards: Weights


@cache
def jobs() -> dict[str, Job]:
    tables = tomli.loads((FOLDER / "networks.toml").read_text("utf-8"))
    return {name: Job(**table | {"rewards": Weights(**table["rewards"])}) for name, table in tables.items()}


def network_for(bot: Bot, weight_set: str, tables: Tables) -> Network | None:
    """None unless the bot asks for one, and one was trained for this game."""
    if not (bot.effort.learned and bot.style.hold and bot.style.tucks):
        return None
    found = (_load(name) for name, job in jobs().items() if job.weights == weight_set)
    return next((network for game, network in found if game == game_of(tables)), None)


@cache
def _load(name: str) -> tuple[str, Network]:
    job = jobs()[name]
    with np.load(FOLDER / f"{name}.npz") as file:
        return str(file["game"]), Network(pack(file["table"], file["output"]), job.rewards, job.guess_depth)
