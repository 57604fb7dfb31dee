"""Keeps one game's record and replay, as it is played and when it is left."""

import threading
from datetime import UTC, datetime

from components.units import TICKS_PER_SECOND
from game.formats.replay.model import Replay
from game.formats.replay.recorder import Recorder
from game.profile.profile import Profile
from game.profile.records import Record
from game.profile.replays import GameFile
from game.profile.results import can_continue, record_of
from game.session.tally import Tally

_AUTOSAVE_TICKS = 5 * TICKS_PER_SECOND


class Saver:
    def __init__(self, profile: Profile, recorder: Recorder, tally: Tally, file: GameFile) -> None:
        self._profile, self._recorder, self._tally, self._file = profile, recorder, tally, file
        self._began_at = self._saved_at = recorder.match.tick
        self._writer: threading.Thread | None = None

    @property
    def id(self) -> str:
        return self._file.id

    def autosave(self, now: bool = False) -> None:
        """On a thread, so that the disk never costs a frame."""
        match = self._recorder.match
        due = match.tick >= self._saved_at + (1 if now else _AUTOSAVE_TICKS)
        if due and can_continue(match.rules) and self._has_begun() and not (self._writer and self._writer.is_alive()):
            self._saved_at = match.tick
            replay = self._recorder.replay()
            self._writer = threading.Thread(
                target=self._profile.records.add_with_replay, args=(self._record(replay), self._file, replay)
            )
            self._writer.start()

    def save(self, abandoned: bool, thought: dict[int, tuple[int, float]]) -> None:
        if self._writer:
            self._writer.join()
        if self._has_begun():
            records, replay = self._profile.records, self._recorder.replay(thought)
            record = self._record(replay)
            record = record._replace(resumable=record.resumable and not abandoned)
            # A saved game that was only looked at keeps its file, with which another copy may be playing on.
            records.add_with_replay(record, self._file, replay if self._recorder.match.tick > self._began_at else None)
            records.tidy(self._profile.settings.replays.keep)

    def _has_begun(self) -> bool:
        if self._recorder.match.rules.practice.type:  # its score may have come with its position
            return bool(self._tally.locks)
        return any(seat.pieces or seat.score for seat in self._recorder.match.seats)

    def _record(self, replay: Replay) -> Record:
        return record_of(self.id, replay, self._recorder.match, self._tally.marks, datetime.now(UTC))
