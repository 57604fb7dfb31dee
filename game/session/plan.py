"""What is to be played, and who sits where."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from components.bot import Bot
from components.position import Position
from game.base.errors import ConfigError
from game.base.folders import SHIPPED
from game.bots.entrant import DEFAULT_BOT, Entrant, load_bot
from game.formats.replay.model import Replay
from game.loading.setup import Setup

YOU = "You"


class GamePlan(NamedTuple):
    """All that a restart keeps."""

    setup: Setup
    seed: int | None = None
    level: int | None = None
    bots: tuple[Entrant | None, ...] = (None,)
    """One for each seat; None is a person."""
    position: Position | None = None
    """Where practice starts, if it was taken over from another game."""
    back: tuple[str, Callable[[], None]] | None = None
    """The label of a way back to where it was taken from, and that way."""
    ghost: Replay | None = None
    """A run to race, in place of the player's best."""
    remote: tuple[int, ...] = ()
    """The seats that are played over the network."""
    given_names: tuple[str, ...] = ()

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None and seat not in self.remote]

    @property
    def own_seat(self) -> int:
        """The first person's, or else the first."""
        return next(iter(self.people), 0)

    @property
    def names(self) -> list[str]:
        """In a crowd, bots of one name are told apart by their seats."""
        if self.given_names:
            return list(self.given_names)
        alone = len(self.people) == 1
        names = [bot.bot.name if bot else YOU if alone else f"Player {seat + 1}" for seat, bot in enumerate(self.bots)]
        shared = {name for name in names if names.count(name) > 1 and len(names) > 2}
        return [f"{name} {seat + 1}" if name in shared else name for seat, name in enumerate(names)]


def usual_plan(setup: Setup, level: int | None = None, bot: Path | None = None) -> GamePlan:
    """A person in the first seat, and in any other that the rules ask for, `bot` or else the game's own."""
    opponents = [Entrant(load_bot(bot) if bot else _opponent(setup)) for _ in range(1, setup.rules.versus.seats)]
    return GamePlan(setup, level=level, bots=(None, *opponents))


def _opponent(setup: Setup) -> Bot:
    if setup.rules.interface.bot:
        with suppress(ConfigError):  # `check` says what is wrong with it
            return load_bot(setup.rules.interface.bot)
    return load_bot(SHIPPED / "bots" / f"{DEFAULT_BOT}.toml")
