"""Online play on loopback, through a proxy that adds faults. `keys` and `frames` need a display.

`python -m tests.benchmarks.online [PART ...] [--rounds N]`; docs/online.md has the method.
"""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections import Counter

from components.commands import Button, Resign
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.speed import at_speed
from game.formats.replay.playback import Playback
from game.online.address import Address
from game.online.client.link import Arrived
from game.online.client.visit import Guest
from game.online.protocol import Sent, read_from_server
from game.online.server.gate import Server
from tests.benchmarks import report
from tests.support.online import ROOMY, VOLLEYS, Duel, game_with, run_until, visit
from tests.support.proxy import Proxy

DUELS_AT_ONCE = 12
BUSY_ROOMS, SECONDS, ATTACKS, ROOMS = 12, 30, 600, 1000
PIECES_A_SECOND = 2.5
SPAWN = multiprocessing.get_context("spawn")


def _serve(pipe):
    """As `serve` does, but for the limits on one address. It answers the pipe with its CPU time and memory."""

    async def serve():
        server = Server(ROOMY._replace(countdown=60))
        async with server.listening("127.0.0.1", 0) as port:
            gc.freeze()
            pipe.send(port)
            while await asyncio.to_thread(pipe.recv):
                with open("/proc/self/statm") as pages:  # noqa: PTH123
                    resident = int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
                pipe.send((time.process_time(), resident, len(server.rooms)))

    sys.setswitchinterval(0.001)
    asyncio.run(serve())


@contextlib.contextmanager
def apart(work, *arguments):
    """Runs it in another process, until the pipe that it is given says False."""
    ours, theirs = SPAWN.Pipe()
    process = SPAWN.Process(target=work, args=(theirs, *arguments), daemon=True)
    process.start()
    try:
        yield ours
    finally:
        ours.send(False)
        process.join(10)
        process.kill()


def usage(server):
    server.send(True)
    return server.recv()


def bot_guests(port, room, count, game):
    bot = Entrant(at_speed(load_bot("normal"), PIECES_A_SECOND))
    return [visit(port, "Bot", game, room, bot=bot) for _ in range(count)]


class Regulars:
    """Bots that play round after round, once their room has so many seated."""

    def __init__(self, visits, seated):
        self.visits, self._seated = visits, seated

    def advance(self):
        for each in self.visits:
            assert not each.end, each.end
            each.advance()
            if each.lobby and sum(not member.watching for member in each.lobby.members) >= self._seated:
                each.stay_ready()


def _load(pipe, port, rooms, bots, seated):
    prepare_for_command()
    game = game_with()
    parts = [Regulars(bot_guests(port, f"busy-{room}", bots, game), seated) for room in range(rooms)]
    run_until(lambda: all(each.lobby for part in parts for each in part.visits), *parts)
    pipe.send(True)
    run_until(pipe.poll, *parts, seconds=1200)


def rounds(options):
    games = [game_with(VOLLEYS | {"garbage.cancel": cancel}) for cancel in (True, False)]
    seeds, playing, totals = list(range(options.rounds)), [], Counter()

    def all_played():
        for duel in [duel for duel in playing if duel.done]:
            problems = duel.problems()
            for words in problems:
                report(f"  {duel.visits[0].address.room}: {words}", "")
            totals.update(clean=not problems, away=duel.went_away, rows=duel.attack, crossed=duel.crossed)
            duel.close()
            playing.remove(duel)
        if seeds and len(playing) < DUELS_AT_ONCE:
            seed = seeds.pop()
            playing.append(Duel(port, games[seed % 2], seed))
        for duel in playing:
            duel.advance()
        return not playing

    with apart(_serve) as server:
        port = server.recv()
        run_until(all_played, seconds=60 + 3 * options.rounds)
    clean = f"{totals['clean']} of {options.rounds}"
    report("Rounds with no desync, no lost or doubled attack, one winner", clean, "all")
    report("  in which a seat was away", totals["away"])
    report("  rows sent, and rows that crossed", f"{totals['rows']}, {2 * totals['crossed']}")


def journey(_):
    """From the sender's `send` to the target's socket, so the time on loopback and in both clients' threads counts."""
    game = game_with(VOLLEYS | {"garbage.delay_ms": 60_000, "garbage.cancel": False})
    with apart(_serve) as server, apart(_load, port := server.recv(), BUSY_ROOMS, 2, 2) as load:
        load.recv()
        pair = Regulars([visit(port, "Probe", game, "probe") for _ in range(2)], 2)
        run_until(lambda: all(each.match and each.match.tick > 0 for each in pair.visits), pair)
        sender, target = pair.visits
        ((seat, own),), events, times, sent_at = sender.match.own.items(), target._link.events, [], []

        def send(play, onward=own._send):
            sent_at[:] = sent_at or [time.monotonic()]
            onward(play)

        def attack_in_hand():
            arrivals = (each for each in list(events) if isinstance(each, Arrived))
            return next((each for each in arrivals if isinstance(read_from_server(each.text), Sent)), None)

        own._send = send
        while len(times) < ATTACKS and not sender.match.over:
            time.sleep(0.05)
            pair.advance()
            before = own.view.sent
            sender.match.tap(Button.HARD_DROP, seat)
            sent_at.clear()
            sender.match.step()
            if own.view.sent > before:
                times.append((run_until(attack_in_hand).at - sent_at[0]) * 60)
        for each in pair.visits:
            each.close()
    median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    report(f"The journeys of {len(times)} attacks beside {2 * BUSY_ROOMS} seats, in ticks: median", f"{median:.2f}")
    report("  99th percentile", f"{worst:.2f}", "under 2")


def capacity(_):
    prepare_for_command()
    with apart(_serve) as server:
        port, game = server.recv(), game_with()
        parts = [Regulars(bot_guests(port, f"busy-{room}", 2, game), 2) for room in range(BUSY_ROOMS)]
        visits = [each for part in parts for each in part.visits]
        run_until(lambda: all(each.match and each.match.tick > 0 for each in visits), *parts)
        began, (used, *_) = time.monotonic(), usage(server)
        run_until(lambda: time.monotonic() > began + SECONDS, *parts, seconds=2 * SECONDS)
        seats = len(visits) * (time.monotonic() - began) / (usage(server)[0] - used)
        for part in parts:
            (seat,) = (match := part.visits[0].match).own
            match.send(Resign(), seat)
        run_until(lambda: all(each.finished for each in visits), *parts)
        replays = [match.replay for part in parts for match in part.visits[0].finished]
        for each in visits:
            each.close()
    began = time.thread_time()
    for replay in replays:
        list(Playback(replay, "").play(replay.header.steps))
    multiple = sum(replay.header.steps for replay in replays) / 60 / (time.thread_time() - began)
    report("Verifying those duels, against real time", f"{multiple:.0f}×")
    report("Seats that one core serves", f"{seats:.0f}", f"at least {multiple / 5:.0f}")


def traffic(_):
    prepare_for_command()
    for seats in (2, 8):
        with apart(_serve) as server:
            port, game = server.recv(), game_with()
            player, watcher = Proxy(port), Proxy(port)
            guests = bot_guests(player.port, "main", 1, game) + bot_guests(port, "main", seats - 1, game)
            room = Regulars([*guests, visit(watcher.port, "Watcher", game, watch=True)], seats)
            run_until(lambda: all(each.match for each in room.visits), room)  # noqa: B023
            end, player.bytes, watcher.bytes = time.monotonic() + SECONDS, 0, 0
            run_until(lambda: time.monotonic() > end, room, seconds=2 * SECONDS)  # noqa: B023
            for whose, proxy in (("player", player), ("watcher", watcher)):
                rate = f"{proxy.bytes / SECONDS / seats / 1000:.2f} KB"
                report(f"A {whose}'s traffic in a room of {seats}, a second and seat", rate, "under 3 KB")
            for each in room.visits:
                each.close()


def memory(_):
    """Each room gets rules of its own and starts a round."""
    with apart(_serve) as server:
        port, sizes, usual = server.recv(), [], game_with()
        for batch in range(0, ROOMS, 10):
            parts = []
            for number in range(batch, batch + 10):
                game = usual.model_copy(update={"rules": usual.rules | {"name": f"Rules {number}"}})
                parts.append(Regulars([visit(port, "Guest", game, f"room-{number}") for _ in range(2)], 2))
            visits = [each for part in parts for each in part.visits]
            run_until(lambda: all(each.match for each in visits), *parts)  # noqa: B023
            for each in visits:
                each.close()
            run_until(lambda: not usage(server)[2])
            sizes.append(usage(server)[1] / 2**20)
    marks = ", ".join(f"{sizes[count // 10 - 1]:.1f}" for count in (ROOMS // 5, ROOMS // 2, ROOMS))
    report(f"The server's MB after {ROOMS // 5}, {ROOMS // 2} and {ROOMS} rooms", marks, "flat")


def _enter(app, port, room, game):
    from game.ui.flows.online.room import join

    join(app, Address("127.0.0.1", port, room), Guest("Player", game))


def _keys_once(pipe, port):
    """In a process of its own, as pyglet's loop runs once. Without a port, offline."""
    from game.loading.document import Document
    from game.loading.setup import load_setup
    from game.session.plan import GamePlan
    from tests.benchmarks.latency import watch_presses

    still = {"gravity.frames_per_row": [1e9]}
    game = game_with(still)

    def offline(app):
        app.profile.change("player1", "left", ("Left",))
        app.profile.change("player1", "right", ("Right",))
        app.profile.change("player2", "left", ("A",))
        app.profile.change("player2", "right", ("D",))
        settings = [Document.from_setting(*each) for each in still.items()]
        app.go.start(GamePlan(load_setup("modern", "versus", settings), bots=(None, None)))

    def online(app):
        _enter(app, port, "main", game)
        while not hasattr(app.current, "session"):
            app.advance(1 / 60)
            app.room.visit.stay_ready()
            time.sleep(1 / 60)

    pipe.send(watch_presses(online if port else offline, 60, (800, 450))[:2])


def _opponent(pipe, port):
    other = Regulars([visit(port, "Other", game_with({"gravity.frames_per_row": [1e9]}))], 2)
    run_until(pipe.poll, other, seconds=600)


def keys(_):
    with apart(_serve) as server, apart(_opponent, port := server.recv()):
        for title, through in (("Offline", None), ("At a round trip of 300 ms", Proxy(port, 0.15).port)):
            ours, theirs = SPAWN.Pipe()
            process = SPAWN.Process(target=_keys_once, args=(theirs, through))
            process.start()
            assert ours.poll(120)
            ticks, on_time = ours.recv()
            process.join()
            report(f"{title}: shown in the first frame after the next tick", f"{on_time} of {len(ticks)}", "the same")
            report("  ticks from the press to the swap, mean", f"{statistics.mean(ticks):.2f}", "the same")


def frames(_):
    from game.profile.profile import Profile
    from game.window.app import App
    from tests.benchmarks.window import BareScene, frame_costs

    class Paced:
        """By the clock, so a slow renderer gives each frame more ticks. Keep the screen small."""

        def __init__(self, draw):
            self._draw, self._last = draw, time.perf_counter()

        def frame(self):
            time.sleep(max(0, self._last + 1 / 60 - time.perf_counter()))
            last, self._last = self._last, time.perf_counter()
            self._draw(self._last - last)

    def eight_boards(seconds):
        app.advance(seconds)
        app.on_draw()
        app.room.visit.stay_ready()

    with apart(_serve) as server, apart(_load, port := server.recv(), 1, 7, 8) as load:
        load.recv()
        app = App(Profile(mute=True))
        _enter(app, port, "busy-0", game_with())
        ours, bare = Paced(eight_boards), BareScene(app)
        run_until(lambda: ours.frame() or (hasattr(app.current, "session") and app.current.session.match.tick > 60))
        gc.freeze()
        match, ticks, costs = app.current.session.match, app.current.session.match.tick, frame_costs(app, ours)
        playing, ticks = sum(not view.over for view in match.seats), match.tick - ticks
        base = statistics.mean([frame_costs(app, Paced(lambda _: bare.frame())) for _ in range(2)][1])
        app.wind_up()
    report(f"Eight boards ({playing} in play at the end), ticks a frame", f"{ticks / len(costs):.2f}")
    report("  CPU a frame, against the bare scene", f"{statistics.mean(costs) / base:.2f}×", "at most 2×")


PARTS = {part.__name__: part for part in (rounds, journey, capacity, traffic, memory, keys, frames)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=1000)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"STACKWRIGHT_HOME": home, "STACKWRIGHT_NETWORK": "127.0.0.1"}
        for name in chosen.parts or PARTS:
            PARTS[name](chosen)
