"""A client's stay in one room, through any cuts."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from components.ruleset import Ruleset
from components.ruleset.timing import Handling
from game.base.errors import ConfigError
from game.base.text import printable
from game.bots.entrant import Entrant
from game.formats.replay.model import ENGINE
from game.online.address import Address
from game.online.client.link import Arrived, Link, Lost, Opened
from game.online.client.match import OnlineMatch
from game.online.games import rules_of
from game.online.protocol import (
    PROTOCOL,
    RESUME_SECONDS,
    AddBot,
    Bye,
    Clock,
    FromServer,
    Game,
    Hello,
    Leave,
    Lobby,
    MemberEntry,
    Message,
    Notice,
    Over,
    ProtocolError,
    Start,
    Status,
    UnknownTypeError,
    Welcome,
    read_from_server,
)
from game.session.rounds import Round, round_of
from game.session.seating import seat_bots
from systems.system import Planner

_WELCOME_SECONDS = 15
_POLL_SECONDS = 0.004


class Guest(NamedTuple):
    name: str
    game: Game
    """What the room plays, if it is new."""
    password: str = ""
    watch: bool = False
    handling: Handling | None = None
    bot: Entrant | None = None
    """It plays the guest's own seat."""


class _Bot(Planner, Protocol):
    def close(self) -> None: ...


class Visit:
    """Call `advance` every frame until there is an `end`, and `close` at last."""

    def __init__(self, address: Address, guest: Guest) -> None:
        self.address, self.guest = address, guest
        self.member: int | None = None
        self.lobby: Lobby | None = None
        self.game: tuple[Game, Ruleset] | None = None
        self.match: OnlineMatch | None = None
        """The round that is being played, or else the last."""
        self.earlier_rounds: tuple[Round, ...] = ()
        """Those of the match's series that were seen here. The server tells only who won them."""
        self.finished: deque[OnlineMatch] = deque()
        """The rounds whose replays have come, for the caller to take."""
        self.notices: deque[str] = deque(maxlen=8)
        self.end: Bye | None = None
        self.cut_at: float | None = time.monotonic()
        """Since when it has had no connection."""
        self._token, self._link = secrets.token_hex(16), Link(address)
        self._send: Callable[[str], None] = lambda _: None
        self._seen = 0
        self._offered = self._asked = False
        self._added: dict[str, Entrant] = {}
        self._planners: Mapping[int, _Bot] = {}

    @property
    def me(self) -> MemberEntry | None:
        return next((each for each in self.lobby.members if each.id == self.member), None) if self.lobby else None

    @property
    def is_host(self) -> bool:
        return self.lobby is not None and self.lobby.host == self.member

    def own_seat(self, start: Start) -> int | None:
        seats = enumerate(zip(start.players, start.bots, strict=True))
        return next((seat for seat, (player, bot) in seats if player == self.member and not bot), None)

    def send(self, message: Message) -> None:
        self._send(message.text())

    def tell(self, ready: bool = False, **changes: Any) -> None:
        self.send(Status(ready=ready, handling=self.guest.handling, **changes))

    def stay_ready(self) -> None:
        """Call it for as long as that is wanted: a cut or a change of terms may undo it."""
        if self.lobby and not self.lobby.playing and self.me and not self.me.ready and not self._asked:
            self._asked = True
            self.tell(ready=True)

    def add_bot(self, bot: Entrant) -> None:
        self._added[bot.bot.name[:400]] = bot
        self.send(AddBot(name=bot.bot.name[:400]))

    def advance(self) -> None:
        """Takes in what has come, and plays any steps that no one else has."""
        self.poll()
        if match := self.match:
            for _ in match.overdue():
                match.step()

    def poll(self) -> None:
        events, deadline = self._link.events, time.perf_counter() + _POLL_SECONDS
        while events and not self.end and time.perf_counter() < deadline:
            event = events.popleft()
            if isinstance(event, Opened):
                self._greet(event.send)
            elif isinstance(event, Lost):
                self._lose(event)
            else:
                self._read(event)
        waited = time.monotonic() - (self.cut_at or time.monotonic())
        if not events and self.member is None and waited > _WELCOME_SECONDS:
            self._stop("lost", f"{self.address.server} does not answer as a Stackwright server. Check the address.")
        elif not events and waited > RESUME_SECONDS:
            self._stop("lost", "The connection was lost, and did not come back. Check your network, and join again.")

    def close(self, wait: bool = False) -> None:
        """A program that is about to end must `wait`, or the room would take its leaving for a cut."""
        self.send(Leave())
        self._stop("left", "You left the room.")
        if wait:
            self._link.wait_closed()

    def _stop(self, reason: str, words: str) -> None:
        self.end = self.end or Bye(reason=reason, words=printable(words, 390))
        self._link.close()
        self._free_bots()

    def _free_bots(self) -> None:
        planners, self._planners = self._planners, {}
        for planner in planners.values():
            planner.close()

    def _greet(self, send: Callable[[str], None]) -> None:
        guest, self._send, self._offered, self._asked = self.guest, send, False, False
        hello = Hello(
            protocol=PROTOCOL,
            engine=ENGINE,
            token=self._token,
            name=guest.name,
            password=guest.password,
            watch=guest.watch,
            bot=guest.bot is not None,
            resume=self.member is not None,
            round=self.match.start.round if self.match else 0,
            seen=self._seen,
        )
        self.send(hello)
        for seat in self.match.own.values() if self.match and not self.match.replay else ():
            for play in seat.unechoed:
                self.send(play)

    def _lose(self, lost: Lost) -> None:
        self.cut_at = self.cut_at or time.monotonic()
        if self.member is None:
            self._stop("lost", lost.words)

    def _read(self, arrived: Arrived) -> None:
        try:
            self._take(read_from_server(arrived.text), arrived.at)
        except UnknownTypeError:
            pass  # a later server may say more
        except (ProtocolError, ConfigError, ValueError, RecursionError) as error:
            self.send(Leave())
            self._stop("invalid", f"The server sent something that this game cannot use: {str(error)[:250]}")

    def _take(self, message: FromServer, at: float) -> None:
        if isinstance(message, Welcome):
            self.member, self.cut_at = message.member, None
        elif isinstance(message, Bye):
            self._stop(message.reason, message.words)
        elif isinstance(message, Notice):
            self.notices.append(printable(message.words, 1000))
        elif isinstance(message, Game):
            self.game = message, rules_of(message)
        elif isinstance(message, Lobby):
            self.lobby, self._asked = message, False
            if self.is_host and not message.has_game and not self._offered:
                self._offered = True
                self.send(self.guest.game)
        elif isinstance(message, Start):
            self._seen = 1
            self._begin(message, at)
        elif not self.match:
            raise ProtocolError("no round has begun")
        elif isinstance(message, Clock):
            if message.round == self.match.start.round:
                self.match.hear_clock(message.step, at)
        else:
            self._seen += 1
            self.match.receive(message)
            if isinstance(message, Over):
                self.finished.append(self.match)

    def _begin(self, start: Start, at: float) -> None:
        header = start.header
        if not len(header.seats) == len(start.players) == len(start.bots):
            raise ProtocolError("a round's seats do not agree")
        rules = rules_of(header)  # the server has changed the seats and handicaps of the room's game
        # A name from the server only picks among the bots that were added here. It never reaches the disk.
        mine = {
            seat: self._added.get(bot) if bot else self.guest.bot
            for seat, (player, bot) in enumerate(zip(start.players, start.bots, strict=True))
            if player == self.member
        }
        self.earlier_rounds = self._rounds_before(start)
        self._free_bots()
        self._planners = planners = seat_bots({seat: bot for seat, bot in mine.items() if bot}, rules, header.seed)
        self.match = OnlineMatch(start, rules, {seat: planners.get(seat) for seat in mine}, self.send, at)

    def _rounds_before(self, start: Start) -> tuple[Round, ...]:
        last = self.match
        if not last or last.start.players != start.players or not start.played:
            return ()
        if not 0 < start.played - last.start.played == start.round - last.start.round:
            return ()  # a series began while this client was cut off
        for _ in last.overdue() if last.replay else ():
            last.step()
        return (*self.earlier_rounds, round_of(last, last.start.played + 1)) if last.over else self.earlier_rounds
