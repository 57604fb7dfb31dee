"""Gets the search compiled once, and keeps the result where the user can write.

Importing this module does not import numba. `use_cache` must run before anything imports `systems.bot`.
"""

import atexit
import contextlib
import gc
import hashlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import components
import systems
from game.base.folders import SHIPPED, cache_folders
from game.base.processes import FROZEN, yield_to_frames
from game.loading.rules import DEFAULT_RULES, build_rules

_SHARED_FOLDER = "STACKWRIGHT_BOT_CACHE"


@cache
def use_cache() -> Path:
    """Points numba at this version's own folder, which child processes inherit."""
    folder = Path(os.environ.get(_SHARED_FOLDER) or _writable_folder())
    os.environ[_SHARED_FOLDER] = os.environ["NUMBA_CACHE_DIR"] = str(folder)
    return folder


def is_compiled() -> bool:
    return (use_cache() / "ready").exists()


def load_search() -> None:
    """Makes the search ready in this process: about a second from the cache, and far longer without."""
    use_cache()
    from game.bots.seating import rehearse

    rehearse(build_rules(SHIPPED / "rules" / f"{DEFAULT_RULES}.toml"))
    with contextlib.suppress(OSError):
        (use_cache() / "ready").touch()


@cache
def start_compiling() -> multiprocessing.process.BaseProcess:
    """Compiling holds the interpreter lock, so one process of its own does it for all who ask."""
    use_cache()
    process = multiprocessing.get_context("spawn").Process(target=_compile, daemon=True)
    process.start()
    return process


def prepare_for_command() -> None:
    """Loads the search, first compiling it if need be, behind a note on stderr."""
    if not is_compiled():
        print("Compiling the bot. This happens once, and takes about half a minute.", file=sys.stderr, flush=True)
        # The compiler's memory leaves with its process.
        start_compiling().join()
    load_search()


def _compile() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield_to_frames()
    load_search()


def _writable_folder() -> Path:
    # numba notices a change only in a function's own file, so the folder is named for all that goes into it.
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {systems.__file__}".encode())
    if FROZEN:  # here numba goes by the program's file instead, and compiles again when that differs
        digest.update(f"{sys.executable} {Path(sys.executable).stat().st_mtime_ns}".encode())
    bot, data = Path(systems.__file__).parent / "bot", Path(components.__file__).parent
    for source in [*sorted(bot.glob("*.py")), data / "bot.py", data / "units.py"]:
        with contextlib.suppress(OSError):
            digest.update(source.read_bytes())
    for place in cache_folders():
        folder = place / f"bot-{digest.hexdigest()[:16]}"
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    temporary = tempfile.mkdtemp(prefix="stackwright-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return Path(temporary)


class SearchLoader:
    """Does the same as `prepare_for_command` in the background, so that a window stays alive."""

    def __init__(self) -> None:
        self.ready = False
        self.error = ""
        self.compiling = not is_compiled()
        self._started = time.monotonic()
        self._compiler = start_compiling() if self.compiling else None
        threading.Thread(target=self._load, daemon=True).start()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def _load(self) -> None:
        if self._compiler:
            self._compiler.join()
        try:
            load_search()
            import_module("game.bots.seating")
        except Exception as error:  # numba has many of its own, and a thread's would go unseen
            self.error = str(error) or type(error).__name__
        else:
            # numba brings a great many objects, and collections that walk them would cost frames.
            gc.freeze()
            self.ready = True
