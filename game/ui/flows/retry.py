"""Mistakes that are served again one by one, each for a new answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from components.piece import Cell
from game.base.text import counted
from game.coach.grades import INACCURACY, Verdict
from game.coach.placements import Placement
from game.coach.training.practice import AttemptSession, plan_from
from game.session.plan import GamePlan
from game.ui.flows.game import GameView
from game.ui.flows.training import TrainingFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell

if TYPE_CHECKING:
    from game.coach.review import Review


class AttemptFlow(TrainingFlow):
    """One piece, and then a dialog on where it went."""

    session: AttemptSession
    session_type = AttemptSession

    def __init__(self, app: Shell, view: GameView, plan: GamePlan, title: str) -> None:
        """`plan.back` is where Esc leads once the answer is graded."""
        super().__init__(app, view, plan._replace(setup=plan.setup._replace(mode_title=title)))
        self.shown_cells: Sequence[Cell] = ()
        self._graded: Dialog | None = None

    def grade(self, answer: Placement) -> Dialog:
        """It is called once."""
        raise NotImplementedError

    def notes(self) -> dict[str, str]:
        position = self.session.plan.position
        rows = sum(batch.rows for batch in position.incoming) if position else 0
        return ({"Incoming": counted(rows, "row")} if rows else {}) | super().notes()

    def marks(self) -> Sequence[Cell]:
        return self.shown_cells or super().marks()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.session.answer and not self.dialog:
            self.show(self.result())

    def act(self, action: str | None) -> bool:
        graded = bool(self.session.answer) and not self.session.paused
        return (graded and action in ("pause", "hint", "review")) or super().act(action)

    def back(self) -> None:
        way_back = self.session.plan.back
        way_back[1]() if self.session.answer and way_back else super().back()

    def result(self) -> Dialog:
        if not self.session.answer:
            return super().result()
        self._graded = self._graded or self.grade(self.session.answer)
        return self._graded


def with_article(verdict: Verdict) -> str:
    return f"{'an' if verdict.grade == 'inaccuracy' else 'a'} {verdict.grade}"


def retry(app: Shell, review: "Review", moves: Sequence[int], at: int, back: Callable[[], None]) -> None:
    """`moves` are indexes into the review, and `at` is the one among them to serve. Needs the search loaded."""
    app.go.train(partial(RetryFlow, app, review, moves, at, back))


class RetryFlow(AttemptFlow):
    def __init__(
        self,
        app: Shell,
        review: "Review",
        moves: Sequence[int],
        at: int,
        back: Callable[[], None],
        view: GameView,
    ) -> None:
        self._placement, self._before = review.placements[moves[at]], review.verdicts[moves[at]]
        plan = plan_from(review.replay.setup, self._placement.position, 0, ("Back to review", back))
        super().__init__(app, view, plan, "Retry")
        self._review, self._moves, self._at, self._back = review, moves, at, back
        self._serve = partial(retry, app, review, moves, back=back)

    def notes(self) -> dict[str, str]:
        text = f"Move {self._moves[self._at] + 1} was {with_article(self._before)}. Find a better one."
        return {f"{self._at + 1} of {len(self._moves)}": text} | super().notes()

    def restart(self, plan: GamePlan) -> None:
        self._serve(self._at)

    def grade(self, answer: Placement) -> Dialog:
        seen = answer.observation._replace(rival=self._placement.observation.rival)
        is_same = answer.move == self._placement.move
        verdict = self._before if is_same else self._review.judge_answer(answer._replace(observation=seen))
        reason = verdict.reason
        if reason and not (reason.on_better or reason.later or answer.facts.lines):
            self.shown_cells = reason.cells
        again = self.bound("Try again", "restart")
        onward = [Action("Next mistake", partial(self._serve, self._at + 1))] * (self._at + 1 < len(self._moves))
        leave = Action("The review", self._back, "Esc")
        lines = [(f"It loses {verdict.loss:.1f} points. In the game it was {self._before.loss:.1f}.", Tone.QUIET)]
        lines += [(reason.text, Tone.DANGER)] if reason else []
        rows = [again, *onward, leave] if verdict.loss >= INACCURACY else [*onward, leave, again]
        return Dialog(verdict.grade.capitalize(), rows, lines, spares_board=True)
