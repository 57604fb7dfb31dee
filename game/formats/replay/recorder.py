"""Writes down a match as it is played."""

from collections.abc import Mapping, Sequence
from typing import Any

from components.commands import SetGravity, SetHandling, SetPosition
from components.events import Event, Forfeited
from game.engine.match import Match
from game.engine.view import internals
from game.formats.replay.edits import EditEntry, Handling
from game.formats.replay.file import stored_rules
from game.formats.replay.model import (
    CHECK,
    CHECK_TICKS,
    CODES_A_SEAT,
    COMMAND,
    EVENT_CODES,
    MAX_COMMANDS_A_TICK,
    NEXT_EDIT,
    NOTHING,
    Header,
    Replay,
    SeatEntry,
    checksum,
)
from game.loading.setup import Setup

_LONGEST_GAP = 2**16 - 1


class Recorder:
    """Step the match through this. Buttons may reach the match from anywhere: each tick's are read from its seats."""

    def __init__(self, match: Match, so_far: Replay) -> None:
        """`match` stands where `so_far` ends."""
        self.match = match
        self._header, self._steps = so_far.header, so_far.header.steps
        self._edits = list(so_far.header.edits)
        self._commands, self._checks = bytearray(so_far.commands), bytearray(so_far.checks[: -CHECK.size])
        self._last_step: int = sum(gap for gap, _, _ in COMMAND.iter_unpack(so_far.commands))
        self._seats = [internals(view)[1] for view in match.seats]

    @classmethod
    def starting(cls, match: Match, setup: Setup, seed: int, names: Sequence[str]) -> "Recorder":
        """For a match in which no tick has passed."""
        feels = [internals(view)[1].player.feel for view in match.seats]
        header = Header(
            rules=stored_rules(setup.rules) | {"name": _text(setup.rules.name)[:200]},
            rules_name=_text(setup.rules_name),
            mode_name=_text(setup.mode_name),
            mode_title=_text(setup.mode_title),
            seed=seed % 2**64,
            level=match.seats[0].level,
            countdown=-match.tick,
            seats=tuple(
                SeatEntry(name=_text(name), handling=Handling(**feel._asdict()))
                for name, feel in zip(names, feels, strict=True)
            ),
        )
        return cls(match, Replay(header, setup.rules, b"", checksum(match)))

    def edit(self, edit: SetHandling | SetPosition | SetGravity, seat: int = 0) -> None:
        """Raises ValueError, and changes nothing, if the edit does not suit the game."""
        entry = EditEntry.of(seat, edit)
        self.match.send(edit, seat)
        last = (
            self._edits[-1] if self._last_step == self._steps and self._commands.endswith(bytes([NEXT_EDIT])) else None
        )
        if last and (last.seat, last.type) == (seat, entry.type):
            self._edits[-1] = entry  # a stroke of the mouse is one edit, not one a cell
        else:
            self._note_edit(entry)
        if self._steps and self._steps % CHECK_TICKS == 0:  # playback checks a tick after its edits
            self._checks[-CHECK.size :] = checksum(self.match)

    def step(self) -> list[Event]:
        if self.match.over:
            return []
        for number, seat in enumerate(self._seats):
            if seat.controls.inbox:
                seat.controls.inbox = seat.controls.inbox[: MAX_COMMANDS_A_TICK // 4]
                for event in seat.controls.inbox:
                    self._note(number * CODES_A_SEAT + EVENT_CODES[event])
        events = self.match.step()
        self._steps += 1
        for event_out in events:
            if isinstance(event_out, Forfeited):
                self._note_edit(EditEntry(seat=event_out.seat, type="resign"))
        if self._steps % CHECK_TICKS == 0:
            self._checks += checksum(self.match)
        return events

    def replay(self, thought: Mapping[int, tuple[int, float]] | None = None) -> Replay:
        """The game so far. `thought` has each bot's nodes and seconds, by seat."""
        seats = list(self._header.seats)
        for number, (nodes, seconds) in (thought or {}).items():
            seats[number] = seats[number].model_copy(update={"nodes": nodes, "think_seconds": seconds})
        changes: dict[str, Any] = {"steps": self._steps, "edits": tuple(self._edits), "seats": tuple(seats)}
        checks = bytes(self._checks) + checksum(self.match)
        return Replay(self._header.model_copy(update=changes), self.match.rules, bytes(self._commands), checks)

    def _note_edit(self, edit: EditEntry) -> None:
        self._edits.append(edit)
        self._note(NEXT_EDIT)

    def _note(self, code: int) -> None:
        while self._steps - self._last_step > _LONGEST_GAP:
            self._commands += COMMAND.pack(_LONGEST_GAP, 0, NOTHING)
            self._last_step += _LONGEST_GAP
        self._commands += COMMAND.pack(self._steps - self._last_step, 0, code)
        self._last_step = self._steps


def _text(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return name.encode(errors="replace").decode()[:400]
