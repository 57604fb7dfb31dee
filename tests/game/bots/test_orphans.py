"""Nothing that a game starts outlives it."""

import multiprocessing.pool
import subprocess
import sys

import psutil
import pytest

from game.bots.headless import game_player
from tests.support import ROOT
from tests.support.desktop import wait_for

BOT = """
import os, subprocess, sys, time
nap = [sys.executable, "-c", "import time; time.sleep(99)"]
helpers = [subprocess.Popen(nap, start_new_session=apart).pid for apart in (False, True)]
print('{"type": "info", "pids": %s}' % [os.getpid(), *helpers], flush=True)
time.sleep(99)
"""
GAME = f"""
import sys, time
from game.bots.tbp.child import Child
child = Child([sys.executable, "-c", {BOT!r}])
pids = child.expect(("info",), 60)["pids"]
child.find_family()
child.set_running(False)
print(*pids, flush=True)
time.sleep(99)
"""
POOL = """
import os, time
from game.bots import headless
def play(_):
    print(os.getpid(), flush=True)
    time.sleep(99)
headless.load_search, headless.play_game = lambda code: None, play
if __name__ == "__main__":
    with headless.game_player(2) as player:
        list(player([1]))
"""


@pytest.mark.parametrize("script", [GAME, POOL], ids=["a suspended bot and its helpers", "a busy worker"])
def test_killing_the_game_ends(script, write, monkeypatch):
    def ended(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with subprocess.Popen([sys.executable, write("main.py", script)], stdout=subprocess.PIPE) as game:
        family = [psutil.Process(int(pid)) for pid in game.stdout.readline().split()]
        game.kill()
    assert family
    try:
        wait_for(lambda: all(map(ended, family)), 10)
    finally:
        for member in family:
            ended(member) or member.kill()


def test_no_wait_for_a_result_is_endless(monkeypatch):
    """Or Ctrl+C would not break into it on Windows."""
    waits = []

    def next_result(_, timeout=None):
        waits.append(timeout)
        raise multiprocessing.TimeoutError if timeout and len(waits) < 3 else StopIteration

    for name in ("next", "__next__"):
        monkeypatch.setattr(multiprocessing.pool.IMapIterator, name, next_result)
    monkeypatch.setattr(multiprocessing.pool.Pool, "_repopulate_pool_static", staticmethod(lambda *_: None))
    with game_player(2) as play:
        assert list(play([])) == []
    assert len(waits) == 3
    assert all(waits)
