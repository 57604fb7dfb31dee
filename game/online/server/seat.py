"""The server's copy of one seat: it plays the client's commands, and holds the client to the clock."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property

from components.commands import Attack, ButtonEvent, Command, Finish
from components.events import Attacked
from components.units import TICKS_PER_SECOND
from game.engine.match import Listener, Match
from game.formats.replay.model import CHECK_TICKS, checked_values
from game.formats.replay.stream import MAX_DETAILS, Stream, StreamWriter
from game.online.crossing import Volley, cross
from game.online.protocol import (
    MOST_AWAY,
    MOST_STEPS_A_MESSAGE,
    PAST_CLOCK,
    PAST_ECHO,
    TAKE,
    WORDS,
    Moves,
    Play,
    Relayed,
    relayed,
)

LATE = PAST_ECHO + TICKS_PER_SECOND
"""A step that comes later than this cannot have been echoed in time for the seat to play on."""
_MOST_AHEAD, _MOST_DRIFT = TICKS_PER_SECOND // 2, 0.002
AWAY_TOO_LONG = f"was away for more than {MOST_AWAY // TICKS_PER_SECOND} seconds"
_NONSENSE = "sent moves that make no sense"
_TOO_MANY = "sent more commands than a round allows"
MOST_DETAILS = MAX_DETAILS // 2
"""Commands that are not buttons. Past a replay's own limit, the round could not be written down."""


class FoulError(Exception):
    """Puts a seat out. The text follows the player's name."""


class CheckedSeat(Listener):
    def __init__(self, number: int, match: Match, most_commands: int) -> None:
        self.number, self.view, self.steps = number, match.seats[0], 0
        self.incoming: deque[Volley] = deque()
        """The attacks that it has yet to take."""
        self._match, self._commands_left = match, most_commands
        self._away_steps = self._details = 0
        self._must_be_away: deque[range] = deque()
        self._writer = StreamWriter()
        self._unrelayed: list[tuple[int, int, Relayed]] = []
        self._checked: list[str] = []
        match.listener = self

    @property
    def ended(self) -> bool:
        return self._match.over

    def is_lost(self, now: int) -> bool:
        """Whether it has been silent for so long that it cannot come back within its time away."""
        return now - self.steps > LATE + MOST_AWAY - self._away_steps

    def play(self, play: Play, now: int) -> Iterator[list[int]]:
        """For each tick, the attacks that are left after those that they crossed. Raises FoulError."""
        self._check_times(play, now)
        commands, self._commands_left = deque(play.commands), self._commands_left - len(play.commands)
        if self._commands_left < 0 or self._details > MOST_DETAILS:
            raise FoulError(_TOO_MANY)
        while not self.ended:
            oldest = self.incoming[0].step if self.incoming else self.steps
            while commands and commands[0][0] == self.steps:
                self._obey(*commands.popleft()[1:])
            if self.steps == play.end:
                break
            self._check_presence(oldest)
            yield [rows for rows in map(self._after_crossing, self._tick()) if rows]
        if commands:
            raise FoulError(_NONSENSE)
        if play.hash and play.hash != self._match.seat_hash(self.number):
            raise FoulError("has a game that differs from the server's")

    def end_with(self, command: Command) -> None:
        """A `Resign` or a `Finish` of the server's."""
        self._match.send(command, self.number)
        if not self.ended:
            self._tick()

    def relay(self) -> Moves:
        commands, self._unrelayed = tuple(self._unrelayed), []
        return Moves(seat=self.number, end=self.steps, commands=commands)

    def stream(self) -> Stream:
        return self._writer.stream()

    def checked_at(self, step: int) -> str:
        """What a replay's checksum covers. Once the seat has ended, that stays as it is."""
        return self._checked[step // CHECK_TICKS] if step < self.steps else self._checked_last

    @cached_property
    def _checked_last(self) -> str:
        return checked_values(self.view)

    def _check_times(self, play: Play, now: int) -> None:
        if play.start != self.steps or play.end - play.start > MOST_STEPS_A_MESSAGE:
            raise FoulError(_NONSENSE)
        if play.end > now * (1 + _MOST_DRIFT) + _MOST_AHEAD:
            raise FoulError("ran faster than the server's clock")
        if play.start < now - LATE:
            self._must_be_away.append(range(play.start + PAST_ECHO, min(play.end, now - LATE) + PAST_ECHO))

    def _check_presence(self, oldest_attack: int) -> None:
        """A client that keeps to `PAST_CLOCK` and `PAST_ECHO` passes, whatever the network does."""
        while self._must_be_away and self._must_be_away[0].stop <= self.steps:
            self._must_be_away.popleft()
        if self.view.away:
            self._away_steps += self._match.tick >= 0
            if self._away_steps > MOST_AWAY:
                raise FoulError(AWAY_TOO_LONG)
        elif self._must_be_away and self.steps in self._must_be_away[0]:
            raise FoulError("ran slower than the server's clock")
        elif self.steps > oldest_attack + PAST_CLOCK:
            raise FoulError("ignored an attack")

    def _obey(self, at: int, word: str) -> None:
        if word == TAKE and self.incoming:
            volley = self.incoming.popleft()
            if volley.rows:
                self._match.send(Attack(volley.rows, volley.sender), self.number)
        elif word in WORDS:
            command = WORDS[word]
            self._match.send(command, self.number, at if isinstance(command, ButtonEvent) else 0)
        else:
            raise FoulError(_NONSENSE)

    def _tick(self) -> list[int]:
        events = self._match.step()
        self.steps += 1
        return [event.sent for event in events if isinstance(event, Attacked)]

    def _after_crossing(self, rows: int) -> int:
        outgoing = Volley(rows, self.number, self.steps)
        for incoming in self.incoming:
            cross(self._match.rules, outgoing, incoming)
        return outgoing.rows

    def hear(self, seat: int, command: Command, at: int) -> None:
        # In the replay a place comes with the seat's last tick, after which a match may have no more.
        self._writer.add(self.steps - (isinstance(command, Finish) and self.ended), at, command)
        self._details += not isinstance(command, ButtonEvent)
        self._unrelayed.append((self.steps, at, relayed(command)))

    def before_tick(self) -> None:
        if self.steps % CHECK_TICKS == 0:
            self._checked.append(checked_values(self.view))
