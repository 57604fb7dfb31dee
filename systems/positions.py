"""Takes a seat's position or what its player can see, and sets a position up."""

from copy import copy
from typing import Protocol

from components.board import EMPTY, GARBAGE
from components.garbage import Garbage
from components.piece import Supply
from components.pilot import Observation
from components.player import Clear
from components.position import Position
from systems.mechanics.grid import fits, full_rows, make_grid
from systems.mechanics.randomizers import can_hold
from systems.mechanics.rulebook import Rulebook, entry_pose
from systems.motion import InPlay, gravity_on, put_in_play


class Positioned(InPlay, Protocol):
    supply: Supply
    garbage: Garbage


def observe(book: Rulebook, seat: Positioned, tick: int) -> Observation:
    supply, timers, score = seat.supply, seat.timers, seat.score
    return Observation(
        tick=tick,
        grid=seat.board.grid,
        piece=copy(seat.piece),
        fall=timers.fall,
        lock=timers.lock,
        guard=max(timers.guard, timers.bounce),
        previews=supply.previews,
        held=supply.held,
        can_hold=can_hold(book.rules, supply),
        bag=tuple(sorted(supply.dealer.bag)),
        incoming=tuple([(batch.rows, batch.wait) for batch in seat.garbage.incoming]),
        level=score.level,
        lines=score.lines,
        pieces=score.pieces,
        chain=score.chain,
        last=score.last,
    )


def position_of(book: Rulebook, seat: Positioned) -> Position:
    """While a piece is falling. That piece goes back to its entry, if there is room."""
    supply, score, garbage = seat.supply, seat.score, seat.garbage
    return Position(
        rows=seat.board.grid.rows,
        piece=seat.piece.type.name,
        previews=supply.previews,
        held=supply.held,
        hold_used=supply.hold_used,
        dealer=supply.dealer,
        start_level=score.start_level,
        level=score.level,
        points=score.points,
        lines=score.lines,
        garbage_rows=score.garbage_rows,
        pieces=score.pieces,
        combo=score.last.combo,
        combo_weight=score.combo_weight,
        chain=score.chain,
        incoming=garbage.incoming,
        hole_random=garbage.random,
        attack=garbage.attack,
        feed_interval=garbage.feed_interval,
        pose=None if entry_pose(book, seat.board.grid, seat.piece.type, 0) else seat.piece.pose,
    )


def set_up(book: Rulebook, seat: Positioned, position: Position) -> None:
    """Raises ValueError, and changes nothing, if these rules cannot have this position."""
    _check(book, position)
    old, kind = seat.board.grid, book.pieces[position.piece]
    grid = make_grid(old.width, old.height, position.rows)
    if full_rows(grid):
        raise ValueError("a row is full")
    pose = entry_pose(book, grid, kind, gravity_on(book, seat.player, position.level))
    if pose is None and (own := position.pose) and fits(grid, kind.shapes[own.state], own.x, own.y):
        pose = own
    if pose is None:
        raise ValueError(f"the {kind.name} has no room to enter")
    seat.board.grid = grid
    put_in_play(seat, kind, pose)
    supply, score, garbage = seat.supply, seat.score, seat.garbage
    supply.previews, supply.dealer = position.previews, position.dealer
    supply.held, supply.hold_used = position.held, position.hold_used
    score.start_level, score.level, score.points = position.start_level, position.level, position.points
    score.lines, score.garbage_rows, score.pieces = position.lines, position.garbage_rows, position.pieces
    score.last, score.combo_weight, score.chain = Clear(combo=position.combo), position.combo_weight, position.chain
    garbage.incoming, garbage.random, garbage.attack = position.incoming, position.hole_random, position.attack
    garbage.feed_interval, garbage.feed_elapsed = position.feed_interval, 0
    seat.timers.guard = seat.timers.entry_ticks = 0


def _check(book: Rulebook, position: Position) -> None:
    rules, dealer = book.rules, position.dealer
    width, height = rules.board.width, rules.board.height + rules.board.hidden_rows
    if len(position.rows) > height or any(len(row) != width for row in position.rows):
        raise ValueError(f"its board does not fit one that is {width} wide and {height} high")
    names = {position.piece, position.held or position.piece, *position.previews, *dealer.pinned, *dealer.bag}
    tiles = set(b"".join(position.rows)) - {EMPTY, GARBAGE}
    if not names <= book.pieces.keys() or max(tiles, default=0) > len(book.pieces):
        raise ValueError("it has a piece that these rules lack")
    fitting = len(position.previews) <= rules.queue.previews and position.level >= position.start_level
    holes_fit = all((batch.hole or 0) < width for batch in position.incoming)
    if not (fitting and holes_fit and position.start_level >= rules.levels.first):
        raise ValueError("its previews, level or garbage do not suit these rules")
