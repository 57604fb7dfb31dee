"""What goes into the standalone build, and what stays out."""

import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.metadata import files
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each of these imports some of its modules by name, which PyInstaller cannot follow.
_WHOLE_PACKAGES = [
    *("game", "systems", "components", "pyglet", "blessed", "jinxed", "wcwidth", "chardet"),
    *("websockets", "zeroconf"),
]
# The game reads no such archive, and its bot comes compiled.
# The rest are optional imports of our libraries.
UNUSED_MODULES = [
    *("_bz2", "_lzma", "_uuid", "readline", "_curses", "_curses_panel", "tkinter"),
    *("setuptools", "pkg_resources", "_distutils_hack", "pytest", "hypothesis", "mypy", "rich", "pygments"),
    *("IPython", "matplotlib", "pandas", "scipy", "PIL._avif", "PIL.AvifImagePlugin", "numba", "systems.bot.lowering"),
    "gymnasium",
]
# All other system libraries are the player's own: our copy of libstdc++, say, would break a newer graphics driver.
BUNDLED_SYSTEM_LIBRARIES = ["libffi.*", "libsqlite3.*"]
_DRIVER_LIBRARIES = ("libstdc++.so*", "libgcc_s.so*", "libGL*", "libEGL*", "libX11*", "libz.so*")
_ARCADE_EXTRAS = ("arcade/resources/assets/*", "arcade/*/Kenney/*", "arcade/*_Serif_*", "arcade/*Italic.ttf")


def modules_imported_by_name() -> Iterator[str]:
    """Read from the files, because importing a window's modules needs a display."""
    for package in _WHOLE_PACKAGES:
        folder = package_folder(package)
        for source in sorted(folder.rglob("*.py")):
            if source.stem not in ("__main__", "lowering"):
                yield ".".join(source.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__")
    # tomli's compiled code is in a module beside it, whose name changes with each release.
    yield from (file.name.partition(".")[0] for file in files("tomli") or () if "__mypyc." in file.name)


def shipped_files() -> Iterator[tuple[str, str]]:
    """Each file with the folder that it goes to, laid out as in a wheel."""
    for path in sorted([*(ROOT / "config").rglob("*"), *(ROOT / "assets").rglob("*")]):
        if path.is_file() and path.suffix not in (".py", ".pyc") and ROOT / "assets/standalone" not in path.parents:
            yield str(path), str("game" / path.parent.relative_to(ROOT))


def is_wanted(destination: str) -> bool:
    name = Path(destination).as_posix()
    unwanted = _ARCADE_EXTRAS + (_DRIVER_LIBRARIES if sys.platform == "linux" else ())
    return not any(fnmatch(name, pattern) for pattern in unwanted)


def package_folder(package: str) -> Path:
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise SystemExit(f'The build needs the Python package {package}. Install it with: pip install ".[standalone]"')
    return Path(spec.origin).parent
