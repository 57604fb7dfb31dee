"""Rooms on the local network, announced and found by mDNS. Without it, rooms still work by their addresses."""

import asyncio
import contextlib
import os
import secrets
import threading
from collections.abc import AsyncIterator
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
from zeroconf import Error, InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from game.base.text import printable
from game.online.address import Address
from game.online.protocol import MAX_NAME

EVERY_NETWORK = "0.0.0.0"
_SERVICE = "_stackwright._tcp.local."
_MOST_ROOMS = 6
_ANSWER_MS = 1000


class Found(NamedTuple):
    name: str
    """The host's."""
    address: Address


def chosen_network() -> str:
    return os.environ.get("STACKWRIGHT_NETWORK") or EVERY_NETWORK


def own_addresses() -> list[str]:
    """Those of home networks first, and those that Docker and its like use last."""
    if chosen_network() != EVERY_NETWORK:
        return [chosen_network()]
    found = [IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return list(map(str, sorted(usable, key=lambda each: {192: 0, 10: 1, 172: 3}.get(each.packed[0], 2))))


def _interfaces() -> InterfaceChoice | list[str]:
    return InterfaceChoice.All if chosen_network() == EVERY_NETWORK else [chosen_network()]


@contextlib.asynccontextmanager
async def announcing(name: str, port: int) -> AsyncIterator[None]:
    async def announce() -> None:
        label = secrets.token_hex(8)  # a player's name need not be unique, nor fit a DNS label
        with contextlib.suppress(OSError, RuntimeError, ValueError, Error):
            info = ServiceInfo(
                _SERVICE,
                f"{label}.{_SERVICE}",
                port,
                properties={"name": name[:MAX_NAME]},
                server=f"{label}.local.",
                parsed_addresses=own_addresses(),
            )
            async with AsyncZeroconf(_interfaces(), ip_version=IPVersion.V4Only) as zeroconf:
                await zeroconf.async_register_service(info, cooperating_responders=True)
                await done.wait()

    done = asyncio.Event()
    task = asyncio.create_task(announce())
    try:
        yield
    finally:
        done.set()
        await task


class Nearby:
    """Looks on a thread until it is closed."""

    def __init__(self) -> None:
        self._found: dict[str, Found] = {}
        self._closing = threading.Event()
        threading.Thread(target=self._look, name="nearby", daemon=True).start()

    @property
    def rooms(self) -> list[Found]:
        return list(self._found.copy().values())[:_MOST_ROOMS]

    def close(self) -> None:
        self._closing.set()

    def _look(self) -> None:
        with (
            contextlib.suppress(OSError, RuntimeError, ValueError, Error),
            Zeroconf(_interfaces(), ip_version=IPVersion.V4Only) as zeroconf,
            ServiceBrowser(zeroconf, _SERVICE, handlers=[self._note]),
        ):
            self._closing.wait()

    def _note(self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        info = None
        with contextlib.suppress(Error):
            if state_change is not ServiceStateChange.Removed:
                info = zeroconf.get_service_info(service_type, name, _ANSWER_MS)
        if info and info.port and (hosts := info.parsed_addresses(IPVersion.V4Only)):
            title = printable(info.decoded_properties.get("name") or "Player", MAX_NAME)
            self._found[name] = Found(title, Address(min(hosts, key=_distance), info.port))
        else:
            self._found.pop(name, None)


def _distance(host: str) -> tuple[bool, int]:
    """Least on a network of this computer's. An address that both have, as Docker's, would lead back here."""
    gaps = [int(IPv4Address(host)) ^ int(IPv4Address(own)) for own in own_addresses()]
    return 0 in gaps, min(gaps, default=0)
