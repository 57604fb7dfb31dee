"""The messages between a client and the server. docs/protocol.md describes them."""

import logging
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from components.commands import Attack, Button, ButtonEvent, Command, Ending, Finish, Resign, SetAway
from components.ruleset.scoring import MAX_LEVEL
from components.ruleset.timing import Handling
from components.ruleset.versus import MAX_SEATS
from components.schema import Count, Rows
from components.units import TICK_PARTS, TICKS_PER_SECOND
from game.base.errors import dotted
from game.formats.replay.model import Header

PROTOCOL = 1
MAX_NAME = 20
MAX_PASSWORD = 100
MAX_ROUNDS = 99
MOST_STEPS_A_MESSAGE = 120
MOST_COMMANDS_A_MESSAGE = 1000

# All in steps. A seat plays on for so long past the last clock that it heard, and past the last of its own moves.
PAST_CLOCK = 2 * TICKS_PER_SECOND
PAST_ECHO = 3 * TICKS_PER_SECOND
MOST_AWAY = 30 * TICKS_PER_SECOND
"""In all, in one round."""
RESUME_SECONDS = 40
"""For which a member that is cut off keeps its place."""

SILENT_LOG = logging.Logger("websockets", logging.CRITICAL + 1)
"""For the library at both ends. Its own log would quote messages, and give a traceback for each port scan."""

TAKE = "take"
"""A client's word for putting the oldest attack on the seat into its game."""
WORDS: dict[str, Command] = {
    **{f"{'-+'[pressed]}{button}": ButtonEvent(button, pressed) for button in Button for pressed in (False, True)},
    "away": SetAway(True),
    "back": SetAway(False),
    "resign": Resign(),
}
_WORD_OF = {(type(command), command): word for word, command in WORDS.items()}

Reason = Literal[
    "version", "password", "full", "busy", "gone", "left", "removed", "replaced", "invalid", "too_large", "too_fast",
    "idle", "costly", "stopping",
]  # fmt: skip
_Seat = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
_At = Annotated[int, Field(ge=0, lt=TICK_PARTS)]
_Text = Annotated[str, Field(max_length=400)]
_Password = Annotated[str, Field(max_length=MAX_PASSWORD)]
_Percent = Annotated[int, Field(ge=0, le=1000)]


class Message(BaseModel):
    """Fields that are not known are ignored, so that the protocol can grow."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False, defer_build=True)

    def text(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Game(Message):
    """What the room plays. The host sends it, and the server passes it on."""

    type: Literal["game"] = "game"
    rules: dict[str, Any]
    rules_name: _Text
    mode_name: _Text
    mode_title: _Text
    level: Annotated[int, Field(ge=0, le=MAX_LEVEL)]
    seed: Annotated[int, Field(ge=0, lt=2**64)] | None = None
    author: _Text = ""

    def text(self) -> str:
        return self.model_dump_json()


# From a client


class Hello(Message):
    type: Literal["hello"] = "hello"
    protocol: int
    engine: int
    token: Annotated[str, Field(pattern="^[0-9a-f]{32}$", repr=False)]
    name: _Text
    password: _Password = Field(default="", repr=False)
    watch: bool = False
    bot: bool = False
    resume: bool = False
    round: Count = 0
    seen: Count = 0
    """How many messages of that round the client has."""


class Status(Message):
    type: Literal["status"] = "status"
    ready: bool
    name: _Text | None = None
    watch: bool | None = None
    handling: Handling | None = None


class Configure(Message):
    type: Literal["configure"] = "configure"
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)] | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    password: _Password | None = Field(default=None, repr=False)


class Handicap(Message):
    type: Literal["handicap"] = "handicap"
    member: Count
    percent: _Percent


class AddBot(Message):
    type: Literal["add_bot"] = "add_bot"
    name: Annotated[str, Field(min_length=1, max_length=400)]


class Remove(Message):
    type: Literal["remove"] = "remove"
    member: Count


class Play(Message):
    """A seat's commands, each after its step and its time in the tick, for the ticks from `start` up to `end`."""

    type: Literal["play"] = "play"
    round: Count
    seat: _Seat
    start: Count
    end: Count
    commands: Annotated[
        tuple[tuple[Count, _At, Annotated[str, Field(max_length=20)]], ...], Field(max_length=MOST_COMMANDS_A_MESSAGE)
    ] = ()
    hash: Annotated[str, Field(max_length=64)] | None = None


class Leave(Message):
    type: Literal["leave"] = "leave"


# From the server


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    member: Count


class Bye(Message):
    """The last message of a connection that must not be resumed."""

    type: Literal["bye"] = "bye"
    reason: _Text
    words: _Text


class Notice(Message):
    type: Literal["notice"] = "notice"
    words: Annotated[str, Field(max_length=2000)]


class MemberEntry(Message):
    id: Count
    name: _Text
    watching: bool
    ready: bool
    connected: bool
    delay_ms: Count
    handicap: _Percent
    wins: Count
    owner: Count | None = None
    """For a bot, the member whose computer plays it."""


class Lobby(Message):
    type: Literal["lobby"] = "lobby"
    host: Count
    seats: Count
    rounds: Count
    locked: bool
    has_game: bool
    playing: bool
    members: Annotated[tuple[MemberEntry, ...], Field(max_length=1000)]


class Start(Message):
    type: Literal["start"] = "start"
    round: Count
    header: Header
    players: tuple[Count, ...]
    """By seat, the member who sends its commands."""
    bots: tuple[_Text, ...]
    """By seat, the name that came with `add_bot`, or nothing."""
    played: Count
    winners: Annotated[tuple[_Seat, ...], Field(max_length=MAX_SEATS * MAX_ROUNDS)]
    """Of the series so far."""
    hash: _Text
    """Of the first seat. A client that comes to another one hashes differently, and must send none."""

    def text(self) -> str:
        return self.model_dump_json()


class Taken(Message):
    rows: Rows
    sender: _Seat


class Placed(Message):
    place: Annotated[int, Field(ge=1, le=MAX_SEATS)]
    won: bool
    ending: Ending


Relayed = Annotated[str, Field(max_length=20)] | Taken | Placed


class Moves(Message):
    """A seat's commands as the server played them."""

    type: Literal["moves"] = "moves"
    seat: _Seat
    end: Count
    commands: tuple[tuple[Count, _At, Relayed], ...]


class Sent(Message):
    """An attack on its way."""

    type: Literal["attack"] = "attack"
    seat: _Seat
    sender: _Seat
    rows: Rows
    step: Count
    """By the server's clock."""
    heard: Count
    """The target's steps that the server had. What the target sent from then on has crossed this."""


class Out(Message):
    type: Literal["out"] = "out"
    seat: _Seat
    step: Count
    words: _Text


class Over(Message):
    type: Literal["over"] = "over"
    winner: _Seat | None = None
    replay: str
    """In base64."""


class Clock(Message):
    type: Literal["clock"] = "clock"
    round: Count
    step: Count


FromClient = Hello | Status | Game | Configure | Handicap | AddBot | Remove | Play | Leave
OfRound = Start | Moves | Sent | Out | Over
"""Every member gets all of these, in one order, and counts them so as to resume."""
FromServer = Welcome | Bye | Notice | Lobby | Game | Clock | OfRound


class ProtocolError(Exception):
    """A message makes no sense. The text names the field, and never quotes its value."""


class UnknownTypeError(ProtocolError):
    pass


def read_from_client(text: str | bytes) -> FromClient:
    """Raises ProtocolError."""
    message: FromClient = _read(FromClient, text)
    return message


def read_from_server(text: str | bytes) -> FromServer:
    """Raises ProtocolError."""
    message: FromServer = _read(FromServer, text)
    return message


def _read(kinds: Any, text: str | bytes) -> Any:
    try:
        return _reader(kinds).validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        if first["type"] == "union_tag_invalid":
            raise UnknownTypeError("its type is not known") from None
        raise ProtocolError(
            f"{dotted(first['loc'])[:100]} is wrong" if first["loc"] else "it is not a JSON object with a type"
        ) from None


@cache
def _reader(kinds: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[kinds, Field(discriminator="type")])


def word_for(command: Command) -> str | None:
    return _WORD_OF.get((type(command), command))


def relayed(command: Command) -> Relayed:
    if isinstance(command, Attack):
        return Taken(**command._asdict())
    return Placed(**command._asdict()) if isinstance(command, Finish) else _WORD_OF[type(command), command]


def command_for(word: Relayed) -> Command:
    """Raises ProtocolError."""
    if isinstance(word, Taken):
        return Attack(word.rows, word.sender)
    if isinstance(word, Placed):
        return Finish(word.place, word.won, word.ending)
    if word not in WORDS:
        raise ProtocolError("a command is not known")
    return WORDS[word]
