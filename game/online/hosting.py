"""A server inside the game, for one room."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future

from game.base.errors import refuse
from game.online.address import DEFAULT_PORT, Address
from game.online.nearby import EVERY_NETWORK, announcing, chosen_network, own_addresses
from game.online.protocol import Bye
from game.online.server.gate import Server
from game.online.server.limits import Limits

_PARTING = Bye(reason="stopping", words="The host has left, so the room is closed. Host one, or join another.")
_CLOSE_SECONDS = 4


class Hosting:
    """It listens, and announces the room under `name`, until it is closed. Raises ConfigError."""

    def __init__(self, name: str) -> None:
        self._name, self._network = name, chosen_network()
        self._closing = threading.Event()
        self._port: Future[int] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="server", daemon=True)
        self._thread.start()
        try:
            port = self._port.result()
        except OSError as error:
            raise refuse("Hosting", f"no port can be opened on {self._network}: {error.strerror or error}.") from None
        self.own_address = Address("127.0.0.1" if self._network == EVERY_NETWORK else self._network, port)
        self.address = Address(next(iter(own_addresses()), self.own_address.host), port)
        """The likeliest one for a friend."""

    def close(self, wait: bool = False) -> None:
        self._closing.set()
        if wait:
            self._thread.join(_CLOSE_SECONDS)

    async def _serve(self) -> None:
        server = Server(Limits(rooms=1))
        async with contextlib.AsyncExitStack() as stack:
            for wanted in (DEFAULT_PORT, 0):  # another copy of the game may have the usual one
                try:
                    port = await stack.enter_async_context(server.listening(self._network, wanted, _PARTING))
                    break
                except OSError as error:
                    if not wanted:
                        self._port.set_exception(error)
                        return
            self._port.set_result(port)
            # Not before the host is in, or a quick guest would be the host.
            while not (server.rooms or self._closing.is_set()):
                await asyncio.sleep(0.05)
            async with announcing(self._name, port):
                while not self._closing.is_set():
                    await asyncio.sleep(0.05)
                await stack.aclose()
