"""An outside bot's process. Whatever it does, the game neither hangs nor runs out of memory."""

import contextlib
import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any

import psutil

from game.base.processes import outside_environment
from game.bots.planner import ForfeitError
from game.bots.tbp.tether import Tether

MAX_LINE_BYTES = 1024 * 1024
MAX_UNASKED_MESSAGES = 1000
_QUIT_SECONDS = 0.2
if sys.platform == "win32":
    # Or a game that has no console would open one for the bot.
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


class Child:
    """Every method but `close` raises ForfeitError."""

    def __init__(self, command: Sequence[str]) -> None:
        self._tether: Tether | None = None
        try:
            self._tether = Tether()
            # A session of its own keeps Ctrl+C from it, and lets its whole family be ended.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=outside_environment(),
                start_new_session=True,
                creationflags=_CREATION_FLAGS,
            )
        except (OSError, ValueError) as error:
            self._cut_tether()
            raise ForfeitError(f"could not be started: {getattr(error, 'strerror', None) or error}") from None
        self._family: list[psutil.Process] = []
        self._cpu: dict[int, float] = {}
        self._inbox: queue.SimpleQueue[bytes | str] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()
        self.find_family()

    def send(self, kind: str, **fields: Any) -> None:
        self._outbox.put(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def expect(self, kinds: tuple[str, ...], seconds: float) -> dict[str, Any]:
        """The next message of one of these types. Others are passed over, as the protocol asks."""
        deadline = time.monotonic() + seconds
        for _ in range(MAX_UNASKED_MESSAGES):
            try:
                line = self._inbox.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise ForfeitError(f'sent no "{kinds[0]}" within {seconds:g} seconds') from None
            if isinstance(line, str):
                raise ForfeitError(line)
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                raise ForfeitError(
                    f"sent a line that is not JSON: {line[:60].decode(errors='replace').strip()}"
                ) from None
            if isinstance(message, dict) and message.get("type") in kinds:
                return message
        raise ForfeitError("flooded its output")

    def find_family(self) -> None:
        """A launcher script's children are the real bot."""
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(self._process.pid)
            self._family = [parent, *parent.children(recursive=True)]
        if self._tether:
            self._tether.tie(member.pid for member in self._family)

    def set_running(self, running: bool) -> None:
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                member.resume() if running else member.suspend()

    def cpu_seconds(self) -> float:
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                self._cpu[member.pid] = sum(member.cpu_times()[:2])
        return sum(self._cpu.values())

    def close(self) -> None:
        self.set_running(True)
        self.send("quit")
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_QUIT_SECONDS)
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        self._cut_tether()
        self._process.kill()
        self._process.wait()

    def _cut_tether(self) -> None:
        """That also ends whatever the bot has started since its family was last found."""
        tether, self._tether = self._tether, None
        if tether:
            tether.cut()

    def _read(self) -> None:
        """Ends by putting a text, which says what went wrong, in the inbox."""
        assert self._process.stdout
        with self._process.stdout as pipe:
            waiting_bytes = 0
            while line := pipe.readline(MAX_LINE_BYTES):
                waiting_bytes = len(line) + (0 if self._inbox.empty() else waiting_bytes)
                if waiting_bytes >= MAX_LINE_BYTES:
                    self._inbox.put("flooded its output")
                    return
                self._inbox.put(line if line.strip() else b"{}")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code = self._process.returncode
        self._inbox.put("closed its output" if code is None else f"stopped, with exit code {code}")

    def _write(self) -> None:
        """On a thread, because a bot that stops reading would block the writer."""
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while line := self._outbox.get():
                pipe.write(line)
                pipe.flush()
