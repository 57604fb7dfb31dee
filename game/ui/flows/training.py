"""Games with no record, which have notes and marks beside the board, and the finesse trainer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from components.piece import Cell
from game.coach.training.hints import Hinter
from game.coach.training.practice import FinesseSession, PracticeSession
from game.ui.flows.game import SoloFlow
from game.ui.menu import Action
from game.ui.shell import Shell
from game.ui.wording import ACTION_TITLES

if TYPE_CHECKING:
    from game.session.plan import GamePlan
    from game.ui.flows.game import GameView

Guide = Sequence[tuple[str, Sequence[Cell]]]
"""Pieces by name, each with the cells where it belongs."""


class TrainingFlow(SoloFlow):
    session: PracticeSession
    session_type = PracticeSession
    legend_actions: ClassVar[tuple[str, ...]] = ("hint", "restart", "pause")

    def __init__(self, app: Shell, view: "GameView", plan: "GamePlan") -> None:
        super().__init__(app, view, plan)
        self._hinter = Hinter(self.session, lambda: app.search_loader)

    def notes(self) -> dict[str, str]:
        """By their titles."""
        return {"Hint": self._hinter.text} if self._hinter.text else {}

    def marks(self) -> Sequence[Cell]:
        """Where the piece should go."""
        return self._hinter.outcome.cells if self._hinter.outcome else ()

    @property
    def cursor(self) -> Cell | None:
        """The cell that keys would paint, while they do."""
        return None

    def guide(self) -> Guide:
        """A shape to build, which is shown in its pieces' colours."""
        return ()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._hinter.follow()

    def act(self, action: str | None) -> bool:
        if action == "hint" and action in self.legend_actions and not self.session.match.over:
            self.resume()
            self._hinter.toggle()
            return True
        return super().act(action)

    def ways_out(self) -> list[Action]:
        back = self.session.plan.back
        return [*([Action(*back)] if back else []), *super().ways_out()]

    def close(self) -> None:
        super().close()
        self._hinter.close()


class FinesseFlow(TrainingFlow):
    session: FinesseSession
    session_type = FinesseSession
    legend_actions = ("restart", "pause")

    def notes(self) -> dict[str, str]:
        session = self.session
        notes = {"Presses": f"{session.seat.presses} of {len(session.shortest)}"}
        if session.fault:
            steps = [ACTION_TITLES[button] + " to the wall" * to_wall for button, to_wall in session.shortest]
            way = "\n".join(f"{number}. {step}" for number, step in enumerate([*steps, "Drop"], start=1))
            notes["Again"] = f"{session.fault}\n{way}"
        return notes | {"Clean": f"{session.clean} of {session.tries}", "Streak": str(session.streak)}

    def marks(self) -> list[Cell]:
        return sorted(self.session.target)
