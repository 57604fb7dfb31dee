"""A game's review: its moves are judged in order, at once or on a thread. Importing this loads numpy."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial

from components.pilot import Target
from game.base.processes import yield_to_frames
from game.coach.grades import INACCURACY, Kind, Verdict
from game.coach.grading.chances import scale_of
from game.coach.grading.hands import Clock, is_near, is_slip
from game.coach.grading.hindsight import Hindsight
from game.coach.grading.judge import NODES, Judge
from game.coach.grading.praise import praise
from game.coach.grading.reasons import opener_left
from game.coach.grading.weighing import Standing
from game.coach.openers import Opening, opening_of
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
        self._hindsight = Hindsight(self.book, self.placements)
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
        placement, opening = self.placements[index], self._opening
        verdict = self.judge.judge(
            placement.observation, placement.move, placement.rival, placement.presses, self._hindsight.line(index)
        )
        instead = opening.expected if opening and index == opening.moves else ()
        is_astray = any(verdict.reason or is_near(placement.move, each) for each in instead)
        is_faulted = verdict.reason or verdict.doubt or is_astray
        if opening and index < opening.moves:
            verdict = Verdict(0, round(verdict.chance + verdict.loss, 2), book=opening.name)
        # That the game went well afterwards does not bring a perfect clear back.
        elif is_faulted and not (verdict.reason and verdict.reason.kind is Kind.PERFECT_CLEAR):
            if self._hindsight.clears(index):
                verdict = verdict.unflagged()
            elif opening and is_astray and not (placement.observation.incoming or self._hindsight.spins_soon(index)):
                verdict = self._left_the_book(verdict, placement, opening)
        if self._clock and not placement.finishes:
            verdict = self._clock.charge(verdict, placement, self._hindsight.outcome(index).cells)
        if not verdict.reason:
            earned = praise(self._hindsight.outcome(index), self.facts, self.verdicts, opening)
            verdict = verdict._replace(praise=earned or verdict.praise)
        self.verdicts.append(verdict)
        return verdict

    @cached_property
    def _opening(self) -> Opening | None:
        return opening_of(self.book, self.placements) if self.judge.analyst.objective != "speed" else None

    @cached_property
    def _clock(self) -> Clock | None:
        rules = self.book.rules
        return Clock(self.placements) if rules.records.rank_by == "fastest" and not rules.puzzle else None

    def _left_the_book(self, verdict: Verdict, placement: Placement, opening: Opening) -> Verdict:
        """Whatever the search can make of the pieces, the opener's overhangs now serve nothing, and cost as any do."""
        played = Outcome(self.book, placement.observation, placement.move)
        scale = scale_of(self.judge.analyst.evaluation_at(played.observation))
        standing = Standing(scale, verdict.chance + verdict.loss)
        loss = max(verdict.loss, standing.loss(scale.cover))
        if loss < INACCURACY:
            return verdict
        move = max(opening.expected, key=lambda each: (is_near(played.move, each), each.piece == played.move.piece))
        reason = opener_left(opening.name, Outcome(self.book, played.observation, move))
        slipped = is_slip(self.book, played, placement.presses, move)
        return standing.verdict(loss, move, reason)._replace(misdrop=slipped)
