"""`serve`: a standing server for online rooms."""

import argparse

from game.cli.options import between


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from game.online.address import DEFAULT_PORT

    add = parser.add_argument
    add("--host", default="127.0.0.1", metavar="H", help="the address to listen on; 0.0.0.0 is all (default: loopback)")
    add("--port", type=between(int, 0, 65535), default=DEFAULT_PORT, metavar="N", help="0 picks a free one")


def run(options: argparse.Namespace) -> int:
    import asyncio
    import logging
    import sys

    from game.base.errors import refuse

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # A room's rules are checked on a thread, which must not keep the other rooms' attacks waiting.
    sys.setswitchinterval(0.001)
    try:
        asyncio.run(_serve(options.host, options.port))
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise refuse(f"{options.host}:{options.port}", f"the server cannot listen here: {cause}.") from None
    return 0


async def _serve(host: str, port: int) -> None:
    import asyncio
    import gc
    import signal

    from game.online.address import Address
    from game.online.server.gate import Server
    from game.online.server.rounds import log

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Server().listening(host or "127.0.0.1", port) as chosen:
        gc.freeze()
        print(f"Listening on {Address(host or '127.0.0.1', chosen).server}", flush=True)
        await stop.wait()
        log.info("stopping")
