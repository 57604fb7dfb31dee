"""The player's record against each bot and friend."""

from collections.abc import Iterable
from typing import NamedTuple

from game.profile.results import Record


class Rival(NamedTuple):
    name: str
    kind: str
    """As `Record.opponent_kind`, so that a friend called Hard is not the bot."""
    rounds: list[Record]

    @property
    def title(self) -> str:
        return self.name + " (bot)" * (self.kind == "bot")

    @property
    def wins(self) -> int:
        return sum(game.won == 1 for game in self.rounds)

    @property
    def losses(self) -> int:
        return sum(game.won == 0 for game in self.rounds)

    @property
    def pps(self) -> float:
        """The player's own, over all the rounds."""
        return sum(game.pieces for game in self.rounds) / self._seconds

    @property
    def apm(self) -> float:
        return 60 * sum(game.attack or 0 for game in self.rounds) / self._seconds

    @property
    def _seconds(self) -> float:
        return max(1, sum(game.seconds for game in self.rounds))

    def played(self, game: Record) -> bool:
        return (game.opponent, game.opponent_kind) == (self.name, self.kind)


def rivals_in(duels: Iterable[Record]) -> list[Rival]:
    """In the order in which they first appear."""
    rounds: dict[tuple[str, str], list[Record]] = {}
    for game in duels:
        rounds.setdefault((game.opponent, game.opponent_kind), []).append(game)
    return [Rival(*who, games) for who, games in rounds.items()]
