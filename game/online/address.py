"""Where a room is."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from game.base.errors import refuse

DEFAULT_PORT = 7454
DEFAULT_ROOM = "main"
ROOM_NAME = re.compile(r"[a-z0-9_-]{1,40}")
_SCHEMES = {"ws": False, "http": False, "wss": True, "https": True}
_EXAMPLE = f"An address looks like ws://192.168.1.20:{DEFAULT_PORT}/{DEFAULT_ROOM}."


class Address(NamedTuple):
    host: str
    port: int | None = DEFAULT_PORT
    room: str = DEFAULT_ROOM
    secure: bool = False

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'wss' if self.secure else 'ws'}://{host}{f':{self.port}' if self.port else ''}"

    def __str__(self) -> str:
        return f"{self.server}/{self.room}"


def read_address(text: str) -> Address:
    """As people type it, or paste it with the words around it. Only the host is needed. Raises ConfigError."""
    found = re.search(r"\w+://\S+", text)
    written = (found[0] if found else text).strip(" \t\r\n<>\"'`“”().,!")
    try:
        parts = urlsplit(written if found else f"ws://{written}")
        host, port = parts.hostname, parts.port
        if not host or parts.scheme not in _SCHEMES or port == 0 or not re.fullmatch(r"[\w.:%-]{1,253}", host):
            raise ValueError
        host.encode("idna")
    except ValueError:
        raise refuse(written[:100] or "Address", f"this is not the address of a room. {_EXAMPLE}") from None
    # One spelling for each room, since a proxy picks the server by it.
    room, secure = parts.path.strip("/").lower() or DEFAULT_ROOM, _SCHEMES[parts.scheme]
    if not ROOM_NAME.fullmatch(room):
        raise refuse(room[:100], "a room's name has at most 40 letters from a to z, digits, - and _.")
    return Address(host, port or (None if secure else DEFAULT_PORT), room, secure)
