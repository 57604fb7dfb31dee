"""The one way in which a command reaches a seat."""

from dataclasses import dataclass
from operator import itemgetter

from components.board import Board
from components.commands import (
    Attack,
    ButtonEvent,
    Command,
    Drive,
    Edit,
    Ending,
    Finish,
    Inbox,
    Nudge,
    Resign,
    SendGarbage,
    SetAway,
    SetBoard,
    SetGravity,
    SetHandling,
    SetLines,
    SetPiece,
    SetPosition,
)
from components.garbage import Batch, Garbage
from components.piece import Phase, Piece, Pose, Supply
from components.player import Player, Score
from components.script import Script, Stage
from components.timer import Timers
from components.units import TICK
from systems.mechanics.awards import level_for
from systems.mechanics.grid import fits
from systems.mechanics.rulebook import Rulebook
from systems.motion import end_game, put_in_play
from systems.positions import set_up
from systems.staging import refresh


@dataclass(slots=True)
class Addressee:
    player: Player
    inbox: Inbox
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    garbage: Garbage
    script: Script
    stage: Stage


def deliver(book: Rulebook, seat: Addressee, command: Command, at: int, tick: int) -> bool:
    """Buttons and messages wait for the next tick, and an edit acts now. Returns whether the seat took it.

    Raises ValueError, and changes nothing, if an edit does not suit these rules or this board.
    """
    inbox = seat.inbox
    if seat.player.ending and (seat.player.place or not isinstance(command, Finish)):
        return False
    if isinstance(command, (ButtonEvent, Nudge)):
        if seat.player.away and isinstance(command, ButtonEvent) and command.pressed:
            return False
        late = inbox.buttons and inbox.buttons[-1][0] > at
        inbox.buttons += ((at, command),)
        if late:
            inbox.buttons = tuple(sorted(inbox.buttons, key=itemgetter(0)))
    elif isinstance(command, Attack):
        inbox.attacks += (command,)
    elif isinstance(command, Finish):
        inbox.finish = command
        if seat.piece.phase is Phase.OUT:  # played alone, it has no more ticks
            seat.player.place = command.place
    else:
        _edit(book.stages[seat.stage.name], seat, command, max(0, tick))
        refresh(book, seat, max(0, tick))
    return True


def _edit(book: Rulebook, seat: Addressee, edit: Edit, ticks: int) -> None:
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
        case SendGarbage(rows, hole, wait):
            if rows < 1 or not 0 <= (hole or 0) < grid.width:
                raise ValueError(f"garbage needs at least one row, and a hole from 0 to {grid.width - 1}")
            seat.garbage.incoming += (Batch(rows, book.garbage_delay if wait is None else wait * TICK, hole),)
        case SetHandling(feel):
            seat.player.feel = feel
        case SetPosition(position):
            set_up(book, seat, position, ticks)
        case SetGravity(on):
            seat.player.weightless = not on
        case SetAway(on):
            seat.player.away = on
        case Drive():
            seat.player.driven = True
        case Resign():
            end_game(seat, Ending.FORFEIT)
        case SetLines(lines):
            seat.score.lines = lines
            seat.score.level = seat.script.seen_level = level_for(book.rules.levels, seat.score.start_level, lines)
