"""`serve` as a process."""

import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support import ROOT
from tests.support.server import PATIENCE, SLOW_TO_PLAY, finish_round

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
WITH_ANY_FORMULAS = """
import sys, game.cli, game.formats.stored_rules
game.formats.stored_rules._formula_texts = lambda _: ()
sys.exit(game.cli.main(sys.argv[sys.argv.index("serve") :]))
"""


@posix
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_it_listens_on_loopback_plays_a_round_and_stops_cleanly(program, home, number):
    server = program(python=("-X", "importtime"))
    assert server.first_line == f"Listening on ws://127.0.0.1:{server.port}\n"
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", server.port)]
    pair = server.duel()
    finish_round(*pair)
    server.process.send_signal(number)
    for client in pair:
        assert client.refusal() == ("stopping", "The server is shutting down. Try again in a moment.")
    assert server.process.wait(PATIENCE) == 0
    log = server.log()
    assert "INFO main: round 1 won by 'Ann'\n" in log and "Traceback" not in log
    imported = set(re.findall(r"^import time:.*\| +(\w+)", log, re.MULTILINE))
    assert "websockets" in imported and not imported & {"numba", "llvmlite", "arcade", "pyglet"}
    assert not list(home.iterdir())


def test_a_port_in_use_is_a_clear_error(door):
    command = [sys.executable, "-m", "game", "serve", "--port", str(door.port)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    words = "the server cannot listen here: another program has this port. Stop it, or choose another with --port."
    assert (run.returncode, run.stdout, run.stderr) == (1, "", f"127.0.0.1:{door.port}: {words}\n")


@posix
def test_a_tick_that_would_take_minutes_closes_its_room_alone(program):
    server = program(python=("-c", WITH_ANY_FORMULAS))
    pair, played, left = server.duel(), server.duel("played", **SLOW_TO_PLAY), server.duel("left", **SLOW_TO_PLAY)
    played[0].play(0, 0, 30)
    left[0].send("leave")  # the server plays a last tick for the seat
    assert played[1].refusal()[0] == left[1].refusal()[0] == "costly"
    assert finish_round(*pair)["winner"] == 0
