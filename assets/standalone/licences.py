"""Gathers the licences of all that the standalone build carries."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def write_licences(folder: Path, contents: Iterable[str], libraries: Iterable[str]) -> None:
    """`contents` are the bundled modules and files; `libraries`, patterns for the system's among them."""
    folder.mkdir()
    owners = packages_distributions()
    names = {name for item in contents for name in owners.get(re.split(r"[./\\]", item)[0], ())}
    # PyInstaller's bootloader is in the program too.
    for name in sorted((names | {"pyinstaller"}) - {"stackwright"}):
        (folder / f"{name}.txt").write_text(_licence_of(distribution(name)), encoding="utf-8")
    shutil.copy(Path(__file__).with_name("liberation-fonts.txt"), folder)
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")) / "LICENSE.txt"
    _copy_first([python], folder / "python.txt")
    if sys.platform == "linux":
        for name in (pattern.partition(".")[0] for pattern in libraries):
            _copy_first(sorted(Path("/usr/share/doc").glob(f"{name}*/copyright")), folder / f"{name}.txt")


def _licence_of(package: Distribution) -> str:
    files = [file for file in package.files or () if _LICENCE_NAME.match(file.name) and ".py" not in file.suffix]
    texts = [f"== {file}\n\n{Path(str(file.locate())).read_text('utf-8', 'replace')}" for file in files]
    # Some packages, arcade among them, have their own text in their metadata only.
    texts = [*package.metadata.get_all("License", []), *texts]
    if not texts:
        print(f"Warning: {package.name} has no licence text. Add it before sharing the build.", file=sys.stderr)
    return "\n\n".join([f"{package.name} {package.version}", *texts])


def _copy_first(candidates: list[Path], target: Path) -> None:
    if source := next(filter(Path.is_file, candidates), None):
        shutil.copy(source, target)
    else:
        print(f"Warning: found no licence for {target.stem}. Add it before sharing the build.", file=sys.stderr)
