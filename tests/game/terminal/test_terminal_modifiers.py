import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import blessed
import pytest

from game.terminal import console
from game.terminal.loop import Loop
from tests.support.terminal import Player

CTRL_DOWN, C_UNDER_CTRL = "\x1b[57442;5u", "\x1b[99;5u"


@pytest.mark.parametrize(("keys", "leaves"), [("", True), ('soft_drop = "LCtrl"\nflip = "C"', False)])
def test_ctrl_c_gives_way_to_keys_that_the_player_chose(write, keys, leaves):
    write("home/settings.toml", "[keys]\n" + keys)
    player = Player().start()
    loop = Loop(player.app, MagicMock(colors=0))
    for event in loop._keyboard.feed("\x1b[?15u" + CTRL_DOWN + C_UNDER_CTRL):
        loop._take(event)
    player.frames(1)
    assert (player.app.leaving, player.seat.falling[1].state) == (leaves, 3 if leaves else 2)  # Ctrl turns by default


@pytest.mark.parametrize(("typed", "left"), [("\0", ""), ("\0\0z", "z")])
def test_shift_alone_is_no_input_in_a_windows_console(monkeypatch, typed, left):
    """There, a read waits until a character comes."""
    queue = [SimpleNamespace(EventType=1, Event=MagicMock(KeyEvent=SimpleNamespace(uChar=mark))) for mark in typed]
    records = SimpleNamespace(peek=lambda: queue[0], read=lambda: queue.pop(0))
    monkeypatch.setitem(sys.modules, "jinxed", SimpleNamespace(win32=SimpleNamespace(ConsoleInput=lambda _: records)))
    monkeypatch.setattr(blessed.Terminal, "__init__", lambda self: setattr(self, "_keyboard_fd", 0))
    monkeypatch.setattr(blessed.Terminal, "kbhit", lambda *_: bool(queue))
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    assert console._open_terminal().kbhit(0) == bool(left)
    assert "".join(record.Event.KeyEvent.uChar for record in queue) == left
