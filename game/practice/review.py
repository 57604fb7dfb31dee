"""A game's review: its moves are judged in order, at once or on a thread. Importing this loads numba."""

import threading
from collections.abc import Iterator

from components.pilot import Target
from game.bots.priority import yield_to_frames
from game.practice.grades import INACCURACY, Verdict
from game.practice.judge import NODES, Judge
from game.practice.outcome import Outcome
from game.practice.placements import Placement, PlacementReader
from game.seat_view import internals


class Review:
    """`reader` must be loaded to its end."""

    def __init__(self, reader: PlacementReader, nodes: int = NODES) -> None:
        self.replay, self.placements = reader.playback.replay, reader.placements
        self.book, seat = internals(reader.playback.match.seats[reader.seat])
        self.judge = Judge(self.book, seat.player.feel, nodes)
        self.verdicts: list[Verdict] = []
        self.lines: dict[int, list[Outcome]] = {}
        """What follows the better move, for those that were asked for."""
        self._wanted_line: tuple[int, Target] | None = None
        self._wake = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def finished(self) -> bool:
        return len(self.verdicts) == len(self.placements)

    def judge_all(self) -> Iterator[Verdict]:
        while not self.finished:
            yield self._judge_next()

    def start(self) -> None:
        """Goes on in the background, from wherever it stopped."""
        if not self._thread:
            self._thread = threading.Thread(target=self._work, name="review", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Returns once the move in hand is judged. After that, `judge` is free for others."""
        thread, self._thread = self._thread, None
        self._wake.set()
        if thread:
            thread.join()

    def ask_for_line(self, index: int) -> None:
        """Of a move that is judged. It comes before the moves that are not."""
        if index not in self.lines:
            self._wanted_line = index, self.verdicts[index].better or self.placements[index].move
            self._wake.set()

    def played_line(self, index: int, length: int) -> list[Outcome]:
        return [Outcome(self.book, each.outlook, each.move) for each in self.placements[index : index + length]]

    def _work(self) -> None:
        yield_to_frames()
        while True:
            self._wake.clear()
            if not self._thread:
                return
            if (wanted := self._wanted_line) and wanted[0] not in self.lines:
                self.lines[wanted[0]] = self.judge.line(self.placements[wanted[0]].outlook, wanted[1])
            elif self.finished:
                self._wake.wait()
            else:
                self._judge_next()

    def _judge_next(self) -> Verdict:
        index = len(self.verdicts)
        placement = self.placements[index]
        verdict = self.judge.judge(placement.outlook, placement.move, placement.position.garbage_rows)
        if verdict.loss >= INACCURACY and self._leads_to_goal(index, placement):
            verdict = verdict._replace(loss=INACCURACY / 2, reason=None)
        self.verdicts.append(verdict)
        return verdict

    def _leads_to_goal(self, index: int, placement: Placement) -> bool:
        """A stack need not last once the pieces in sight will finish the game."""
        return any(later.finishes for later in self.placements[index : index + 1 + len(placement.outlook.previews)])
