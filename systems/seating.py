"""The components with which a game starts."""

from dataclasses import fields

from components.board import Board
from components.commands import Feel, Inbox
from components.garbage import Garbage, Referee
from components.piece import Dealer, Piece, Pose, Supply
from components.player import Controls, Player, Score
from components.script import Script, Stage
from components.timer import Timers
from systems.mechanics.attack import scattered_rows
from systems.mechanics.grid import make_grid
from systems.mechanics.random_stream import stream
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import resolve_feel
from systems.positions import LoneSeat
from systems.staging import deal_previews, refresh, restart_feed

_PIECE_STREAM, _HOLE_STREAM, _TARGET_STREAM, _SCRIPT_STREAM, _BOARD_STREAM = range(5)
_STREAMS_A_SEAT = 16


def new_seat(
    book: Rulebook, number: int, feel: Feel, *, seed: int, queue: tuple[str, ...], level: int, countdown: int
) -> tuple[object, ...]:
    seat = _starting(book, number, feel, seed, queue, level)
    seat.timers.entry_ticks = countdown
    return (Inbox(), Controls(), *(getattr(seat, field.name) for field in fields(seat)))


def first_seat(book: Rulebook) -> LoneSeat:
    """As a game starts, for what needs a seat and has none."""
    book = book.stages[""]
    return _starting(book, 0, resolve_feel(book.rules, None), 0, (), book.rules.levels.first)


def _starting(book: Rulebook, number: int, feel: Feel, seed: int, queue: tuple[str, ...], level: int) -> LoneSeat:
    rules = book.rules
    streams = 0 if rules.versus.race else number * _STREAMS_A_SEAT
    shared = 0 if rules.versus.same_pieces else streams
    pieces, holes = stream(seed, shared + _PIECE_STREAM), stream(seed, streams + _HOLE_STREAM)
    if rules.randomizer.generator == "lehmer" and not shared:
        pieces = holes = seed % 2**64
    dealer = Dealer(pieces, queue + rules.start.queue)
    seat = LoneSeat(
        Player(number, feel),
        Board(book.grid_from(rules.start.board)),
        # A waiting piece's type and pose mean nothing until it enters.
        Piece(next(iter(book.pieces.values())), Pose(0, 0, 0)),
        Supply(dealer, held=rules.start.hold),
        Timers(),
        Score(level, level),
        Garbage(holes),
        Script(tuple(rules.counters.values()), stream(seed, shared + _SCRIPT_STREAM), seen_level=level),
        Stage(rules, feel),
    )
    if count := book.start_rows.whole(seat, 0):
        grid = seat.board.grid
        rows = scattered_rows(count, rules.start.density, grid.width, stream(seed, shared + _BOARD_STREAM))
        seat.board.grid = make_grid(grid.width, grid.height, [*rows, *grid.rows][: grid.height])
    deal_previews(book, seat)
    restart_feed(book, seat, 0)
    refresh(book, seat, 0)
    seat.timers.repeat = seat.stage.feel.das
    return seat


def new_referee(seats: int, seed: int) -> Referee:
    return Referee(stream(seed, _TARGET_STREAM), (None,) * seats, (0,) * seats)
