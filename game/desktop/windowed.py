"""`stackwright-gui`: the same program for a start from an icon, where nobody sees stderr."""

import contextlib
import io
import sys
import traceback
from collections.abc import Sequence
from typing import TextIO

from game import cli
from game.text import printable

_LINES_SHOWN = 12


class _Transcript(io.StringIO):
    """Keeps what is written, and passes it on."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        if self._stream:
            with contextlib.suppress(OSError):
                self._stream.write(text)
        return super().write(text)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the program and returns its exit code. If it fails, a message box and a file say why."""
    if sys.stderr and sys.stderr.isatty():
        return cli.main(arguments)
    with contextlib.redirect_stderr(_Transcript(sys.stderr)) as transcript:
        try:
            code = cli.main(arguments)
        except SystemExit as stop:
            code = 1 if stop.code else 0
        except Exception:
            traceback.print_exc()
            code = 1
    if code and (errors := transcript.getvalue().strip()):
        _report(errors)
    return code


def _report(errors: str) -> None:
    from game.desktop.message_box import show_error
    from game.folders import user_data

    lines = errors.splitlines()[-_LINES_SHOWN:]
    with contextlib.suppress(OSError):
        path = user_data() / "last-error.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(errors + "\n", encoding="utf-8", errors="backslashreplace")
        lines += ["", f"The whole message is in {path}"]
    show_error("\n".join(map(printable, lines)))


if __name__ == "__main__":
    sys.exit(main())
