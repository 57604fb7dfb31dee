"""The server's connections: who is let in, and the reading and writing of their messages."""

import asyncio
import contextlib
import ipaddress
import logging
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from http import HTTPStatus

from pydantic import BaseModel, ValidationError
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from game.formats.replay.model import ENGINE
from game.online.address import ROOM_NAME
from game.online.protocol import PROTOCOL, Bye, FromClient, Hello, ProtocolError, read_from_client
from game.online.server.limits import Bucket, Limits, RefusalError, TooCostlyError
from game.online.server.members import Line, Member
from game.online.server.room import Room, gone
from game.online.server.rounds import log

STOPPING = Bye(reason="stopping", words="The server is shutting down. Try again in a moment.")
_COSTLY = Bye(reason="costly", words="The room closed: its rules take too much of the server's time. Try simpler ones.")
_BROKEN = Bye(reason="stopping", words="The room closed after a fault in the server. Join it again.")
_LOOK_SECONDS = 0.25
_PING_SECONDS, _PONG_SECONDS, _CLOSE_SECONDS = 2, 10, 1
_SENDS_A_TURN = 32
# The library's own log would quote messages, and gives a traceback for each port scan.
_SILENT = logging.Logger("websockets", logging.CRITICAL + 1)


class _Versions(BaseModel):
    """All that a hello of any version has."""

    protocol: int
    engine: int


@dataclass
class _Visitor:
    """What is counted for one address."""

    joins: Bucket
    wrong_passwords: Bucket
    connections: int = 0


class Server:
    def __init__(self, limits: Limits = Limits()) -> None:  # noqa: B008 (immutable)
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self._visitors: dict[str, _Visitor] = {}
        self._keepers: set[asyncio.Task[None]] = set()
        self._handlers: set[asyncio.Task[object] | None] = set()
        self._parting: Bye | None = None

    @contextlib.asynccontextmanager
    async def listening(self, host: str, port: int, parting: Bye = STOPPING) -> AsyncIterator[int]:
        """Gives the port. At the end, every member is told `parting`. Raises OSError."""
        async with serve(
            self._handle,
            host,
            port,
            process_request=self._answer_http,
            open_timeout=self.limits.hello_seconds,
            max_size=self.limits.message_bytes,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            server_header=None,
            logger=_SILENT,
        ) as listener:
            try:
                yield next(iter(listener.sockets)).getsockname()[1]
            finally:
                self._parting = parting
                for room in self.rooms.values():
                    room.close(parting)
                if tasks := [task for task in (*self._handlers, *self._keepers) if task]:
                    await asyncio.wait(tasks, timeout=2 * _CLOSE_SECONDS)

    def _answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        """For all that is not a WebSocket to a room."""
        if "Upgrade" in request.headers:
            is_room = ROOM_NAME.fullmatch(request.path[1:])
            return None if is_room else connection.respond(HTTPStatus.NOT_FOUND, "That is not a room's name.\n")
        if request.path == "/health":
            return connection.respond(HTTPStatus.OK, f"ok\nrooms {len(self.rooms)}\n")
        words = "This is a Stackwright server. In the game, choose Online and paste this address.\n"
        return connection.respond(HTTPStatus.UPGRADE_REQUIRED, words)

    async def _handle(self, connection: ServerConnection) -> None:
        address = _address_of(connection)
        self._forget_visitors()
        fresh = _Visitor(Bucket(self.limits.joins), Bucket(self.limits.wrong_passwords))
        visitor = self._visitors.setdefault(address, fresh)
        visitor.connections += 1
        self._handlers.add(asyncio.current_task())
        try:
            if visitor.connections > self.limits.connections_an_address or not visitor.joins.take():
                raise RefusalError("busy", "Too many connections come from your address. Try again in a moment.")
            await self._host(connection, visitor, address)
        except RefusalError as refusal:
            log.info("%s refused: %s", address, refusal.bye.reason)
            await self._part(connection, refusal.bye)
        except ConnectionClosed:
            pass
        finally:
            visitor.connections -= 1
            self._handlers.discard(asyncio.current_task())

    def _forget_visitors(self) -> None:
        """The oldest few at each new connection, which keeps up with any number."""
        for address in [address for address, _ in zip(self._visitors, range(4), strict=False)]:
            visitor = self._visitors.pop(address)
            if visitor.connections or not (visitor.joins.is_full and visitor.wrong_passwords.is_full):
                self._visitors[address] = visitor

    async def _host(self, connection: ServerConnection, visitor: _Visitor, address: str) -> None:
        assert connection.request
        hello = await self._read_hello(connection)
        room, member, line = await self._admit(connection.request.path[1:], hello, visitor)
        log.info("%s: %r %s from %s", room.name, member.name, "is back" if hello.resume else "joined", address)
        reading = asyncio.create_task(self._read(connection, room, member, line))
        writing = asyncio.create_task(self._write(connection, room, line))
        try:
            await asyncio.wait([reading, writing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            writing.cancel()
            if line.bye:
                # A round that has just ended still gets to those who stayed.
                unsent = iter(lambda: room.next_for(line), None) if line.bye is self._parting else ()
                await self._part(connection, line.bye, unsent)
            connection.transport.abort()
            await reading  # never cancelled, as it may be in the middle of the room's work
            async with self._turn_in(room):
                room.cut(member, line)

    async def _read_hello(self, connection: ServerConnection) -> Hello:
        try:
            async with asyncio.timeout(self.limits.hello_seconds):
                text = await connection.recv()
        except TimeoutError:
            raise RefusalError("idle", "No hello came in time. Try again.") from None
        with contextlib.suppress(ValidationError):
            theirs = _Versions.model_validate_json(text)
            if (theirs.protocol, theirs.engine) != (PROTOCOL, ENGINE):
                older = "yours" if (theirs.protocol, theirs.engine) < (PROTOCOL, ENGINE) else "the server's"
                raise RefusalError("version", f"The server has another version of Stackwright. Upgrade {older}.")
        if not isinstance(hello := _message_in(text), Hello):
            raise RefusalError("invalid", "The server could not use a message: the first must be hello.")
        return hello

    async def _admit(self, name: str, hello: Hello, visitor: _Visitor) -> tuple[Room, Member, Line]:
        while True:
            room = self.rooms.get(name) or self._open_room(name, hello)
            async with self._turn_in(room):
                if self._parting:
                    raise RefusalError("stopping", self._parting.words)
                if self.rooms.get(name) is room:  # it may have closed during the wait for its turn
                    if not hello.resume and visitor.wrong_passwords.left < 1:
                        raise RefusalError("busy", "Too many wrong passwords came from your address. Wait a minute.")
                    try:
                        return room, *room.admit(hello)
                    except RefusalError as refusal:
                        visitor.wrong_passwords.take(refusal.bye.reason == "password" and bool(hello.password))
                        raise

    def _open_room(self, name: str, hello: Hello) -> Room:
        if hello.resume:
            raise gone()
        if len(self.rooms) >= self.limits.rooms:
            raise RefusalError("busy", "The server has no place for another room. Try again later.")
        room = self.rooms[name] = Room(name, hello.password, self.limits)
        log.info("%s: opened", name)
        self._keepers.add(keeper := asyncio.create_task(self._keep(room)))
        keeper.add_done_callback(self._keepers.discard)
        return room

    @contextlib.asynccontextmanager
    async def _turn_in(self, room: Room) -> AsyncIterator[None]:
        """Whatever goes wrong in a room closes that room alone."""
        async with room.turn:
            try:
                yield
                await room.publish()
            except RefusalError:
                raise
            except TooCostlyError:
                log.warning("%s: its rules are too costly", room.name)
                room.close(_COSTLY)
            except Exception:
                log.exception("%s: a fault", room.name)
                room.close(_BROKEN)
            finally:
                if not room.members and self.rooms.get(room.name) is room:
                    del self.rooms[room.name]
                    log.info("%s: closed", room.name)

    async def _keep(self, room: Room) -> None:
        while self.rooms.get(room.name) is room:
            await asyncio.sleep(_LOOK_SECONDS)
            async with self._turn_in(room):
                room.look()

    async def _read(self, connection: ServerConnection, room: Room, member: Member, line: Line) -> None:
        messages, traffic = Bucket(self.limits.messages), Bucket(self.limits.traffic)
        try:
            while member in room.members and not line.bye:
                text, arrived = await connection.recv(), time.monotonic()
                if not (messages.take() and traffic.take(len(text))):
                    raise RefusalError("too_fast", "Your game sent more than the server allows. Join again.")
                message = _message_in(text)
                async with self._turn_in(room):
                    if member in room.members and not line.bye:
                        await room.hear(member, message, arrived)
                await asyncio.sleep(0)  # `recv` gives no one else a turn while messages wait
        except RefusalError as refusal:
            async with self._turn_in(room):
                room.dismiss(member, "broke the server's limits or its protocol", refusal.bye)
            log.info("%s: %r: %s", room.name, member.name, refusal)
        except ConnectionClosed:
            pass

    async def _write(self, connection: ServerConnection, room: Room, line: Line) -> None:
        with contextlib.suppress(ConnectionClosed, TimeoutError):
            while not line.bye:
                line.news.clear()
                line.delay_ms = round(connection.latency * 1000)
                async with asyncio.timeout(self.limits.send_seconds):
                    for _ in range(_SENDS_A_TURN):
                        if not (text := room.next_for(line)):
                            break
                        await connection.send(text)
                await (asyncio.sleep(0) if text else line.news.wait())

    async def _part(self, connection: ServerConnection, bye: Bye, unsent: Iterable[str] = ()) -> None:
        try:
            async with asyncio.timeout(2 * _CLOSE_SECONDS):
                for text in (*unsent, bye.text()):
                    await connection.send(text)
                await connection.close()
        except (ConnectionClosed, TimeoutError):
            connection.transport.abort()


def _message_in(text: str | bytes) -> FromClient:
    try:
        return read_from_client(text)
    except ProtocolError as error:
        raise RefusalError("invalid", f"The server could not use a message: {error}.") from None


def _address_of(connection: ServerConnection) -> str:
    """A proxy on this machine says whom it speaks for. An IPv6 network counts as one address, as a home has one."""
    assert connection.request
    peer = ipaddress.ip_address(connection.remote_address[0])
    with contextlib.suppress(ValueError, LookupError):
        peer = ipaddress.ip_address(connection.request.headers["X-Real-IP"]) if peer.is_loopback else peer
    if isinstance(peer, ipaddress.IPv6Address):
        return str(peer.ipv4_mapped or ipaddress.ip_network((int(peer), 64), strict=False))
    return str(peer)
