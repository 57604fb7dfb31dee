"""How much of a move's outcome is plain without playing it. Whatever is in doubt is tried on a copy of the match."""

import math
from typing import NamedTuple

from components.commands import Button, ButtonEvent
from components.piece import Phase
from components.units import INSTANT_FALL, ROW, TICK, TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import Seat
from systems.mechanics.rulebook import Rulebook
from systems.motion import rows_to_fall

_SOFT_DROP_UP = ButtonEvent(Button.SOFT_DROP, False)
_MOVED_BY_CLEARS_ALONE = {"lines", "garbage_lines"}


class Calm(NamedTuple):
    """Each holds only if those before it do."""

    routes: bool
    """Nothing disturbs the piece, so each route ends where it was found to."""
    board: bool
    """Nothing but the lock and a top-out changes the board before the next piece is in play."""
    totals: bool
    """A lock that clears nothing and leaves room for the next piece sets nothing off."""


def calm_of(match: Match, number: int, longest_route: float) -> Calm:
    seats = match.world.query(Seat)
    seat = seats[number]
    book = match.book.stages[seat.stage.name]
    rules, spare = book.rules, math.inf
    for each in seats:
        if not each.player.ending:
            spare = min(spare, _undisturbed_ticks(match, each), math.inf if each is seat else _ticks_aloft(each))
    delays = book.entry_frames, book.clear_frames
    between = math.inf if any(rule.names for rule in delays) else sum(rule.whole(seat, 0) for rule in delays)
    routes = spare == math.inf or longest_route < spare
    board = (
        (spare == math.inf or longest_route + between < spare)
        and not (seat.garbage.incoming or rules.feed.fill or rules.feed.walls)
        and not any(each.rise or each.keys.wipe or each.keys.stage is not None for each in book.triggers)
    )
    totals = (
        board
        and not book.triggers
        and rules.randomizer.type != "none"
        and all(rule.names <= {*_MOVED_BY_CLEARS_ALONE, *rules.options} for rule in (*book.goals, *book.losses))
    )
    return Calm(routes, board, totals)


def entry_cells(book: Rulebook) -> int:
    """As `Grid.bits`. While they are empty, any piece can enter."""
    cells = 0
    for kind in book.pieces.values():
        cells |= kind.shapes[0].mask << kind.entry[1] * book.rules.board.width + kind.entry[0]
    return cells


def _undisturbed_ticks(match: Match, seat: Seat) -> float:
    """For which nothing happens to the seat but the fall of its piece."""
    book, garbage = match.book.stages[seat.stage.name], seat.garbage
    moments = {trigger.keys.on for trigger in book.triggers}
    if (
        book.restless
        or seat.stage.verdict
        or seat.controls.presses
        or any(event != _SOFT_DROP_UP for _, event in seat.inbox.buttons)
        or (garbage.incoming and book.rules.garbage.rise != "after_lock")
        or ("level" in moments and seat.score.level != seat.script.seen_level)
    ):
        return 0
    return min(
        seat.stage.time_limit - match.tick if seat.stage.time_limit else math.inf,
        (garbage.feed_interval - garbage.feed_elapsed) // TICK if garbage.feed_interval else math.inf,
        TICKS_PER_SECOND - match.tick % TICKS_PER_SECOND if "second" in moments else math.inf,
    )


def _ticks_aloft(seat: Seat) -> float:
    """For which a rival's piece cannot lock, and so can neither attack nor end the game."""
    controls, gravity = seat.controls, seat.stage.gravity
    if seat.piece.phase is not Phase.FALLING or controls.directions or controls.soft_drop or gravity >= INSTANT_FALL:
        return 0
    return max(0, rows_to_fall(seat) - 1) * ROW // max(1, gravity)
