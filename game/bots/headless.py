"""Games between bots, with no window and no real time."""

import contextlib
import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from components.events import Forfeited
from components.ruleset import Ruleset
from game.bots.compiler import load_search
from game.bots.entrant import Entrant
from game.match import Match


class Fixture(NamedTuple):
    """One game to be played."""

    rules: Ruleset
    entrants: tuple[Entrant, ...]
    seed: int
    pieces: int
    """The game stops, undecided, once a seat has locked this many."""
    level: int | None = None


class SeatResult(NamedTuple):
    score: int
    lines: int
    pieces: int
    attack: int
    over: bool
    nodes: int
    think_seconds: float
    ending: str | None
    forfeit: str | None


class GameResult(NamedTuple):
    seed: int
    winner: int | None
    seconds: float
    seats: tuple[SeatResult, ...]


def play_game(fixture: Fixture) -> GameResult:
    from game.bots.seating import seat_bot

    rules, entrants, seed, pieces, level = fixture
    forfeits: dict[int, str] = {}
    with contextlib.ExitStack() as cleanup:
        planners = {
            number: cleanup.enter_context(contextlib.closing(seat_bot(entrant, rules, seed + number)))
            for number, entrant in enumerate(entrants)
        }
        match = Match(rules, seed, seats=len(entrants), level=level, planners=planners)
        while not match.over:
            if events := match.step():
                forfeits |= {event.seat: event.reason for event in events if isinstance(event, Forfeited)}
                if not forfeits and any(seat.pieces >= pieces for seat in match.seats):
                    break
        seats = tuple(
            SeatResult(
                score=seat.score,
                lines=seat.lines,
                pieces=seat.pieces,
                attack=seat.attack,
                over=seat.over and seat.ending != "won",
                nodes=planners[number].mind.nodes,
                think_seconds=planners[number].mind.seconds,
                ending=seat.ending,
                forfeit=forfeits.get(number),
            )
            for number, seat in enumerate(match.seats)
        )
    return GameResult(seed, match.winner, match.seconds, seats)


@contextlib.contextmanager
def game_player(jobs: int) -> Iterator[Callable[[Iterable[Fixture]], Iterator[GameResult]]]:
    """Yields a function that plays fixtures on `jobs` processes, and gives their results in order."""
    if jobs == 1:
        yield lambda fixtures: map(play_game, fixtures)
        return
    with multiprocessing.get_context("spawn").Pool(jobs, _start_worker) as pool:
        yield lambda fixtures: pool.imap(play_game, fixtures)
        pool.close()
        pool.join()


def _start_worker() -> None:
    # The parent handles Ctrl+C by ending its workers, and each must then end any outside bot that it started.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _exit_quietly)
    load_search()


def _exit_quietly(*_: object) -> None:
    raise SystemExit(1)
