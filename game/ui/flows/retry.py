"""A review's mistakes, served again one by one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from components.piece import Cell
from game.coach.grades import INACCURACY
from game.coach.placements import Placement
from game.coach.practice import AttemptSession, plan_from
from game.session.plan import GamePlan
from game.ui.flows.game import GameView
from game.ui.flows.training import TrainingFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell

if TYPE_CHECKING:
    from game.coach.review import Review


def retry(app: Shell, review: "Review", moves: Sequence[int], at: int, back: Callable[[], None]) -> None:
    """`moves` are indexes into the review, and `at` is the one among them to serve."""
    app.go.train(partial(RetryFlow, app, review, moves, at, back))


class RetryFlow(TrainingFlow):
    session: AttemptSession
    session_type = AttemptSession

    def __init__(
        self,
        app: Shell,
        review: "Review",
        moves: Sequence[int],
        at: int,
        back: Callable[[], None],
        view: GameView,
    ) -> None:
        position = review.placements[moves[at]].position
        plan = plan_from(review.replay.setup, position, 0, ("Back to review", back))
        super().__init__(app, view, plan._replace(setup=plan.setup._replace(mode_title="Retry")))
        self._review, self._moves, self._at, self._back = review, moves, at, back
        self._faulty_cells: Sequence[Cell] = ()
        self._serve = partial(retry, app, review, moves, back=back)

    def notes(self) -> dict[str, str]:
        index = self._moves[self._at]
        grade = self._review.verdicts[index].grade
        text = f"Move {index + 1} was {'an' if grade == 'inaccuracy' else 'a'} {grade}. Find a better one."
        return {f"{self._at + 1} of {len(self._moves)}": text} | super().notes()

    def marks(self) -> Sequence[Cell]:
        return self._faulty_cells or super().marks()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.session.answer and not self.dialog:
            self.show(self.result())

    def act(self, action: str | None) -> bool:
        graded = bool(self.session.answer) and not self.session.paused
        return (graded and action in ("pause", "hint", "review")) or super().act(action)

    def back(self) -> None:
        self._back() if self.session.answer else super().back()

    def restart(self, plan: GamePlan) -> None:
        self._serve(self._at)

    def result(self) -> Dialog:
        answer: Placement | None = self.session.answer
        if not answer:
            return super().result()
        verdict = self._review.judge_answer(answer)
        if verdict.reason and not (verdict.reason.on_better or self.session.seat.last_clear.lines):
            self._faulty_cells = verdict.reason.cells
        before = self._review.verdicts[self._moves[self._at]]
        again = self.bound("Try again", "restart")
        onward = [Action("Next mistake", partial(self._serve, self._at + 1))] * (self._at + 1 < len(self._moves))
        leave = Action("The review", self._back, "Esc")
        lines = [(f"Loss {verdict.loss:.1f}. In the game it was {before.loss:.1f}.", Tone.QUIET)]
        lines += [(verdict.reason.text, Tone.DANGER)] if verdict.reason else []
        rows = [again, *onward, leave] if verdict.loss >= INACCURACY else [*onward, leave, again]
        return Dialog(verdict.grade.capitalize(), rows, lines, spares_board=True)
