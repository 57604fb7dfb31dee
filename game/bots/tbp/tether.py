"""Ends another program when this one ends, even by `kill -9`. A suspended program cannot notice that for itself."""

import contextlib
import ctypes
import os
import subprocess
import sys
from collections.abc import Iterable

from game.base.processes import outside_environment

if sys.platform == "win32":
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _MAY_ASSIGN = 0x0101  # the rights to set its quota and to end it

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 64-bit Windows lays it out."""

        _fields_ = (("times", ctypes.c_int64 * 2), ("flags", wintypes.DWORD), ("rest", ctypes.c_byte * 124))

    class Tether:
        """A job, whose members Windows ends as its last handle closes."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = self._kernel.OpenProcess.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(self._kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            self._kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )

        def tie(self, pids: Iterable[int]) -> None:
            for pid in pids:
                if process := wintypes.HANDLE(self._kernel.OpenProcess(_MAY_ASSIGN, False, pid)):
                    self._kernel.AssignProcessToJobObject(self._job, process)
                    self._kernel.CloseHandle(process)

        def cut(self) -> None:
            self._kernel.CloseHandle(self._job)
            self._job = wintypes.HANDLE()

else:
    _WATCH = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done'

    class Tether:
        """A shell that reads process groups from a pipe, and ends them as the system closes it."""

        def __init__(self) -> None:
            """Raises OSError."""
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", _WATCH],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=outside_environment(),
                start_new_session=True,
            )
            self._groups: set[int] = set()

        def tie(self, pids: Iterable[int]) -> None:
            """Each must be in a session other than ours."""
            assert self._watcher.stdin
            for pid in pids:
                with contextlib.suppress(OSError):
                    self._groups.add(os.getpgid(pid))
            with contextlib.suppress(OSError):
                self._watcher.stdin.write(" ".join(map(str, self._groups)).encode() + b"\n")

        def cut(self) -> None:
            self._watcher.communicate()
