"""The connection to a server, on a thread of its own, so that no frame ever waits for the network."""

import asyncio
import contextlib
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from game.online.address import Address
from game.online.protocol import SILENT_LOG

_OPEN_SECONDS, _RETRY_SECONDS, _CLOSE_SECONDS = 5, 0.5, 1
_PING_SECONDS, _PONG_SECONDS = 1, 4
_LARGEST_MESSAGE = 32 * 2**20  # a replay
_MOST_WAITING = 2000


class Opened(NamedTuple):
    send: Callable[[str], None]
    """To this connection alone. What is sent after its end is dropped."""


class Arrived(NamedTuple):
    text: str | bytes
    at: float
    """By `time.monotonic`."""


class Lost(NamedTuple):
    words: str


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A password goes only to the address that the player gave."""
        return exc


class Link:
    """It connects again and again until it is closed."""

    def __init__(self, address: Address) -> None:
        self.events: deque[Opened | Arrived | Lost] = deque()
        self._address = address
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """What has been sent still goes out."""
        self._soon(self._closing.set)

    def wait_closed(self) -> None:
        self._thread.join(2 * _CLOSE_SECONDS)

    def _soon(self, call: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(call)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        connecting = asyncio.create_task(self._connect())
        await self._closing.wait()
        await asyncio.wait([connecting], timeout=_CLOSE_SECONDS)

    async def _connect(self) -> None:
        while not self._closing.is_set():
            try:
                async with _Connect(
                    str(self._address),
                    proxy=None,
                    open_timeout=_OPEN_SECONDS,
                    ping_interval=_PING_SECONDS,
                    ping_timeout=_PONG_SECONDS,
                    close_timeout=_CLOSE_SECONDS,
                    max_size=_LARGEST_MESSAGE,
                    user_agent_header=None,
                    logger=SILENT_LOG,
                ) as connection:
                    await self._talk(connection)
                self.events.append(Lost("The server closed the connection. Try again."))
            except (OSError, EOFError, ValueError, WebSocketException) as error:
                self.events.append(Lost(_words_for(error, self._address)))
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _RETRY_SECONDS)

    async def _talk(self, connection: ClientConnection) -> None:
        outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.events.append(Opened(lambda text: self._soon(lambda: outbox.put_nowait(text))))

        async def write() -> None:
            with contextlib.suppress(ConnectionClosed):
                while (text := await outbox.get()) is not None:
                    await connection.send(text)
                await connection.close()

        async def end_writing() -> None:
            await self._closing.wait()
            outbox.put_nowait(None)

        tasks = [asyncio.create_task(write()), asyncio.create_task(end_writing())]
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in connection:
                    self.events.append(Arrived(text, time.monotonic()))
                    while len(self.events) > _MOST_WAITING:
                        await asyncio.sleep(0.01)
        finally:
            for task in tasks:
                task.cancel()


def _words_for(error: Exception, address: Address) -> str:
    server = address.server
    if isinstance(error, socket.gaierror):
        return f"No computer has the name {address.host}. Check the address, and your connection."
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"The certificate of {server} cannot be trusted: {error.verify_message}. Tell whoever runs it."
    if isinstance(error, ssl.SSLError):
        return f"{server} does not offer a secure connection. Check the address: it may begin with ws://."
    if isinstance(error, TimeoutError):
        return f"{server} does not answer. Check the address, and that the host's firewall and router let it in."
    if isinstance(error, InvalidStatus) and error.response.status_code >= 500:
        return f"The server behind {server} is down. Try again later."
    if isinstance(error, OSError) and not isinstance(error, ConnectionResetError):
        return f"There is no server at {server}. Check the address, and that the room is still open."
    return f"What answers at {server} is not a Stackwright server. Check the address, and its ws:// or wss://."
