"""The server on loopback, clients that speak plain JSON to it, and a round with a clock that the test sets."""

import asyncio
import base64
import contextlib
import json
import secrets
import subprocess
import sys
import threading
import time
import urllib.request
from concurrent.futures import Future
from functools import cache

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from components.commands import Attack
from game.formats.replay.model import ENGINE, Header, Replay, SeatEntry
from game.loading.document import Document
from game.loading.setup import load_setup
from game.online.games import offer, rules_of
from game.online.protocol import PROTOCOL, TAKE, WORDS, Over, Play
from game.online.server.gate import Server
from game.online.server.limits import Limits
from game.online.server.umpire import Umpire
from systems.mechanics.speeds import resolve_feel
from tests.support import ROOT
from tests.support.replays import played

PATIENCE = 30
DROP = ("+hard_drop", "-hard_drop")
# Each dropped piece clears a row, and attacks with two.
ATTACKS = {
    "board.width": 4,
    "randomizer.pieces": ["I"],
    "attack.rows": 2,
    "gravity.frames_per_row": [1e6],
}
_WIDE = f"max({','.join(['score'] * 160)})"
# Minutes of work, but for the limit on formulas: the first to check, and the second to play its first tick.
SLOW_TO_CHECK = {
    "formulas": {"f": _WIDE},
    "counters": {f"c{n}": 0 for n in range(64)},
    "triggers": {f"t{n}": {"on": "lock", "set": {f"c{n}": "f+f+f+f" for n in range(64)}} for n in range(128)},
}
SLOW_TO_PLAY = {
    "formulas": {"g": _WIDE, "f": "g+g+g+g"},
    "triggers": {f"t{n}": {"on": "start", "say": "{f}" * 66} for n in range(128)},
}


def game_of(changes=(), mode="versus"):
    return offer(load_setup("modern", mode, [Document.from_setting(*each) for each in dict(changes).items()]), seed=1)


@cache
def _usual_game():
    return game_of(ATTACKS).text()


def game_message(**tables):
    message = json.loads(_usual_game())
    return message | {"rules": message["rules"] | tables}


def replay_in(text):
    """Played to its end, which checks it."""
    return played(base64.b64decode(text))


class Client:
    def __init__(self, port, room="main", address=None, **options):
        headers = {"X-Real-IP": address} if address else None
        self._stack = contextlib.ExitStack()
        opening = connect(f"ws://127.0.0.1:{port}/{room}", additional_headers=headers, proxy=None, **options)
        self.socket = self._stack.enter_context(opening)
        self.token, self.member, self.heard = secrets.token_hex(16), None, []

    def hello(self, name="Ann", **fields):
        self.token = fields.pop("token", self.token)
        self.send("hello", **{"protocol": PROTOCOL, "engine": ENGINE, "token": self.token, "name": name} | fields)
        return self

    def send(self, type, **fields):
        self.send_raw(json.dumps({"type": type, **fields}))

    def send_raw(self, data):
        with contextlib.suppress(ConnectionClosed):  # the reason is among what it has yet to read
            self.socket.send(data)

    def play(self, seat, start, end, *commands, round=1):
        self.send("play", round=round, seat=seat, start=start, end=end, commands=commands)

    def next(self, type, where=lambda _: True):
        """Passes over all else."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.heard.append(message := json.loads(self.socket.recv(PATIENCE)))
            if message["type"] == type and where(message):
                return message
            assert message["type"] != "bye", message
        raise AssertionError(f"no {type} came")

    def lobby(self, where=lambda _: True):
        return self.next("lobby", where)

    def sync(self):
        """The lobby, once the server has dealt with all that this client has sent. It is then not ready."""
        name = secrets.token_hex(4)
        self.send("status", ready=False, name=name)
        return self.lobby(lambda lobby: name in column(lobby, "name"))

    def refusal(self):
        """The reason and the words of a `bye`, after which the server must close."""
        bye = self.next("bye")
        with contextlib.suppress(ConnectionClosed):
            raise AssertionError(f"more came: {self.socket.recv(PATIENCE)}")
        return bye["reason"], bye["words"]

    def of_round(self):
        return [each for each in self.heard if each["type"] in ("start", "moves", "attack", "out", "over")]

    def close(self):
        self.socket.close_timeout = 0
        self._stack.close()


def column(lobby, field):
    return [member.get(field) for member in lobby["members"]]


class Door:
    """Makes clients of the server at a port, and closes them."""

    def __init__(self, port):
        self.port, self._clients = port, []

    def connect(self, room="main", address=None, **options):
        self._clients.append(Client(self.port, room, address, **{"max_queue": None, "max_size": None} | options))
        return self._clients[-1]

    def join(self, name="Ann", room="main", address=None, **fields):
        client = self.connect(room, address).hello(name, **fields)
        client.member = client.next("welcome")["member"]
        return client

    def resume(self, client, **fields):
        return self.join(token=client.token, resume=True, **fields)

    def duel(self, room="main", **tables):
        """Two clients whose round has started."""
        pair = self.join("Ann", room), self.join("Bob", room)
        pair[0].send(**game_message(**tables))
        for client in pair:
            client.next("game")
        start_round(*pair)
        return pair

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE) as answer:
            return answer.read().decode()

    def close(self):
        for client in self._clients:
            client.close()


def start_round(*clients):
    for client in clients:
        client.send("status", ready=True)
    return [client.next("start") for client in clients][0]  # noqa: RUF015 (each must read it)


def finish_round(ann, bob, round=1):
    """Bob resigns. Gives the `over` that both get."""
    bob.play(1, 0, 1, [0, 0, "resign"], round=round)
    ann.play(0, 0, 1, round=round)
    over = ann.next("over")
    assert bob.next("over") == over
    return over


class Served(Door):
    """A server on a thread."""

    def __init__(self, **limits):
        self.server, self._stop, port = Server(Limits(**{"countdown": 0} | limits)), asyncio.Event(), Future()

        async def serve():
            self._loop = asyncio.get_running_loop()
            async with self.server.listening("127.0.0.1", 0) as number:
                port.set_result(number)
                await self._stop.wait()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()
        super().__init__(port.result(PATIENCE))

    def stop(self):
        with contextlib.suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._stop.set)

    def close(self):
        super().close()
        self.stop()
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()


class Program(Door):
    """`serve` as a process of its own."""

    def __init__(self, *flags, python=()):
        command = [sys.executable, *python, "-m", "game", "serve", *map(str, flags or ("--port", 0))]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self._log = Future()
        threading.Thread(target=lambda: self._log.set_result(self.process.stderr.read()), daemon=True).start()
        self.first_line = self.process.stdout.readline()
        assert self.first_line, self.log()
        super().__init__(int(self.first_line.rpartition(":")[2]))

    def log(self):
        """Once it has ended."""
        return self._log.result(PATIENCE)

    def close(self):
        super().close()
        self.process.kill()
        self.log()
        self.process.__exit__(None, None, None)


class Table:
    """An umpire whose clock is `now`."""

    def __init__(self, changes=ATTACKS, mode="versus", seats=2, countdown=0, **limits):
        game = game_of(changes, mode)
        rules = rules_of(game)
        feel = resolve_feel(rules, None)
        entries = (SeatEntry(name="Ann", kind="remote", handling=feel),) * seats
        names = dict.fromkeys(("rules_name", "mode_name", "mode_title"), "test")
        header = Header(rules=game.rules, seed=1, level=game.level, countdown=countdown, seats=entries, **names)
        self.now, self.said = 0, []
        self.umpire = Umpire(header, rules, Limits(**limits), lambda: self.now, self.said.append)
        self._blank = Replay(header, rules, (), b"")

    def send(self, seat, start, end, commands=(), hash=None):
        play = Play(round=1, seat=seat, start=start, end=end, commands=tuple(commands), hash=hash)
        for _ in self.umpire.play(play, self.now):
            pass

    def play(self, seat, steps, *words, hash=None):
        """The words, and then so many steps. The clock keeps up."""
        start = self.umpire.seats[seat].steps
        commands, end = [(start, 0, word) for word in words], start + steps
        for first in range(start, end, 60):
            last = min(end, first + 60)
            self.now = max(self.now, last)
            self.send(seat, first, last, commands if first == start else (), hash if last == end else None)

    def hash_after(self, seat, steps, *words, attack=None):
        """What an honest client has after its first message."""
        match = self._blank.new_match(seat)
        for word in words:
            match.send(Attack(*attack) if word == TAKE else WORDS[word], seat)
        for _ in range(steps):
            match.step()
        return match.seat_hash(seat)

    def told(self, kind):
        return [message for message in self.said if isinstance(message, kind)]

    @property
    def outs(self):
        return {message.seat: message.words for message in self.said if message.type == "out"}

    def result(self):
        """The winner and the places, on which the replay must agree."""
        (over,) = self.told(Over)
        match = replay_in(over.replay).match
        assert match.over and match.winner == over.winner
        return over.winner, [seat.place for seat in match.seats]
