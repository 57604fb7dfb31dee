"""Keeps one game's record and replay, as it is played and when it is left."""

import threading
from datetime import UTC, datetime

from components.commands import Ending
from components.ruleset import Ruleset
from components.units import TICKS_PER_SECOND
from game.base.errors import ConfigError
from game.engine.match import Match
from game.formats.replay.model import Replay
from game.formats.replay.recorder import Recorder
from game.profile.profile import Profile
from game.profile.records import Record
from game.profile.replays import new_game_id, remove_replay, replay_path, write_replay
from game.session.plan import GamePlan
from game.session.tally import Tally

_AUTOSAVE_TICKS = 5 * TICKS_PER_SECOND


def can_continue(rules: Ruleset) -> bool:
    """Not against an opponent or a clock."""
    plain = not (rules.goal.seconds or rules.puzzle or rules.practice.type)
    return rules.versus.seats == 1 and rules.records.rank_by == "score" and plain


def result_of(match: Match, number: int = 0) -> int | None:
    """A seat's result as a number of which more is better. An unfinished race has none, and nor has practice."""
    seat, ranking = match.seats[number], match.rules.records.rank_by
    if match.rules.practice.type:
        return None
    if ranking == "fastest" or match.rules.puzzle:
        return -match.tick if seat.ending is Ending.GOAL else None
    return seat.score if ranking == "score" else seat.ticks


class Saver:
    def __init__(self, profile: Profile, plan: GamePlan, recorder: Recorder, tally: Tally, game_id: str | None) -> None:
        self.id = game_id or new_game_id()
        self._profile, self._plan, self._recorder, self._tally = profile, plan, recorder, tally
        self._saved_at = recorder.match.tick
        self._writer: threading.Thread | None = None

    def autosave(self, now: bool = False) -> None:
        """On a thread, so that the disk never costs a frame."""
        match = self._recorder.match
        due = match.tick >= self._saved_at + (1 if now else _AUTOSAVE_TICKS)
        if due and can_continue(match.rules) and self._has_begun() and not (self._writer and self._writer.is_alive()):
            self._saved_at = match.tick
            self._writer = threading.Thread(target=self._write, args=(self._record(True), self._recorder.replay()))
            self._writer.start()

    def save(self, abandoned: bool, thought: dict[int, tuple[int, float]]) -> None:
        if self._writer:
            self._writer.join()
        if self._has_begun():
            match = self._recorder.match
            self._write(
                self._record(can_continue(match.rules) and not (match.over or abandoned)),
                self._recorder.replay(thought),
            )
            for game_id in self._profile.records.release_replays(self._profile.settings.replays.keep):
                remove_replay(game_id)

    def _has_begun(self) -> bool:
        if self._recorder.match.rules.practice.type:  # its score may have come with its position
            return bool(self._tally.locks)
        return any(seat.pieces or seat.score for seat in self._recorder.match.seats)

    def _write(self, record: Record, replay: Replay) -> None:
        try:
            write_replay(replay_path(self.id), replay)
        except ConfigError as error:
            self._profile.notify(f"The replay was not saved.\n{error}")
            record = record._replace(resumable=False)  # going on from an older file would lower the record
        self._profile.records.add(record)

    def _record(self, resumable: bool) -> Record:
        match, setup, people = self._recorder.match, self._plan.setup, self._plan.people
        seat = match.seats[self._plan.own_seat]
        result = result_of(match, people[0]) if len(people) == 1 else None
        is_result = len(people) == 1 and not (match.rules.puzzle or match.rules.practice.type)
        return Record(
            id=self.id,
            rules_group=setup.group,
            rules=setup.rules_name,
            mode=setup.mode_name,
            score=seat.score,
            lines=seat.lines,
            level=seat.level,
            pieces=seat.pieces,
            ticks=seat.ticks,
            date=datetime.now(UTC).isoformat(timespec="seconds"),
            ending=str(seat.ending or ""),
            ranked_by=match.rules.records.rank_by if is_result else "",
            result=result,
            marks=" ".join(map(str, self._tally.marks)),
            resumable=resumable,
        )
