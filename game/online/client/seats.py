"""A round's seats as a client has them: those that it plays, and those that it plays back."""

from collections import deque
from collections.abc import Callable, Iterator

from components.commands import Attack, Command, Finish, Resign, SetAway
from components.events import Attacked, Event, Locked
from components.units import TICKS_PER_SECOND
from game.engine.match import Listener, Match
from game.online.crossing import Volley, cross
from game.online.protocol import (
    MOST_COMMANDS_A_MESSAGE,
    PAST_CLOCK,
    PAST_ECHO,
    TAKE,
    Moves,
    Play,
    Sent,
    Start,
    command_for,
    word_for,
)

_STEPS_A_MESSAGE = {False: 12, True: TICKS_PER_SECOND}  # by whether the seat is away
_STEPS_A_HASH = TICKS_PER_SECOND
# A board that is played back keeps at most this many steps in hand against jitter, and hurries through any more.
_IN_HAND, _HURRY, _MOST_STEPS_AT_ONCE = 30, 8, 120


class OwnSeat(Listener):
    """Plays at once, and streams its commands."""

    def __init__(self, number: int, match: Match, start: Start, send: Callable[[Play], None], hashes: bool) -> None:
        self.number, self.match, self.view = number, match, match.seats[0]
        self.unechoed: deque[Play] = deque()
        """What must be sent again after a cut."""
        self._start, self._send, self._hashes = start, send, hashes
        self._commands: list[tuple[int, int, str]] = []
        self._sent = self._echoed = self._hashed = 0
        self._took_at = -1
        self._arrived: deque[Sent] = deque()
        self._volleys: list[Volley] = []
        """Its own attacks, which one that arrives may have crossed."""
        match.listener = self

    @property
    def steps(self) -> int:
        return self.match.tick + self._start.header.countdown

    def receive(self, message: Moves | Sent) -> None:
        if isinstance(message, Sent):
            self._arrived.append(message)
            return
        self._echoed = message.end
        while self.unechoed and self.unechoed[0].end <= message.end:
            self.unechoed.popleft()
        for command in (command_for(word) for _, _, word in message.commands):
            if isinstance(command, Finish | Resign):  # the server has ended the seat, so it wants no more of it
                self.match.listener = None
                self.match.send(command, self.number)

    def prepare(self, clock: int, hurried: bool) -> None:
        """Between ticks: goes away or comes back, and takes the attacks that have arrived."""
        if not self.match.listener or self.match.over:
            return
        steps, heard = self.steps, min(clock, self._arrived[0].step) if self._arrived else clock
        # What piled up is taken while it is still away, and so has no wait.
        piled_up = self.view.away and (bool(self._arrived) or self._took_at == steps)
        away = hurried or piled_up or steps > heard + PAST_CLOCK or steps >= self._echoed + PAST_ECHO
        if away != self.view.away:
            self.match.send(SetAway(away), self.number)
        while self._arrived:
            self._take(self._arrived.popleft())

    def step(self) -> list[Event]:
        step, events = self.steps, self.match.step()
        self._volleys += [Volley(each.sent, self.number, step) for each in events if isinstance(each, Attacked)]
        is_due = self.steps - self._sent >= _STEPS_A_MESSAGE[self.view.away] or self.match.over
        is_urgent = any(isinstance(event, Locked | Attacked) for event in events)
        is_full = len(self._commands) > MOST_COMMANDS_A_MESSAGE // 4
        if self.match.listener and self.steps > self._sent and (is_due or is_urgent or is_full):
            self._flush()
        return events

    def _take(self, sent: Sent) -> None:
        incoming = Volley(sent.rows, sent.sender, sent.step)
        self._volleys = [each for each in self._volleys if each.step >= sent.heard]
        for outgoing in self._volleys:
            cross(self.match.rules, outgoing, incoming)
        self._commands.append((self.steps, 0, TAKE))
        self._took_at = self.steps
        if incoming.rows:
            self.match.send(Attack(incoming.rows, sent.sender), self.number)

    def _flush(self) -> None:
        steps, digest = self.steps, None
        if self._hashes and (steps - self._hashed >= _STEPS_A_HASH or self.match.over):
            self._hashed, digest = steps, self.match.seat_hash(self.number)
        commands, self._commands = tuple(self._commands), []
        play = Play(
            round=self._start.round, seat=self.number, start=self._sent, end=steps, commands=commands, hash=digest
        )
        self._sent = steps
        self.unechoed.append(play)
        self._send(play)

    def hear(self, seat: int, command: Command, at: int) -> None:
        if word := word_for(command):
            self._commands.append((self.steps, at, word))


class RelayedSeat:
    """Another's board, played back a little late."""

    def __init__(self, number: int, match: Match) -> None:
        self.number, self.match = number, match
        self._commands: deque[tuple[int, int, Command]] = deque()
        self._steps = self._known = 0
        self._seems_away = False

    def receive(self, message: Moves | Sent) -> None:
        """An attack on it comes again among its moves. Raises ProtocolError."""
        if isinstance(message, Moves):
            self._known = message.end
            self._commands += [(step, at, command_for(word)) for step, at, word in message.commands]

    @property
    def is_played_out(self) -> bool:
        return self.match.over or self._steps >= self._known

    def play(self, clock: int, hurried: bool) -> Iterator[Event]:
        """One tick of the round's, in which it may play none or several."""
        spare, view = self._known - self._steps, self.match.seats[0]
        # A seat that is cut off cannot say that it is away, so it is shown so until its moves come again.
        is_silent = not spare and not self._commands and clock > self._known + PAST_CLOCK
        if is_silent != self._seems_away and (self._seems_away or not view.away):
            self._seems_away = is_silent
            self.match.send(SetAway(is_silent), self.number)
        wanted = spare if hurried else 1 + max(0, spare - _IN_HAND) // _HURRY
        for _ in range(min(wanted, spare, _MOST_STEPS_AT_ONCE)):
            self._obey()
            yield from self.match.step()
            self._steps += 1
        self._obey()

    def _obey(self) -> None:
        while self._commands and self._commands[0][0] <= self._steps:
            _, at, command = self._commands.popleft()
            self.match.send(command, self.number, at)
