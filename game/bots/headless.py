"""Games between bots, with no window and no real time."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.pool import IMapIterator
from typing import Any, NamedTuple

from components.events import Forfeited
from components.ruleset import Ruleset
from game.bots.cache import MachineCode
from game.bots.compiler import load_search, loaded_code
from game.bots.entrant import Entrant
from game.engine.match import Match
from game.engine.view import SeatResult
from game.formats.replay.model import MAX_TICKS, Replay
from game.formats.replay.recorder import Recorder
from game.loading.setup import Setup

_WAKE_SECONDS = 0.2


class Fixture(NamedTuple):
    """One game to be played."""

    rules: Ruleset
    entrants: tuple[Entrant, ...]
    seed: int
    pieces: int
    """The game stops, undecided, once a seat has locked this many, or after 24 hours of play."""
    level: int | None = None
    record_as: Setup | None = None
    """Set, it is recorded under these names."""


class GameResult(NamedTuple):
    seed: int
    winner: int | None
    seconds: float
    seats: tuple[SeatResult, ...]
    forfeits: dict[int, str]
    """The reason, by seat."""
    replay: Replay | None


def play_game(fixture: Fixture) -> GameResult:
    from game.bots.seating import seat_bot

    rules, entrants, seed, pieces, level, record_as = fixture
    forfeits: dict[int, str] = {}
    with contextlib.ExitStack() as cleanup:
        planners = {
            number: cleanup.enter_context(contextlib.closing(seat_bot(entrant, rules, seed + number)))
            for number, entrant in enumerate(entrants)
        }
        match = Match(rules, seed, seats=len(entrants), level=level, planners=planners)
        recorder = record_as and Recorder.starting(
            match, record_as, seed, [(each.bot.name, "bot") for each in entrants]
        )
        while not match.over and match.tick < MAX_TICKS:
            if events := match.step():
                forfeits |= (fresh := {event.seat: event.reason for event in events if isinstance(event, Forfeited)})
                # A forfeit takes one more tick to decide the places.
                if not fresh and any(seat.pieces >= pieces for seat in match.seats):
                    break
    thought = {number: planner.thought for number, planner in planners.items()}
    seats = tuple(SeatResult.of(seat, *thought[number]) for number, seat in enumerate(match.seats))
    return GameResult(
        seed, match.winner, match.seconds, seats, forfeits, recorder.replay(thought) if recorder else None
    )


@contextlib.contextmanager
def game_player(jobs: int) -> Iterator[Callable[[Iterable[Fixture]], Iterator[GameResult]]]:
    """Yields a function that plays fixtures on `jobs` processes, and gives their results in order."""
    with contextlib.ExitStack() as cleanup:
        for number, handler in _unwind_on_signals().items():
            cleanup.callback(signal.signal, number, handler)
        if jobs == 1:
            yield lambda fixtures: map(play_game, fixtures)
            return
        pool = cleanup.enter_context(multiprocessing.get_context("spawn").Pool(jobs, _start_worker, [loaded_code()]))
        yield lambda fixtures: _interruptibly(pool.imap(play_game, fixtures))
        pool.close()
        pool.join()


def _interruptibly(results: "IMapIterator[GameResult]") -> Iterator[GameResult]:
    """On Windows, Ctrl+C does not break into a wait that has no end."""
    while True:
        try:
            yield results.next(_WAKE_SECONDS)
        except multiprocessing.TimeoutError:
            continue
        except StopIteration:
            return


def _unwind_on_signals() -> dict[int, Any]:
    """So that a process that is told to stop first ends any outside bot that it started. Returns the old handlers."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return {number: signal.signal(number, _exit_quietly) for number in numbers}


def _start_worker(code: MachineCode | None) -> None:
    # The parent handles Ctrl+C by ending its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _unwind_on_signals()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    load_search(code)


def _end_with_parent() -> None:
    """One that is killed cannot end its workers, which would play on for nobody."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _exit_quietly(*_: object) -> None:
    raise SystemExit(1)
