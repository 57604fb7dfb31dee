"""Loads the compiled search, and first has it compiled if the cache lacks it. Importing this is quick."""

import gc
import sys
import threading
from collections.abc import Callable
from importlib import import_module

from game.base.errors import refuse
from game.bots.cache import MachineCode, cached_files, read_code
from game.bots.compile_process import Compilation, start_compiling

_POLL_SECONDS = 0.1

_loaded: list[MachineCode] = []


def is_compiled() -> bool:
    """Whether the code suits this processor shows only as it is loaded."""
    return any(map(read_code, cached_files()))


def loaded_code() -> MachineCode | None:
    return next(iter(_loaded), None)


def load_search(code: MachineCode | None = None) -> bool:
    """From the cache, unless it is given. Returns whether there was any for this processor.

    Until then the search runs uncompiled.
    """
    for candidate in () if _loaded else filter(None, [code] if code else map(read_code, cached_files())):
        from game.bots import machine_code

        if machine_code.runs_here(candidate):
            machine_code.install(candidate)
            _loaded.append(candidate)
            break
    return bool(_loaded)


def compile_if_missing(notify: Callable[[str], None]) -> None:
    if not is_compiled() and (note := start_compiling().note):
        notify(note)


def prepare_for_command() -> None:
    """Loads the search, first compiling it if need be, behind a note and a bar on stderr. Raises ConfigError."""
    if load_search():
        return
    from tqdm import tqdm

    compilation = Compilation(gently=False)
    print(compilation.note or "Compiling the bot. This happens once.", file=sys.stderr, flush=True)
    with tqdm(total=100, leave=False, disable=None, bar_format="{l_bar}{bar}|") as bar:
        while not compilation.finished.wait(_POLL_SECONDS):  # in slices, or Windows would hold back Ctrl+C
            bar.update(int(100 * compilation.progress) - bar.n)
    if compilation.error:
        raise refuse("The bot cannot be started", compilation.error)
    load_search(compilation.code)


class SearchLoader:
    """Does the same as `prepare_for_command` in the background, so that a window stays alive.

    Loading costs frames, so it happens only while someone asks whether it is `ready`.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.compilation: Compilation | None = None
        self._notify, self._error = notify, ""
        self._ready = False
        self._thread: threading.Thread | None = None

    @property
    def error(self) -> str:
        return self._error or (self.compilation.error if self.compilation else "")

    @property
    def ready(self) -> bool:
        busy = (self._thread and self._thread.is_alive()) or (self.compilation and not self.compilation.code)
        if not (self._ready or busy or self.error):
            self._thread = threading.Thread(target=self._load, daemon=True)
            self._thread.start()
        return self._ready

    def _load(self) -> None:
        try:
            if load_search(self.compilation.code if self.compilation else None):
                import_module("game.bots.seating")
                gc.freeze()  # or collections would walk all that was imported
                self._ready = True
            else:
                compilation = start_compiling()
                if compilation.note:
                    self._notify(compilation.note)
                self.compilation = compilation
        except Exception as error:  # a thread's would go unseen
            self._error = str(error) or type(error).__name__
