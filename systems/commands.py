"""Commands that change a seat directly, between two ticks."""

from components.commands import (
    Edit,
    Resign,
    SendGarbage,
    SetBoard,
    SetGravity,
    SetHandling,
    SetLines,
    SetPiece,
    SetPosition,
)
from components.garbage import Batch
from components.piece import Pose
from components.player import Ending
from systems.mechanics.awards import level_for
from systems.mechanics.grid import fits
from systems.mechanics.rulebook import Rulebook
from systems.motion import end_game, put_in_play
from systems.positions import set_up
from systems.world import Seat


def apply_edit(book: Rulebook, seat: Seat, edit: Edit) -> None:
    """Raises ValueError, and changes nothing, if the edit does not suit these rules or this board."""
    grid = seat.board.grid
    match edit:
        case SetBoard(rows):
            seat.board.grid = book.grid_from(rows)
        case SetPiece(name, turns, x, y):
            kind = book.pieces[book.known_piece(name)]
            if not fits(grid, kind.shapes[turns % 4], x, y):
                raise ValueError(f"the {kind.name} does not fit at x = {x}, y = {y}")
            put_in_play(seat, kind, Pose(turns % 4, x, y))
            seat.timers.guard = seat.timers.entry_ticks = 0
        case SendGarbage(rows, hole):
            if rows < 1 or not 0 <= hole < grid.width:
                raise ValueError(f"garbage needs at least one row, and a hole from 0 to {grid.width - 1}")
            seat.garbage.incoming += (Batch(rows, book.garbage_delay, hole),)
        case SetHandling(feel):
            seat.player.feel = feel
        case SetPosition(position):
            set_up(book, seat, position)
        case SetGravity(on):
            seat.player.weightless = not on
        case Resign():
            end_game(seat, Ending.FORFEIT)
        case SetLines(lines):
            seat.score.lines = lines
            seat.score.level = level_for(book.rules.levels, seat.score.start_level, lines)
