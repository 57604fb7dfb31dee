"""What the environment says of the terminal, and keeping stray output off it."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator

_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


def wants_color() -> bool:
    return not os.environ.get("NO_COLOR")


def shows_unicode() -> bool:
    # Python writes UTF-8 under the C locale too, and then puts a locale of its own in LC_CTYPE.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in _COERCED_LOCALES
    variables = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), "")
    codeset = name.partition(".")[2].partition("@")[0]
    return _is_utf8(sys.stdout.encoding) and name not in ("C", "POSIX") and (not codeset or _is_utf8(codeset))


def _is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"


def silence(descriptor: int) -> None:
    with open(os.devnull, "wb") as sink:  # noqa: PTH123
        os.dup2(sink.fileno(), descriptor)


@contextlib.contextmanager
def stderr_held_back() -> Iterator[None]:
    """What is written to it meanwhile appears afterwards. What child processes write is dropped."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    held, saved = io.StringIO(), os.dup(2)
    silence(2)
    try:
        with contextlib.redirect_stderr(held):
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        try:
            print(held.getvalue(), end="", file=sys.stderr, flush=True)
        except OSError:  # the terminal has gone
            silence(2)
