"""What practice, the finesse trainer and retried mistakes share: notes and marks beside a game with no record."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from components.piece import Cell
from game.flows.menu import Action
from game.flows.solo import SoloFlow
from game.practice.hints import Hinter
from game.practice.session import PracticeSession

if TYPE_CHECKING:
    from game.flows.game import GameView
    from game.flows.navigator import Navigator
    from game.play.plan import GamePlan


class TrainingFlow(SoloFlow):
    session: PracticeSession
    session_type = PracticeSession
    legend_actions: ClassVar[tuple[str, ...]] = ("hint", "restart", "pause")

    def __init__(self, app: "Navigator", view: "GameView", plan: "GamePlan") -> None:
        super().__init__(app, view, plan)
        self._hinter = Hinter(self.session, lambda: app.search_loader)

    def notes(self) -> dict[str, str]:
        """By their titles."""
        return {"Hint": self._hinter.text} if self._hinter.text else {}

    def marks(self) -> Sequence[Cell]:
        """Where the piece should go."""
        return self._hinter.outcome.cells if self._hinter.outcome else ()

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
