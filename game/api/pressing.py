"""Plays a route's presses through a match's door."""

from collections.abc import Sequence

from components.commands import Button
from components.events import Event
from components.piece import Phase
from components.player import Controls
from game.engine.match import Match
from game.engine.view import Seat
from systems.motion import is_grounded


def press_through(match: Match, number: int, presses: Sequence[Button | None]) -> list[Event]:
    """One a tick, and then on until the next piece is in play. Buttons that are down are released first."""
    seat, events = match.world.query(Seat)[number], []
    controls, pieces = seat.controls, seat.score.pieces
    _let_go(match, number, controls)
    done = 0
    while seat.score.pieces == pieces and not seat.player.ending:
        # Presses run out in the air only if something has disturbed the route. The piece is then brought down.
        button = presses[done] if done < len(presses) else None if is_grounded(seat) else Button.SOFT_DROP
        done += 1
        if button is Button.SOFT_DROP and done >= len(presses):
            match.press(button, number)  # it stays down, for rules under which that locks the piece
        elif button:
            match.tap(button, number)
        events += match.step()
    _let_go(match, number, controls)
    while seat.piece.phase is Phase.WAITING and not seat.player.ending:
        events += match.step()
    return events


def _let_go(match: Match, number: int, controls: Controls) -> None:
    down = (*controls.directions, *controls.turns, *[Button.HOLD] * controls.hold)
    for button in (*down, *[Button.SOFT_DROP] * controls.soft_drop):
        match.release(button, number)
