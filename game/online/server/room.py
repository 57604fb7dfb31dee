"""A room: its members, what the host has set, and its rounds. Rooms share nothing."""

import asyncio
import hmac
import itertools
import time
from functools import partial

from components.ruleset import Ruleset
from components.ruleset.versus import MAX_SEATS
from game.base.errors import ConfigError
from game.base.text import printable
from game.online.games import rules_of
from game.online.protocol import (
    AddBot,
    Bye,
    Clock,
    Configure,
    FromClient,
    Game,
    Handicap,
    Hello,
    Leave,
    Lobby,
    MemberEntry,
    Notice,
    Play,
    Remove,
    Status,
    Welcome,
)
from game.online.server.feed import Feed, Line, Place
from game.online.server.limits import Limits, RefusalError
from game.online.server.members import Member, free_name
from game.online.server.rounds import Round, Series, Terms, handicaps, log
from game.online.server.share import Share

_DELAYS_SECONDS = 2
_LEFT = Bye(reason="left", words="You left the room.")


class Room:
    """Hold `turn` for any method but `next_for`, and `publish` after it. Any of them may raise TooCostlyError."""

    def __init__(self, name: str, password: str, limits: Limits) -> None:
        self.name, self.turn = name, asyncio.Lock()
        self.members: list[Member] = []
        """In the order in which they came. The host is the first who is not a bot of another's."""
        self._password, self._limits, self._share = password, limits, Share(limits)
        self._ids = itertools.count(1)
        self._seats, self._rounds_to_win = MAX_SEATS, 1
        self._game: tuple[Game, Ruleset] | None = None
        self._series = Series()
        self._round: Round | None = None
        self._feed = Feed()
        self._lobby_changed = True
        self._used_at = self._delays_at = time.monotonic()

    @property
    def people(self) -> list[Member]:
        """Those who have a connection of their own."""
        return [member for member in self.members if not member.owner]

    @property
    def _seated(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.watching)

    def admit(self, hello: Hello) -> tuple[Member, Line]:
        """Raises RefusalError."""
        member = next((each for each in self.people if hmac.compare_digest(each.token, hello.token)), None)
        member = member or self._new_member(hello)
        if member.line:
            member.line.end(Bye(reason="replaced", words="You have joined this room from another connection."))
        if not hello.resume:
            member.came_at = Place(self._feed.round, 0) if self._round else self._feed.end
            self._used_at = time.monotonic()
        claimed = min(Place(hello.round, hello.seen), self._feed.end)
        member.line = Line(max(claimed, member.came_at) if hello.resume else member.came_at)
        member.line.notes.append(Welcome(member=member.id))
        self._lobby_changed = True
        return member, member.line

    def _new_member(self, hello: Hello) -> Member:
        if hello.resume:
            raise gone()
        if not hmac.compare_digest(self._password.encode(), hello.password.encode()) and self._password:
            words = "The password is wrong." if hello.password else "This room has a password."
            raise RefusalError("password", f"{words} Ask the host for it.")
        if not self._make_place(hello.watch):
            advice = "Try again later." if hello.watch else "You can watch, or ask the host for another seat."
            raise RefusalError("full", f"The room is full. {advice}")
        name = free_name(hello.name, self.members)
        self.members.append(Member(next(self._ids), name, hello.token, hello.watch, hello.bot))
        return self.members[-1]

    def _make_place(self, watching: bool) -> bool:
        """A bot gives up its seat, though it plays its round to the end."""
        if watching:
            return len(self.members) - len(self._seated) < self._limits.watchers
        if len(self._seated) >= self._seats and (bots := [member for member in self.members if member.owner]):
            self.members.remove(bots[-1])
        return len(self._seated) < self._seats

    def cut(self, member: Member, line: Line) -> None:
        if member.line is line:
            member.line, member.cut_at, self._lobby_changed = None, time.monotonic(), True

    def dismiss(self, member: Member, words: str, bye: Bye | None = None) -> None:
        """`words` follow the name, for the others and the log."""
        if member not in self.members:
            return
        log.info("%s: %r %s", self.name, member.name, words)
        self.members = [each for each in self.members if member not in (each, each.owner)]
        self._lobby_changed = True
        if member.line and bye:
            member.line.end(bye)
        if current := self._round:
            seats = [seat for seat, each in enumerate(current.seated) if member in (each, each.owner)]
            with self._share.at_once():
                current.umpire.put_out_together(seats, words)

    def close(self, bye: Bye) -> None:
        for member in self.members:
            if member.line:
                member.line.end(bye)
        self.members, self._round = [], None
        self._share.withdraw()

    async def hear(self, member: Member, message: FromClient, arrived: float) -> None:
        """Raises RefusalError."""
        if isinstance(message, Play):
            await self._play(member, message, arrived)
            return
        self._used_at, self._lobby_changed = arrived, True
        if isinstance(message, Hello):
            raise RefusalError("invalid", "The server could not use a message: hello came twice.")
        if isinstance(message, Leave):
            self.dismiss(member, "left", _LEFT)
        elif isinstance(message, Status):
            self._take_status(member, message)
        elif member is not self.people[0]:
            _notify(member, "Only the host can do that.")
        elif isinstance(message, Game):
            await self._take_game(member, message)
        else:
            self._obey_host(member, message)

    async def _play(self, member: Member, play: Play, arrived: float) -> None:
        if (current := self._round) and play.round == current.number:
            if play.seat >= len(current.seated) or current.seated[play.seat].player is not member:
                raise RefusalError("invalid", "The server could not use a message: that seat is not yours.")
            self._used_at = arrived
            await self._share.in_slices(current.umpire.play(play, current.step_at(arrived)))

    def _take_status(self, member: Member, status: Status) -> None:
        member.ready = status.ready and not self._round
        member.handling = status.handling or member.handling
        if status.name is not None:
            member.name = free_name(status.name, [each for each in self.members if each is not member])
        if status.watch not in (None, member.watching):
            if self._make_place(not member.watching):
                member.watching = not member.watching
            else:
                _notify(member, "There is no place free.")

    async def _take_game(self, host: Member, game: Game) -> None:
        try:
            rules = await self._share.on_thread(partial(rules_of, game))
        except ConfigError as error:
            _notify(host, printable(str(error.problems[0]), 1000))
            return
        self._game, self._feed.game, self._series = (game, rules), game.text(), Series()
        self._rounds_to_win = rules.versus.rounds
        self._ask_again()
        log.info("%s: plays %r, %r", self.name, game.rules_name[:60], game.mode_name[:60])

    def _obey_host(self, host: Member, message: Configure | Handicap | AddBot | Remove) -> None:
        if isinstance(message, Configure):
            self._seats = max(len(self._seated), message.seats or self._seats)
            self._password = self._password if message.password is None else message.password
            if message.rounds not in (None, self._rounds_to_win):
                self._rounds_to_win, self._series = message.rounds or 1, Series()
                self._ask_again()
        elif isinstance(message, AddBot):
            if len(self._seated) < self._seats:
                name = free_name(message.name, self.members)
                self.members.append(Member(next(self._ids), name, is_bot=True, owner=host, bot=message.name))
            else:
                _notify(host, "There is no seat free.")
        elif member := next((each for each in self.members if each.id == message.member), None):
            if isinstance(message, Handicap):
                member.handicap = message.percent
                self._ask_again()
            else:
                self.dismiss(member, "was removed", Bye(reason="removed", words="The host removed you from the room."))

    def _ask_again(self) -> None:
        """No one plays on terms that they have not seen."""
        for member in self.members:
            member.ready = False

    def look(self) -> None:
        """Call it a few times a second."""
        now = time.monotonic()
        for member in self.people:
            if member.line:
                member.line.clock_due = True
            elif now - member.cut_at > self._limits.resume_seconds:
                self.dismiss(member, "lost the connection")
        if self._round:
            with self._share.at_once():
                self._round.umpire.look()
        elif now - self._delays_at > _DELAYS_SECONDS:
            self._delays_at, self._lobby_changed = now, True
        if now - self._used_at > self._limits.idle_seconds:
            minutes = f"{self._limits.idle_seconds / 60:.0f} minutes"
            self.close(Bye(reason="idle", words=f"The room closed, as nothing happened for {minutes}. Join it again."))

    async def publish(self) -> None:
        """Ends or starts a round if it is time to, and wakes the connections."""
        if self._round and self._round.umpire.over:
            self._end_round(self._round)
        if self._lobby_changed:
            await self._start_if_ready()
        if self._lobby_changed and self.members:
            self._lobby_changed, self._feed.lobby = False, self._lobby().text()
        for member in self.members:
            if member.line:
                member.line.news.set()

    def _end_round(self, ended: Round) -> None:
        winner, series = ended.umpire.winner, self._series
        log.info(
            "%s: round %d won by %r", self.name, ended.number, None if winner is None else ended.seated[winner].name
        )
        if series.seated == ended.seated:
            winners = series.winners if winner is None else (*series.winners, winner)
            self._series = Series(series.seated, series.played + 1, winners)
        self._round, self._lobby_changed = None, True

    async def _start_if_ready(self) -> None:
        seated, series = self._seated, self._series
        if self._round or not self._game or len(seated) < 2:
            return
        if not all(member.player.ready and member.player.line for member in seated):
            return
        if series.seated != seated or max(map(series.wins, seated)) >= self._rounds_to_win:
            self._series = Series(seated)
        number, terms = self._feed.round + 1, Terms(*self._game, self._rounds_to_win)
        begin = partial(Round, self.name, number, terms, self._series, self._limits)
        self._round = await self._share.on_thread(begin)
        self._feed.add_round(self._round.said)
        self._ask_again()
        log.info("%s: round %d starts with %d seats", self.name, number, len(seated))

    def _lobby(self) -> Lobby:
        percents = dict(zip(self._seated, handicaps(self._game and self._game[1], self._seated), strict=True))
        entries = tuple(
            MemberEntry(
                id=member.id,
                name=member.name,
                watching=member.watching,
                ready=member.player.ready or bool(member.owner),
                connected=bool(member.player.line),
                delay_ms=member.player.line.delay_ms if member.player.line else 0,
                handicap=percents.get(member, 100),
                wins=self._series.wins(member),
                owner=member.owner.id if member.owner else None,
            )
            for member in self.members
        )
        return Lobby(
            host=self.people[0].id,
            seats=self._seats,
            rounds=self._rounds_to_win,
            locked=bool(self._password),
            has_game=bool(self._game),
            playing=bool(self._round),
            members=entries,
        )

    def next_for(self, line: Line) -> str | None:
        """A clock comes only after all else, so whoever hears it has every attack from before it."""
        if text := self._feed.next_for(line):
            return text
        if line.clock_due and self._round:
            line.clock_due = False
            return Clock(round=self._round.number, step=self._round.now()).text()
        return None


def gone() -> RefusalError:
    return RefusalError("gone", "You were away for too long, or the server was restarted. Join the room again.")


def _notify(member: Member, words: str) -> None:
    if member.line:
        member.line.notes.append(Notice(words=words))
