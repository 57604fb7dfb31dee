"""The desktop window. Importing this package loads no graphics library; `run_window` does."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

from game.base.text import printable
from game.profile.profile import Profile
from game.ui.shell import Opening

_NO_DISPLAY = "Stackwright found no display to open its window on. Start it from a desktop session."
_NO_GL = "Stackwright needs OpenGL 3.3, which this display does not offer. Update the graphics driver."
_NO_LIBRARY = "Stackwright cannot load a system library for graphics or fonts: {error}."
_ON_LINUX = {
    _NO_DISPLAY: "Or set DISPLAY (over SSH, use ssh -X; on Wayland, install XWayland).",
    _NO_GL: "On Debian or Ubuntu: sudo apt install libgl1-mesa-dri",
    _NO_LIBRARY: "On Debian or Ubuntu: sudo apt install libgl1 libgl1-mesa-dri libxrender1 libfontconfig1",
}
_ELSEWHERE = "To play with no window, add --terminal."
# We decode sounds and pictures before pyglet sees them, and its search for these takes a tenth of the launch.
_NEEDLESS_CODECS = ("pyglet.media.codecs.ffmpeg_lib", "pyglet.image.codecs.gdkpixbuf2")


def run_window(profile: Profile, opening: Opening | None, without_display: Callable[[], int] | None = None) -> int:
    """Shows the menu, or else what `opening` does, until the player leaves. Returns the exit code.

    If there is no display, `without_display` runs in place of the error.
    """
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        return _refuse(_NO_DISPLAY, without_display)
    for codec in _NEEDLESS_CODECS:
        sys.modules.setdefault(codec, None)  # type: ignore[arg-type]  # None bars an import
    try:
        with _libraries_hushed():
            from game.window.app import App

            app = App(profile)
    except Exception as error:
        advice = _advice_for(error)
        if advice is None:
            raise
        cause = printable(str(error)).rstrip(".")
    else:
        app.play(opening)
        return 0
    return _refuse(advice, without_display, cause)


def _refuse(advice: str, without_display: Callable[[], int] | None, cause: str = "") -> int:
    if without_display and advice == _NO_DISPLAY:
        return without_display()
    print(advice.format(error=cause), _ON_LINUX[advice] if sys.platform == "linux" else _ELSEWHERE, file=sys.stderr)
    return 1


def _advice_for(error: Exception) -> str | None:
    # By name, because the modules that define these may be the ones that failed to load.
    names = {kind.__name__ for kind in type(error).__mro__}
    if "NoSuchDisplayException" in names:
        return _NO_DISPLAY
    if names & {"ContextException", "NoOpenGLException", "ConfigException", "GLException", "MissingFunctionException"}:
        return _NO_GL
    if isinstance(error, ImportError | AttributeError | OSError) and not isinstance(error, ModuleNotFoundError):
        return _NO_LIBRARY
    return None


@contextlib.contextmanager
def _libraries_hushed() -> Iterator[None]:
    """Sound and graphics drivers write to stderr as they probe for devices that are not there."""
    try:
        saved = os.dup(2)
    except OSError:  # no console
        yield
        return
    with open(os.devnull, "wb") as sink:  # noqa: PTH123
        os.dup2(sink.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
