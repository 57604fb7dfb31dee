"""What is counted for each address that connects."""

import contextlib
import ipaddress
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from game.online.server.limits import Bucket, Limits

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address
_LOOKS_A_VISIT = 4


@dataclass
class Visitor:
    address: str
    joins: Bucket
    wrong_passwords: Bucket
    connections: int = 0
    rooms: int = 0
    """Those that it opened. A room outlives its connections, so they alone would not stop it from taking all."""


class Visitors:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._known: dict[str, Visitor] = {}

    def __len__(self) -> int:
        return len(self._known)

    def at(self, address: str) -> Visitor:
        self._forget_some()
        fresh = Visitor(address, Bucket(self._limits.joins), Bucket(self._limits.wrong_passwords))
        return self._known.setdefault(address, fresh)

    def _forget_some(self) -> None:
        """The oldest few at each new connection, which keeps up with any number."""
        for address in list(islice(self._known, _LOOKS_A_VISIT)):
            each = self._known.pop(address)
            if each.connections or each.rooms or not (each.joins.is_full and each.wrong_passwords.is_full):
                self._known[address] = each


def address_of(peer: str, claims: list[str], proxies: Collection[IpAddress]) -> str:
    """Only a proxy may say whom it speaks for. An IPv6 network counts as one address, as a home has one."""
    address = ipaddress.ip_address(peer)
    if len(claims) == 1 and (address.is_loopback or address in proxies):
        with contextlib.suppress(ValueError):
            address = ipaddress.ip_address(claims[0])
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)
