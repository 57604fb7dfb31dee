"""A bot's round in a room, with no screen."""

import time
from typing import NamedTuple

from components.commands import Resign
from components.units import TICKS_PER_SECOND
from game.base.errors import refuse
from game.formats.replay.model import Replay
from game.online.address import Address
from game.online.client.visit import Guest, Visit


class Outcome(NamedTuple):
    seat: int
    winner: int | None
    replay: Replay


def play_round(address: Address, guest: Guest, players: int, pieces: int | None) -> Outcome:
    """It is ready once so many players are seated, and resigns after so many pieces. Raises ConfigError."""
    visit = Visit(address, guest)
    try:
        while not (outcome := _advance(visit, players, pieces)):
            if visit.end or (visit.notices and not visit.game):
                raise refuse(str(address), visit.end.words if visit.end else visit.notices[0])
            time.sleep(1 / TICKS_PER_SECOND)
        return outcome
    finally:
        visit.close(wait=True)


def _advance(visit: Visit, players: int, pieces: int | None) -> Outcome | None:
    visit.poll()
    match = visit.match
    seat = visit.own_seat(match.start) if match else None
    if match and seat is not None and match.replay:
        return Outcome(seat, match.winner, match.replay)
    for _ in match.overdue(0) if match else ():
        assert match
        if seat is not None and pieces and match.seats[seat].pieces >= pieces:
            match.send(Resign(), seat)
        match.step()
    if seat is None and visit.lobby and sum(not member.watching for member in visit.lobby.members) >= players:
        visit.stay_ready()
    return None
