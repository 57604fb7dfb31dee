"""A seat's components as a game starts."""

from components.board import Board
from components.commands import Feel
from components.garbage import Garbage
from components.piece import Dealer, Piece, Pose, Supply
from components.pilot import Pilot
from components.player import Controls, Player, Score
from components.timer import Timers
from systems.mechanics.random_stream import stream
from systems.mechanics.randomizers import deal
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import duration
from systems.world import Seat

_PIECE_STREAM, _HOLE_STREAM = 0, 1
_STREAMS_A_SEAT = 16


def new_seat(
    book: Rulebook, number: int, feel: Feel, *, seed: int, queue: tuple[str, ...], level: int, countdown: int
) -> Seat:
    rules = book.rules
    streams = number * _STREAMS_A_SEAT
    dealer = Dealer(
        stream(seed, (0 if rules.versus.same_pieces else streams) + _PIECE_STREAM), queue + rules.start.queue
    )
    previews: tuple[str, ...] = ()
    for _ in range(rules.queue.previews):
        dealt, dealer = deal(rules, dealer)
        previews += dealt
    return Seat(
        Player(number, feel),
        Controls(),
        Board(book.grid_from(rules.start.board)),
        # A waiting piece's type and pose mean nothing until it enters.
        Piece(next(iter(book.pieces.values())), Pose(0, 0, 0)),
        Supply(dealer, previews, rules.start.hold),
        Timers(entry_ticks=countdown),
        Score(level, level),
        Garbage(stream(seed, streams + _HOLE_STREAM), feed_interval=duration(rules.feed.interval_ms or 0)),
        Pilot(),
    )
