"""A cursor that paints a practice board, for keys and pads."""

from collections.abc import Callable

from components.piece import Cell
from components.ruleset import Ruleset
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell

_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_HOW = "The arrows move the cursor."


class Brush:
    """`paint` is given a cell, and whether it starts a stroke. A stroke lasts while its key is held."""

    def __init__(
        self, app: Shell, rules: Ruleset, paint: Callable[[Cell, bool], None], close: Callable[[], None]
    ) -> None:
        self._app, self._board, self._paint = app, rules.board, paint
        self.cell: Cell = (0, 0)
        self._pressed: str | None = None
        """The key or button of the stroke in hand, by the name under which it is held."""
        rows = [Action("Fill or empty", self._dab, "Enter"), Action("Done", close, "Esc")]
        self.dialog = Dialog("Paint", rows, [(_HOW, Tone.QUIET)], spares_board=True)

    def key(self, key: str) -> bool:
        """Returns whether the key was the cursor's."""
        if key in _STEPS:
            (x, y), (across, up), board = self.cell, _STEPS[key], self._board
            self.cell = max(0, min(x + across, board.width - 1)), max(0, min(y + up, board.height - 1))
            if self._pressed:
                self._paint(self.cell, False)
        elif key in ("Enter", "NumEnter", "Space"):
            self._dab()
            self._pressed = next(reversed(self._app.held_keys), None)
        else:
            return False
        return True

    def key_up(self, key: str) -> None:
        if key == self._pressed:
            self._pressed = None

    def _dab(self) -> None:
        self._paint(self.cell, True)
