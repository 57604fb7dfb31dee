"""Rooms on loopback, with real clients, and a duel in which every attack can be accounted for."""

import asyncio
import contextlib
import random
import threading
import time
from concurrent.futures import Future

from components.commands import Attack, Button
from components.events import Attacked
from game.formats.replay.file import encode
from game.formats.replay.playback import Playback
from game.loading.document import Document
from game.loading.setup import load_setup
from game.online.address import Address
from game.online.client.visit import Guest, Visit
from game.online.games import offer
from game.online.server.gate import Server
from game.online.server.limits import Limits, Rate
from tests.support.proxy import Proxy

ROOMY = Limits(countdown=20, connections_an_address=10_000, joins=Rate(10_000, 10_000), room_cpu=Rate(1, 30))
# Each flat I clears a row and attacks, and a few upright ones top out.
VOLLEYS = {
    "board.width": 4,
    "board.height": 36,
    "randomizer.pieces": ["I"],
    "attack.lines": [1],
    "attack.combo": [0],
    "attack.perfect_clear": False,
    "garbage.rise": "at_once",
    "gravity.frames_per_row": [1e6],
}


def game_with(changes=(), mode="versus"):
    return offer(load_setup("modern", mode, [Document.from_setting(*each) for each in dict(changes).items()]))


@contextlib.contextmanager
def serving(limits=ROOMY):
    """Gives the port of a server on a thread."""
    port, stop = Future(), threading.Event()

    async def serve():
        async with Server(limits).listening("127.0.0.1", 0) as number:
            port.set_result(number)
            await asyncio.to_thread(stop.wait)

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        yield port.result(30)
    finally:
        stop.set()
        thread.join()


def visit(port, name, game, room="main", **guest):
    return Visit(Address("127.0.0.1", port, room), Guest(name, game, **guest))


def run_until(condition, *parts, seconds=40):
    """Advances each part once a frame."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        for part in parts:
            part.advance()
        time.sleep(1 / 60)
    return result


class Duel:
    """Two clients trade attacks through faults, wait until all have landed, and then race to top out.

    Call `advance` every frame until it is `done`.
    """

    def __init__(self, port, game, seed, faults=None, steps=240):
        self._chance = chance = random.Random(seed)
        self.proxies = [Proxy(port, chance.uniform(0, 0.15), chance.uniform(0, 0.06), seed) for _ in range(2)]
        self.visits = [visit(proxy.port, "AB"[at], game, f"duel-{seed}") for at, proxy in enumerate(self.proxies)]
        self._steps, self._landed_by, self._ending = steps, None, False
        self._faults = sorted(self._some_faults() if faults is None else faults)
        """Each is a step, whose proxy it hits, "stall" or "cut", and for how many seconds."""
        self._last_fault = chance.random() < 0.3
        self.went_away, self.attack, self.crossed = False, 0, 0

    def _some_faults(self):
        chance = self._chance
        kinds = chance.choices(["stall", "cut"], k=chance.randint(1, 3))
        return [(chance.randrange(self._steps), chance.randrange(2), kind, chance.uniform(0, 3)) for kind in kinds]

    @property
    def done(self):
        return all(each.end or (each.match and each.match.over) for each in self.visits)

    def advance(self):
        for each in self.visits:
            each.advance()
            if not each.match and each.lobby and len(each.lobby.members) == 2:
                each.stay_ready()
        if not all(each.match for each in self.visits):
            return
        while self._faults and self._faults[0][0] <= self.visits[0].match.tick:
            _, whose, kind, seconds = self._faults.pop(0)
            getattr(self.proxies[whose], kind)(seconds)
        if not self._ending and self._is_quiet():
            self._ending = True
            if self._last_fault:
                self.proxies[self._chance.randrange(2)].cut(self._chance.uniform(0, 1))
        for each in self.visits:
            self._press(each.match, *each.match.own)

    def _press(self, match, seat):
        view = match.seats[seat]
        self.went_away |= view.away
        if self._ending and self._chance.random() < 0.6:
            match.tap(Button.CW, seat)
            match.tap(Button.HARD_DROP, seat)
        elif 0 < match.tick < self._steps and self._chance.random() < 0.06 and view.pieces < 20:
            match.tap(Button.HARD_DROP, seat)

    def _is_quiet(self):
        """Each has heard of the other's moves from after the last attack, and so of every attack."""
        views = [view for each in self.visits for view in each.match.seats]
        settled = self._landed_by or self._steps + 5
        if self._faults or any(view.ticks <= settled or view.away for view in views):
            return False
        if self._landed_by:
            return True
        self._landed_by = max(view.ticks for view in views) + 2
        return False

    def close(self):
        for each in self.visits:
            each.close()
        for proxy in self.proxies:
            proxy.retire()

    def problems(self):
        """What went wrong, by the replay, which neither client nor server has a say in once it is written."""
        if ends := [each.end.words for each in self.visits if each.end]:
            return ends
        first, second = (each.match for each in self.visits)
        found = [f"out: {words}" for words in first.outs.values()]
        if not self._landed_by:
            return [*found, f"ended early: {[(view.ending, view.ticks, view.pieces) for view in first.seats]}"]
        if encode(first.replay) != encode(second.replay):
            found.append("desync: the replays differ")
        playback, sent = Playback(first.replay, "duel"), [0, 0]
        for events in playback.play(playback.length):
            for event in events if playback.match.tick <= self._landed_by else ():
                sent[event.seat] += event.sent if isinstance(event, Attacked) else 0
        if not first.winner == second.winner == playback.match.winner:
            found.append("winner: they disagree")
        last = self._landed_by + first.replay.header.countdown
        taken = [
            sum(each.rows for step, _, each in stream.commands() if isinstance(each, Attack) and step <= last)
            for stream in first.replay.streams
        ]
        # Rows that crossed are missing from both sides alike.
        self.crossed = sent[0] - taken[1]
        if self.crossed != sent[1] - taken[0] or self.crossed < 0 or (self.crossed and not first.rules.garbage.cancel):
            found.append(f"attack: sent {sent}, taken {taken}")
        self.attack = sum(sent)
        return found
