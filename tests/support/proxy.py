"""A TCP proxy on loopback that adds delay, jitter, stalls and cuts."""

import asyncio
import contextlib
import random
import threading
import time
from functools import cache


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


class Proxy:
    """`delay` and `jitter` are in seconds, each way."""

    def __init__(self, port, delay=0.0, jitter=0.0, seed=0):
        self.delay, self.jitter, self.bytes = delay, jitter, 0
        self._target, self._chance = port, random.Random(seed)
        self._stalled_until = self._cut_until = 0.0
        self._writers = set()
        self._server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def stall(self, seconds):
        """Nothing passes for so long, and nothing is lost."""
        self._stalled_until = time.monotonic() + seconds

    def cut(self, seconds=0.0):
        """Drops each connection with whatever is on its way, and takes no other for so long."""
        self._cut_until = time.monotonic() + seconds
        self._run(self._drop())

    def retire(self):
        """Takes no more connections."""
        _loop().call_soon_threadsafe(self._server.close)

    def close(self):
        self.cut(float("inf"))
        self.retire()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, _loop()).result(30)

    async def _drop(self):
        for writer in list(self._writers):
            writer.transport.abort()

    async def _serve(self, reader, writer):
        writers = {writer}
        with contextlib.suppress(OSError):
            if time.monotonic() >= self._cut_until:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                writers.add(far_writer)
                self._writers |= writers
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        self._writers -= writers
        for each in writers:
            each.transport.abort()

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                while (left := max(due, self._stalled_until) - time.monotonic()) > 0:
                    await asyncio.sleep(min(left, 0.05))
                if not data or writer.is_closing():
                    writer.close()
                    return
                writer.write(data)

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            self.bytes += len(data)
            on_the_way.put_nowait((time.monotonic() + self.delay + self._chance.uniform(0, self.jitter), data))
        await delivering
