"""A room's round: who sits where, its clock, and all that has been said of it."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple

from components.ruleset import Ruleset
from components.units import TICKS_PER_SECOND
from game.formats.replay.model import Header, SeatEntry
from game.loading.setup import seed_for
from game.online.protocol import Game, OfRound, Out, Start
from game.online.server.limits import Limits
from game.online.server.members import Member
from game.online.server.umpire import Umpire
from systems.mechanics.referee import percent_taken
from systems.mechanics.speeds import resolve_feel

log = logging.getLogger("stackwright.server")


class Series(NamedTuple):
    """It starts afresh when the game or those who are seated change."""

    seated: tuple[Member, ...] = ()
    played: int = 0
    winners: tuple[int, ...] = ()

    def wins(self, member: Member) -> int:
        return self.winners.count(self.seated.index(member)) if member in self.seated else 0


class Terms(NamedTuple):
    game: Game
    rules: Ruleset
    rounds: int


class Round:
    def __init__(self, room: str, number: int, terms: Terms, series: Series, limits: Limits) -> None:
        """Slow under some rules."""
        self.room, self.number, self.seated = room, number, series.seated
        self.said: list[str] = []
        header, rules = _header(terms, series, limits.countdown)
        self.umpire = Umpire(header, rules, limits, self.now, self._tell)
        self._tell(
            Start(
                round=number,
                header=header,
                players=tuple(member.player.id for member in self.seated),
                bots=tuple(member.bot for member in self.seated),
                played=series.played,
                winners=series.winners,
                hash=self.umpire.first_hash,
            )
        )
        self._began = time.monotonic()

    def now(self) -> int:
        return self.step_at(time.monotonic())

    def step_at(self, moment: float) -> int:
        return max(0, int((moment - self._began) * TICKS_PER_SECOND))

    def _tell(self, message: OfRound) -> None:
        self.said.append(message.text())
        if isinstance(message, Out):
            name = self.seated[message.seat].name
            log.info("%s: %r is out at step %d: %s", self.room, name, message.step, message.words)


def _header(terms: Terms, series: Series, countdown: int) -> tuple[Header, Ruleset]:
    game, rules, seated = terms.game, terms.rules, series.seated
    changes: dict[str, object] = {"seats": len(seated), "rounds": terms.rounds}
    if any(member.handicap is not None for member in seated):
        changes["handicap"] = tuple(percent / 100 for percent in handicaps(rules, seated))
    rules = rules.model_copy(update={"versus": rules.versus.model_copy(update=changes)})
    seats = tuple(
        # The rules' own handling outranks a player's, so a client says only what it would like.
        SeatEntry(name=each.name, kind="bot" if each.is_bot else "remote", handling=resolve_feel(rules, each.handling))
        for each in seated
    )
    header = Header(
        rules=game.rules | {"versus": rules.versus.model_dump(mode="json")},
        rules_name=game.rules_name,
        mode_name=game.mode_name,
        mode_title=game.mode_title,
        seed=(seed_for(rules, game.seed) + series.played) % 2**64,
        level=game.level,
        countdown=countdown,
        seats=seats,
    )
    return header, rules


def handicaps(rules: Ruleset | None, seated: Sequence[Member]) -> list[int]:
    """In percent: the host's choice, or else the rules' own."""
    usual = [percent_taken(rules.versus, seat) if rules else 100 for seat in range(len(seated))]
    return [own if each.handicap is None else each.handicap for each, own in zip(seated, usual, strict=True)]
