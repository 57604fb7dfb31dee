"""The components with which a game starts."""

from components.board import Board
from components.commands import Feel, Inbox
from components.garbage import Garbage, Referee
from components.piece import Dealer, Piece, Pose, Supply
from components.player import Controls, Player, Score
from components.timer import Timers
from systems.mechanics.random_stream import stream
from systems.mechanics.randomizers import deal
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import duration

_PIECE_STREAM, _HOLE_STREAM, _TARGET_STREAM = 0, 1, 2
_STREAMS_A_SEAT = 16


def new_seat(
    book: Rulebook, number: int, feel: Feel, *, seed: int, queue: tuple[str, ...], level: int, countdown: int
) -> tuple[object, ...]:
    rules = book.rules
    streams = number * _STREAMS_A_SEAT
    dealer = Dealer(
        stream(seed, (0 if rules.versus.same_pieces else streams) + _PIECE_STREAM), queue + rules.start.queue
    )
    previews: tuple[str, ...] = ()
    for _ in range(rules.queue.previews):
        dealt, dealer = deal(rules, dealer)
        previews += dealt
    return (
        Player(number, feel),
        Inbox(),
        Controls(),
        Board(book.grid_from(rules.start.board)),
        # A waiting piece's type and pose mean nothing until it enters.
        Piece(next(iter(book.pieces.values())), Pose(0, 0, 0)),
        Supply(dealer, previews, rules.start.hold),
        Timers(repeat=feel.das, entry_ticks=countdown),
        Score(level, level),
        Garbage(stream(seed, streams + _HOLE_STREAM), feed_interval=duration(rules.feed.interval_ms or 0)),
    )


def new_referee(seats: int, seed: int) -> Referee:
    return Referee(stream(seed, _TARGET_STREAM), (None,) * seats, (0,) * seats)
