"""A game's review: its moves are judged in order, at once or on a thread. Importing this loads numpy."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial

from components.pilot import Target
from game.base.processes import yield_to_frames
from game.coach.grades import INACCURACY, Verdict
from game.coach.judge import NODES, Judge
from game.coach.outcome import Outcome
from game.coach.placements import Placement, PlacementReader


class Review:
    """`reader` must be loaded to its end."""

    def __init__(self, reader: PlacementReader, nodes: int = NODES, known: Sequence[Verdict] = ()) -> None:
        """`known` are the verdicts of an earlier review of the same seat."""
        self.replay, self.placements = reader.playback.replay, reader.placements
        self.book = reader.book
        self._new_judge = partial(Judge, self.book, reader.playback.match.seats[reader.seat].feel, nodes)
        self.facts = [placement.facts for placement in self.placements]
        self.verdicts = list(known)
        self.lines: dict[int, list[Outcome]] = {}
        """What follows the better move, for those that were asked for."""
        self._wanted_line: tuple[int, Target] | None = None
        self._thread = ThreadPoolExecutor(1, "review", yield_to_frames)
        self._job: Future[None] | None = None
        self._stopped = False

    @cached_property
    def judge(self) -> Judge:
        return self._new_judge()

    @property
    def finished(self) -> bool:
        return len(self.verdicts) == len(self.placements)

    def judge_all(self) -> Iterator[Verdict]:
        while not self.finished:
            yield self._judge_next()

    def work(self) -> None:
        """Call it every frame, to go on in the background. It raises whatever went wrong there."""
        self._stopped = False
        if self._job and self._job.done():
            self._job.result()
            self._job = None
        if not self._job and (self._missing_line() or not self.finished):
            self._job = self._thread.submit(self._work)

    def stop(self) -> None:
        """It does not wait for the move in hand, which on a busy machine can take seconds."""
        self._stopped = True

    def judge_answer(self, answer: Placement) -> Verdict:
        return self._second_judge.judge(answer.observation, answer.move)

    @cached_property
    def _second_judge(self) -> Judge:
        """The first may still be at work on its thread."""
        return self._new_judge()

    def ask_for_line(self, index: int) -> None:
        """Of a move that is judged. It comes before the moves that are not."""
        if index not in self.lines:
            self._wanted_line = index, self.verdicts[index].better or self.placements[index].move

    def played_line(self, index: int, length: int) -> list[Outcome]:
        return [Outcome(self.book, each.observation, each.move) for each in self.placements[index : index + length]]

    def _missing_line(self) -> tuple[int, Target] | None:
        wanted = self._wanted_line
        return wanted if wanted and wanted[0] not in self.lines else None

    def _work(self) -> None:
        while not self._stopped:
            if wanted := self._missing_line():
                self.lines[wanted[0]] = self.judge.line(self.placements[wanted[0]].observation, wanted[1])
            elif self.finished:
                return
            else:
                self._judge_next()

    def _judge_next(self) -> Verdict:
        index = len(self.verdicts)
        placement = self.placements[index]
        verdict = self.judge.judge(placement.observation, placement.move)
        if verdict.loss >= INACCURACY and self._leads_to_goal(index, placement):
            verdict = verdict._replace(loss=INACCURACY / 2, reason=None)
        self.verdicts.append(verdict)
        return verdict

    def _leads_to_goal(self, index: int, placement: Placement) -> bool:
        """A stack need not last once the pieces in sight will finish the game."""
        return any(later.finishes for later in self.placements[index : index + 1 + len(placement.observation.previews)])
