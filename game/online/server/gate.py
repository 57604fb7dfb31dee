"""The server: it lets connections into rooms, and carries messages between the two."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Collection
from functools import partial
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from game.online.address import ROOM_NAME
from game.online.protocol import SILENT_LOG, Bye, Hello
from game.online.server.connection import CLOSE_SECONDS, Connection
from game.online.server.feed import Line
from game.online.server.limits import Limits, RefusalError
from game.online.server.members import Member
from game.online.server.room import Room, gone
from game.online.server.rounds import log
from game.online.server.share import TooCostlyError
from game.online.server.visitors import IpAddress, Visitor, Visitors, address_of

STOPPING = Bye(reason="stopping", words="The server is shutting down. Try again in a moment.")
_COSTLY = Bye(reason="costly", words="The room closed: its rules take too much of the server's time. Try simpler ones.")
_BROKEN = Bye(reason="stopping", words="The room closed after a fault in the server. Join it again.")
_LOOK_SECONDS = 0.25
_PING_SECONDS, _PONG_SECONDS = 2, 10
_SENDS_A_TURN = 32


class Server:
    """`proxies` may name the address that they speak for, as one on this machine may."""

    def __init__(self, limits: Limits = Limits(), proxies: Collection[IpAddress] = ()) -> None:  # noqa: B008 (immutable)
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self._proxies, self._visitors = proxies, Visitors(limits)
        self._openers: dict[Room, Visitor] = {}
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
            create_connection=partial(Connection, limits=self.limits),  # type: ignore[arg-type]
            process_request=self._answer_http,
            open_timeout=self.limits.hello_seconds,
            max_size=self.limits.message_bytes,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=SILENT_LOG,
        ) as listener:
            try:
                yield next(iter(listener.sockets)).getsockname()[1]
            finally:
                self._parting = parting
                for room in self.rooms.values():
                    room.close(parting)
                if tasks := [task for task in (*self._handlers, *self._keepers) if task]:
                    await asyncio.wait(tasks, timeout=2 * CLOSE_SECONDS)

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
        assert isinstance(connection, Connection) and connection.request
        claims = connection.request.headers.get_all("X-Real-IP")
        visitor = self._visitors.at(address_of(connection.remote_address[0], claims, self._proxies))
        visitor.connections += 1
        self._handlers.add(asyncio.current_task())
        try:
            if visitor.connections > self.limits.connections_an_address or not visitor.joins.take():
                raise RefusalError("busy", "Too many connections come from your address. Try again in a moment.")
            await self._host(connection, connection.request.path[1:], visitor)
        except RefusalError as refusal:
            log.info("%s refused: %s", visitor.address, refusal.bye.reason)
            await connection.part(refusal.bye)
        except ConnectionClosed:
            pass
        finally:
            visitor.connections -= 1
            self._handlers.discard(asyncio.current_task())

    async def _host(self, connection: Connection, name: str, visitor: Visitor) -> None:
        hello = await connection.hello()
        room, member, line = await self._admit(name, hello, visitor)
        log.info("%s: %r %s from %s", name, member.name, "is back" if hello.resume else "joined", visitor.address)
        reading = asyncio.create_task(self._read(connection, room, member, line))
        writing = asyncio.create_task(self._write(connection, room, line))
        try:
            await asyncio.wait([reading, writing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            writing.cancel()
            if line.bye:
                # A round that has just ended still gets to those who stayed.
                unsent = iter(lambda: room.next_for(line), None) if line.bye is self._parting else ()
                await connection.part(line.bye, unsent)
            connection.transport.abort()
            await reading  # never cancelled, as it may be in the middle of the room's work
            async with self._turn_in(room):
                room.cut(member, line)

    async def _admit(self, name: str, hello: Hello, visitor: Visitor) -> tuple[Room, Member, Line]:
        while not self._parting:
            room = self.rooms.get(name) or self._open_room(name, hello, visitor)
            async with self._turn_in(room):
                if self._parting or self.rooms.get(name) is not room:  # it closed during the wait for its turn
                    continue
                is_guess = bool(hello.password) and not hello.resume
                if is_guess and visitor.wrong_passwords.left < 1:
                    raise RefusalError("busy", "Too many wrong passwords came from your address. Wait a minute.")
                try:
                    return room, *room.admit(hello)
                except RefusalError as refusal:
                    visitor.wrong_passwords.take(is_guess and refusal.bye.reason == "password")
                    raise
            raise RefusalError("stopping", _BROKEN.words)  # to try again would meet the same fault, without end
        raise RefusalError("stopping", self._parting.words)

    def _open_room(self, name: str, hello: Hello, opener: Visitor) -> Room:
        if hello.resume:
            raise gone()
        if len(self.rooms) >= self.limits.rooms:
            raise RefusalError("busy", "The server has no place for another room. Try again later.")
        if opener.rooms >= self.limits.connections_an_address:
            raise RefusalError("busy", "Too many rooms were opened from your address. Try again in a minute.")
        room = self.rooms[name] = Room(name, hello.password, self.limits)
        self._openers[room] = opener
        opener.rooms += 1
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
                if room.members:  # or else its closing stopped the work
                    log.warning("%s: its rules are too costly", room.name)
                room.close(_COSTLY)
            except Exception:
                log.exception("%s: a fault", room.name)
                room.close(_BROKEN)
            finally:
                if not room.members and self.rooms.get(room.name) is room:
                    del self.rooms[room.name]
                    self._openers.pop(room).rooms -= 1
                    log.info("%s: closed", room.name)

    async def _keep(self, room: Room) -> None:
        while self.rooms.get(room.name) is room:
            await asyncio.sleep(_LOOK_SECONDS)
            async with self._turn_in(room):
                room.look()

    async def _read(self, connection: Connection, room: Room, member: Member, line: Line) -> None:
        try:
            while member in room.members and not line.bye:
                message, arrived = await connection.message(), time.monotonic()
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

    async def _write(self, connection: Connection, room: Room, line: Line) -> None:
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
