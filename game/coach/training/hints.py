"""The bot's move for the piece in play, worked out in the background."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from components.board import Grid
from components.pilot import Observation
from game.base.processes import yield_to_frames
from game.coach.outcome import Outcome
from game.coach.training.practice import PracticeSession

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader
    from game.coach.grading.judge import Judge

_EFFORT = 60


class Hinter:
    """A hint lasts until a lock or an edit. The search is loaded only once one is asked for."""

    def __init__(self, session: PracticeSession, loader: Callable[[], "SearchLoader"]) -> None:
        self._session, self._loader = session, loader
        self._asked_about: Grid | None = None
        self._answer: Future[Outcome | None] | None = None
        self._judge: Judge | None = None
        self._feel = session.seat.feel
        self._thread = ThreadPoolExecutor(1, "hint", yield_to_frames)

    @property
    def outcome(self) -> Outcome | None:
        return self._answer.result() if self._answer and self._answer.done() else None

    @property
    def text(self) -> str:
        if not self._asked_about:
            return ""
        if not self._answer:
            loader = self._loader()
            done = f" {loader.compilation.progress:.0%}" if loader.compilation else ""
            return f"The bot cannot be started: {loader.error}" if loader.error else f"Preparing the bot…{done}"
        if not (outcome := self.outcome):
            return "The bot finds no move." if self._answer.done() else "Thinking…"
        in_play = outcome.move.piece == self._session.seat.piece
        verb = "Spin" if outcome.rows and outcome.move.spin != "none" else "Put"
        text = f"{verb} the {outcome.move.piece} onto the marks."
        return text if in_play else f"Hold first. {text}"

    def toggle(self) -> None:
        self._asked_about, self._answer = None if self._asked_about else self._session.seat.grid, None

    def follow(self) -> None:
        """Call it every frame."""
        session = self._session
        if self._asked_about is not session.seat.grid:
            self._asked_about = self._answer = None
        elif not self._answer and session.position and self._loader().ready:
            observation = session.seat.observation()
            slowest = observation._replace(stage=replace(observation.stage, gravity=0))
            self._answer = self._thread.submit(self._think, observation if session.gravity else slowest)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _think(self, observation: Observation) -> Outcome | None:
        from game.coach.grading.judge import Judge

        book, feel = self._session.book, self._session.seat.feel
        if not self._judge or feel != self._feel:
            self._judge, self._feel = Judge(book, feel), feel
        move = self._judge.best_move(observation, _EFFORT)
        return move and Outcome(book, observation, move)
