from types import SimpleNamespace
from unittest.mock import MagicMock

from game.terminal import loop


def test_a_key_is_taken_as_it_comes_and_the_frame_still_waits(monkeypatch):
    happened = []
    clock = SimpleNamespace(perf_counter=iter([0, 0, 3, 3, 10]).__next__, sleep=happened.append)
    monkeypatch.setattr(loop, "time", clock)
    console = MagicMock(colors=0, lost=False, read=lambda: "x", **{"wait.side_effect": [True, False]})
    loop.Loop(MagicMock(current=None, key=lambda key: happened.append(key.name)), console)._wait_until(12)
    assert happened == ["X", 2]
