"""Puts a locked piece on the board, clears lines, and pays for them."""

from components.board import GARBAGE
from components.events import Cleared, Event, LevelChanged
from components.piece import Phase
from components.player import Clear, Spin
from systems.mechanics.awards import advance_chain, clear_points, level_for
from systems.mechanics.grid import full_rows, place, remove_rows
from systems.mechanics.spins import detect_spin
from systems.world import Seat, System

_NOTHING = Clear()


class ScoringSystem(System):
    def process(self, seats: list[Seat], events: list[Event]) -> None:
        for seat in seats:
            if seat.piece.phase is Phase.LOCKED:
                self._settle(seat, events)

    def _settle(self, seat: Seat, events: list[Event]) -> None:
        piece, board = seat.piece, seat.board
        spin = detect_spin(self.rules.spins, board.grid, piece.type, piece.pose, piece.twist)
        board.grid = place(board.grid, piece.shape, piece.pose, piece.type.ink)
        seat.score.pieces += 1
        rows = full_rows(board.grid)
        if rows:
            seat.score.garbage_rows += sum(GARBAGE in board.grid.rows[y] for y in rows)
            board.grid = remove_rows(board.grid, rows)
        if rows or spin is not Spin.NONE:
            self._pay(seat, rows, spin, events)
        else:
            seat.score.last = _NOTHING

    def _pay(self, seat: Seat, rows: tuple[int, ...], spin: Spin, events: list[Event]) -> None:
        rules, score, number = self.rules, seat.score, seat.player.seat
        back_to_back, score.chain = advance_chain(rules.back_to_back, score.chain, len(rows), spin)
        perfect = not seat.board.grid.bits
        combo = score.last.combo + 1 if rows else 0
        score.last = Clear(len(rows), spin, perfect, back_to_back, combo)
        score.lines += len(rows)
        level = level_for(rules.levels, score.start_level, score.lines)
        points = clear_points(rules, score.last, score.level, level)
        score.points += points
        events.append(Cleared(number, seat.piece.type.name, rows, spin, perfect, back_to_back, combo, points))
        if level != score.level:
            score.level = level
            events.append(LevelChanged(number, level))
