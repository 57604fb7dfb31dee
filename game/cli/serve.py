"""`serve`: a standing server for online rooms."""

import argparse
import ipaddress

from game.cli.options import between

_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from game.online.address import DEFAULT_PORT

    add = parser.add_argument
    add("--host", default=_LOOPBACK, metavar="H", help="the address to listen on; 0.0.0.0 is all (default: loopback)")
    add("--port", type=between(int, 0, 65535), default=DEFAULT_PORT, metavar="N", help="0 picks a free one")
    add(
        "--proxy",
        type=ipaddress.ip_address,
        action="append",
        default=[],
        metavar="IP",
        help="a reverse proxy on another machine, whose X-Real-IP header is believed; may be repeated",
    )


def run(options: argparse.Namespace) -> int:
    import asyncio
    import errno
    import logging
    import sys

    from game.base.errors import refuse
    from game.online.server.share import stopping_long_ticks

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # A room's rules are checked on a thread, which must not keep the other rooms' attacks waiting.
    sys.setswitchinterval(0.001)
    try:
        with stopping_long_ticks():
            asyncio.run(_serve(options.host or _LOOPBACK, options.port, options.proxy))
    except (OSError, UnicodeError) as error:
        cause = f"{getattr(error, 'strerror', None) or error}. Check --host and --port"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = "another program has this port. Stop it, or choose another with --port"
        raise refuse(f"{options.host}:{options.port}", f"the server cannot listen here: {cause}.") from None
    return 0


async def _serve(host: str, port: int, proxies: list[ipaddress.IPv4Address | ipaddress.IPv6Address]) -> None:
    import asyncio
    import gc
    import signal

    from game.online.address import Address
    from game.online.server.gate import Server
    from game.online.server.rounds import log

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with Server(proxies=proxies).listening(host, port) as chosen:
        gc.freeze()
        print(f"Listening on {Address(host, chosen).server}", flush=True)
        await stop.wait()
        log.info("stopping")
