"""docs/server.md and docs/protocol.md, held against the code."""

import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest
from websockets.sync.client import connect

from game.online import protocol
from game.online.server import seat
from game.online.server.limits import Limits, Rate
from tests.support import ROOT
from tests.support.server import PATIENCE, replay_in

SERVER, PROTOCOL = ((ROOT / "docs" / name).read_text("utf-8") for name in ("server.md", "protocol.md"))
SECTIONS = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##)", PROTOCOL, re.MULTILINE | re.DOTALL))
EXAMPLES = {each["type"]: each for each in map(json.loads, re.findall(r"```json\n(.*?)```", PROTOCOL, re.DOTALL))}
MESSAGES = {kind.model_fields["type"].default: kind for kind in get_args(protocol.FromClient | protocol.FromServer)}


def first_column(text):
    return set(re.findall(r"`(.*?)`", "".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))))


def test_the_table_of_limits_has_every_limit_with_its_value():
    def worded(value):
        return f"{value.per_second:,} a second, burst {value.burst:,}" if isinstance(value, Rate) else f"{value:,}"

    table = dict(re.findall(r"^\| `(\w+)` \| .*? \| (.*?) \|", SERVER, re.MULTILINE))
    assert table == {name: worded(value) for name, value in Limits()._asdict().items()}


def test_every_message_has_a_section():
    assert SECTIONS.keys() == MESSAGES.keys()


@pytest.mark.parametrize("name", MESSAGES)
def test_a_messages_section_has_its_fields_and_no_others(name):
    more = {
        "lobby": protocol.MemberEntry.model_fields,
        "moves": protocol.Taken.model_fields | protocol.Placed.model_fields,
        "bye": get_args(protocol.Reason),
        "play": [protocol.TAKE, *(word for word in protocol.WORDS if word[0] != "-")],
    }
    assert first_column(SECTIONS[name]) == {*MESSAGES[name].model_fields, *more.get(name, ())} - {"type"}


def test_the_protocols_numbers_are_the_codes():
    for words in (
        f"This is protocol {protocol.PROTOCOL},",
        f"at most {protocol.MOST_STEPS_A_MESSAGE}.",
        f"Up to {protocol.MOST_COMMANDS_A_MESSAGE:,} of",
        f"more than {protocol.PAST_CLOCK} past the last `clock`",
        f"{protocol.PAST_ECHO} or more past",
        f"more than {seat.LATE} late",
        f"more than {seat.MOST_DETAILS:,} that are not buttons",
        f"you have {protocol.RESUME_SECONDS} seconds",
        seat.AWAY_TOO_LONG,
    ):
        assert words in PROTOCOL


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_a_valid_message(name):
    assert protocol.read_from_client(json.dumps(EXAMPLES[name])).type == name


class PageClient:
    """It has only what the page says, and no engine. It plays up to each clock, and is cut off after its first echo."""

    def __init__(self, url, words):
        self.url, self.words, self.token = url, words, secrets.token_hex(16)
        self.member = self.seat = None
        self.round = self.seen = self.steps = self.echo = self.untaken = 0
        self.plays, self.heard, self.echoes = [], [], 0

    def run(self):
        while not (self.heard and self.heard[-1]["type"] == "over"):
            with connect(self.url, proxy=None, max_queue=None) as self.socket:
                resume = {"resume": bool(self.member), "round": self.round, "seen": self.seen}
                self.send(EXAMPLES["hello"] | {"token": self.token} | resume)
                for play in self.plays:
                    if play["end"] > self.echo:
                        self.send(play)
                while self.hear(json.loads(self.socket.recv(PATIENCE))):
                    pass
        return self.heard

    def send(self, message):
        self.socket.send(json.dumps(message))

    def hear(self, message):
        """Whether to keep the connection."""
        kind = message["type"]
        assert kind not in ("bye", "notice", "out"), message
        if kind in ("start", "moves", "attack", "over"):
            self.seen += 1
            self.heard.append(message)
        if kind == "welcome":
            self.member = message["member"]
        elif kind == "lobby" and not self.round:
            if message["has_game"]:
                if not next(each["ready"] for each in message["members"] if each["id"] == self.member):
                    self.send({"type": "status", "ready": True})
            elif message["host"] == self.member and len(message["members"]) == 2:
                self.send(EXAMPLES["game"])
        elif kind == "start":
            self.round, self.seat = message["round"], message["players"].index(self.member)
        elif kind == "clock" and message["step"] > self.steps:
            self.play(min(message["step"], self.steps + 120))
        elif kind == "attack" and message["seat"] == self.seat:
            self.untaken += 1
        elif kind == "moves" and message["seat"] == self.seat:
            self.echo, self.echoes = message["end"], self.echoes + 1
            return self.echoes != 1
        return kind != "over"

    def play(self, end):
        commands = [[self.steps, 0, word] for word in ["take"] * self.untaken + self.words]
        play = {"type": "play", "round": self.round, "seat": self.seat, "start": self.steps, "end": end}
        self.plays.append(play | {"commands": commands})
        self.steps, self.untaken = end, 0
        self.send(self.plays[-1])


def test_two_clients_made_from_the_page_play_a_round_through_a_cut(serve):
    url = f"ws://127.0.0.1:{serve(countdown=5).port}/page"
    attacker, target = PageClient(url, ["+hard_drop", "-hard_drop"]), PageClient(url, [])
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(PageClient.run, (attacker, target))
    assert one == other and one[-1]["winner"] == attacker.seat
    assert replay_in(one[-1]["replay"]).match.seats[target.seat].ending == "top_out"
    assert min(attacker.echoes, target.echoes) > 1
