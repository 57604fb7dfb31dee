"""One client's WebSocket, held to the limits on size and rate."""

import asyncio
import contextlib
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ValidationError
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Frame
from websockets.protocol import Event, State

from game.formats.replay.model import ENGINE
from game.online.protocol import PROTOCOL, Bye, FromClient, Hello, ProtocolError, read_from_client
from game.online.server.limits import Bucket, Limits, RefusalError

CLOSE_SECONDS = 1
# A compressed byte can unpack to a thousand, so the meters look after each small part.
_BYTES_A_LOOK = 4096


class _Versions(BaseModel):
    """All that a hello of any version has."""

    protocol: int
    engine: int


class Connection(ServerConnection):
    def __init__(self, *arguments: Any, limits: Limits, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limits = limits
        self._frames, self._traffic = Bucket(limits.messages), Bucket(limits.traffic)
        self._refusal: RefusalError | None = None
        # The library would close with only a code, which a client takes for a cut.
        self._fail = self.protocol.fail
        self.protocol.fail = self._fail_with_words  # type: ignore[method-assign]

    async def hello(self) -> Hello:
        """Raises RefusalError and ConnectionClosed."""
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                text = await self._next_text()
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

    async def message(self) -> FromClient:
        """Raises RefusalError and ConnectionClosed."""
        return _message_in(await self._next_text())

    async def part(self, bye: Bye, unsent: Iterable[str] = ()) -> None:
        try:
            async with asyncio.timeout(2 * CLOSE_SECONDS):
                for text in (*unsent, bye.text()):
                    await self.send(text)
                await self.close()
        except (ConnectionClosed, TimeoutError):
            self.transport.abort()

    async def _next_text(self) -> bytes:
        try:
            return await self.recv(decode=False)
        except ConnectionClosed as closed:
            raise self._refusal or closed from None

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _BYTES_A_LOOK):
            super().data_received(data[start : start + _BYTES_A_LOOK])

    def process_event(self, event: Event) -> None:
        """Counts frames as they come, since pings and fragments cost as much as messages."""
        if self._refusal:
            return
        if not isinstance(event, Frame) or (self._frames.take() and self._traffic.take(len(event.data))):
            super().process_event(event)
        else:
            self._refuse(RefusalError("too_fast", "Your game sent more than the server allows. Join again."))
            self._fail(CloseCode.POLICY_VIOLATION)
            self.send_data()

    def _fail_with_words(self, code: CloseCode | int, reason: str = "") -> None:
        if code == CloseCode.MESSAGE_TOO_BIG:
            most = f"{self._limits.message_bytes / 2**10:g} KB"
            self._refuse(RefusalError("too_large", f"The server takes no message over {most}. Try smaller rules."))
        self._fail(code, reason)

    def _refuse(self, refusal: RefusalError) -> None:
        self._refusal = refusal
        if self.protocol.state is State.OPEN:
            self.protocol.send_text(refusal.bye.text().encode())
        self.loop.call_later(CLOSE_SECONDS, self.transport.abort)


def _message_in(text: bytes) -> FromClient:
    try:
        return read_from_client(text)
    except ProtocolError as error:
        raise RefusalError("invalid", f"The server could not use a message: {error}.") from None
