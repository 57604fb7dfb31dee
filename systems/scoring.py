"""Puts a locked piece on the board, clears lines, and pays for them."""

from dataclasses import dataclass

from components.board import Board
from components.events import Cleared, Event, LevelChanged
from components.piece import Phase, Piece
from components.player import Player, Score, Spin
from systems.mechanics.awards import arcade_points, clear_points, level_after_lines, multiplier
from systems.mechanics.clears import resolve_lock
from systems.mechanics.rulebook import entry_at
from systems.mechanics.spins import detect_spin
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    board: Board
    piece: Piece
    score: Score


class ScoringSystem(System):
    def process(self, tick: Tick) -> None:
        for seat in tick.query(_Seat):
            if seat.piece.phase is Phase.LOCKED:
                self._settle(seat, tick.events)

    def _settle(self, seat: _Seat, events: list[Event]) -> None:
        piece, board, score = seat.piece, seat.board, seat.score
        spin = detect_spin(self.rules.spins, board.grid, piece.type, piece.pose, piece.twist)
        result = resolve_lock(self.rules, board.grid, piece.type, piece.pose, spin, score.chain, score.last.combo)
        board.grid, score.last, score.chain = result.grid, result.clear, result.chain
        score.pieces += 1
        score.garbage_rows += result.garbage_rows
        if result.rows or spin is not Spin.NONE:
            self._pay(seat, result.rows or ((),), events)

    def _pay(self, seat: _Seat, clears: tuple[tuple[int, ...], ...], events: list[Event]) -> None:
        """`clears` has the piece's own rows, then those of each cascade."""
        rules, score, number, name = self.rules, seat.score, seat.player.seat, seat.piece.type.name
        rows, lines = clears[0], sum(map(len, clears))
        _, spin, perfect, back_to_back, combo, _ = score.last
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
