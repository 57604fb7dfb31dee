"""Moving the falling piece, with what the lock and spin rules remember of it.

Several systems move the piece, and they may not call each other, so they share these.
"""

from components.events import BoardWiped, Event, HardDropped
from components.piece import Phase, PieceType, Pose
from components.player import Ending
from components.ruleset import Ruleset
from systems.mechanics.grid import fits, landing_row
from systems.mechanics.rulebook import Rulebook
from systems.world import Seat


def is_grounded(seat: Seat) -> bool:
    piece = seat.piece
    state, x, y = piece.pose
    return not fits(seat.board.grid, piece.type.shapes[state], x, y - 1)


def gravity_on(book: Rulebook, seat: Seat, level: int) -> int:
    return 0 if seat.player.weightless else book.gravity(level)


def rows_to_fall(seat: Seat) -> int:
    piece = seat.piece
    state, x, y = piece.pose
    return y - landing_row(seat.board.grid, piece.type.shapes[state], x, y)


def put_in_play(seat: Seat, kind: PieceType, pose: Pose) -> None:
    """Starts a piece afresh."""
    piece = seat.piece
    piece.type, piece.pose, piece.phase = kind, pose, Phase.FALLING
    piece.twist = None
    piece.lowest_row = pose.y
    piece.landed = piece.locked_itself = False
    piece.resets_used = piece.moves_on_row = piece.soft_rows = piece.presses = 0
    seat.timers.fall = seat.timers.lock = 0
    seat.pilot.presses = None


def move_to(rules: Ruleset, seat: Seat, pose: Pose) -> None:
    piece = seat.piece
    piece.pose = pose
    if pose.y < piece.lowest_row:
        piece.lowest_row = pose.y
        piece.moves_on_row = 0
        restored = rules.lock.lowest_row_restores
        if "timer" in restored:
            seat.timers.lock = 0
        if "moves" in restored:
            piece.resets_used = 0
        if "landing" in restored:
            piece.landed = False


def descend(rules: Ruleset, seat: Seat, rows: int, points_a_row: int = 0, keep_spin: bool = False) -> None:
    """Moves the piece down through rows that are known to be free."""
    if rows:
        state, x, y = seat.piece.pose
        move_to(rules, seat, Pose(state, x, y - rows))
        seat.score.points += rows * points_a_row
        if rules.lock.fall_resets:
            seat.timers.lock = 0
        if not keep_spin:
            seat.piece.twist = None


def soft_descend(rules: Ruleset, seat: Seat, rows: int) -> None:
    descend(rules, seat, rows, rules.scoring.soft_drop)
    seat.piece.soft_rows += rows


def hard_drop(rules: Ruleset, seat: Seat, phase: Phase, events: list[Event]) -> None:
    rows = rows_to_fall(seat)
    descend(rules, seat, rows, rules.scoring.hard_drop)
    if not rules.spins.survives_hard_drop:
        seat.piece.twist = None
    seat.piece.phase = phase
    events.append(HardDropped(seat.player.seat, rows))


def end_game(seat: Seat, ending: Ending) -> None:
    """The goal system takes it from here."""
    seat.piece.phase, seat.player.ending = Phase.WAITING, ending


def top_out(rules: Ruleset, seat: Seat, events: list[Event]) -> None:
    if rules.top_out.clears_board:
        seat.board.grid = seat.board.grid._replace(bits=0, rows=())
        events.append(BoardWiped(seat.player.seat))
    else:
        end_game(seat, Ending.TOP_OUT)
