"""Puts a locked piece on the board, clears lines, and pays for them."""

from components.board import GARBAGE
from components.events import Cleared, Event, LevelChanged
from components.piece import Phase
from components.player import Clear, Spin
from systems.mechanics.awards import advance_chain, arcade_points, clear_points, level_after_lines, multiplier
from systems.mechanics.cascade import drop_groups
from systems.mechanics.grid import full_rows, place, remove_rows
from systems.mechanics.spins import detect_spin
from systems.mechanics.tables import entry_at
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
        clears = []
        while rows := full_rows(board.grid):
            clears.append(rows)
            seat.score.garbage_rows += sum(GARBAGE in board.grid.rows[y] for y in rows)
            board.grid = (drop_groups if self.rules.clear.falls == "groups" else remove_rows)(board.grid, rows)
        if clears or spin is not Spin.NONE:
            self._pay(seat, clears or [()], spin, events)
        else:
            seat.score.last = _NOTHING

    def _pay(self, seat: Seat, clears: list[tuple[int, ...]], spin: Spin, events: list[Event]) -> None:
        """`clears` has the piece's own rows, then those of each cascade."""
        rules, score, number, name = self.rules, seat.score, seat.player.seat, seat.piece.type.name
        rows, lines = clears[0], sum(map(len, clears))
        back_to_back, score.chain = advance_chain(rules.back_to_back, score.chain, len(rows), spin)
        perfect = not seat.board.grid.bits
        combo = score.last.combo + 1 if rows else 0
        score.last = Clear(len(rows), spin, perfect, back_to_back, combo, lines - len(rows))
        score.lines += lines
        level = level_after_lines(rules.levels, score, lines)
        if rules.scoring.system == "arcade":
            points, score.combo_weight = arcade_points(
                score.last, score.level, seat.piece.soft_rows, score.combo_weight
            )
        else:
            points = clear_points(rules, score.last, score.level, level)
        score.points += points
        events.append(Cleared(number, name, rows, spin, perfect, back_to_back, combo, points))
        for step, later in enumerate(clears[1:]):
            points = entry_at(rules.scoring.cascade, step) * len(later) * multiplier(rules, score.level, level)
            score.points += points
            events.append(Cleared(number, name, later, Spin.NONE, False, False, combo, points, step + 1))
        if level != score.level:
            section = (rules.levels.section or 0) if rules.levels.per_piece else 1
            events.append(LevelChanged(number, level, bool(section) and level // section != score.level // section))
            score.level = level
