"""How a pack is laid out, and where the installed ones lie. docs/sharing.md describes it."""

import posixpath
import re
from pathlib import Path

from game.base.folders import user_config

MANIFEST = "stackwright-pack.toml"
PARENTS = "parents"
FOLDERS = ("rules", "modes", "puzzles", "themes", "bots", "keys", "openers")
_LONGEST_NAME = 200
_RESERVED = re.compile(r'[<>:"/\\|?*]|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)', re.IGNORECASE)


def pack_folder(folder: str, name: str) -> Path:
    """Where the pack of a mod is installed."""
    return user_config() / "packs" / f"{folder}-{name.lower()}"


def is_pack_of(pack: Path, folder: str, name: str) -> bool:
    """Whether this is the installed pack's own mod, and not a file that came with it."""
    return pack.name == f"{folder}-{name}"


def installed_packs() -> list[Path]:
    """The oldest first, so that a new pack takes no name from another."""
    try:
        manifests = [(path.stat().st_mtime_ns, path) for path in user_config().glob(f"packs/[!.]*/{MANIFEST}")]
    except (OSError, ValueError):
        return []
    return [path.parent for _, path in sorted(manifests)]


def pack_around(folder: Path) -> Path | None:
    """The pack of which this is one of the folders."""
    folder = folder.absolute()
    if folder.name not in FOLDERS:
        return None
    root = folder.parent.parent if folder.parent.name == PARENTS else folder.parent
    return root if (root / MANIFEST).exists() else None


def within_pack(pack: Path, folder: Path, reference: str) -> Path | None:
    """Where a path leads from one of a pack's folders, or None if that is outside. It does not touch the disk."""
    text = reference.replace("\\", "/")
    inner = posixpath.normpath(posixpath.join(folder.absolute().relative_to(pack).as_posix(), text))
    # A NUL or a trailing space is dropped on the way to the disk, which could turn a harmless part into "..".
    plain = inner == "." or all(map(is_portable, inner.split("/")))
    return Path(inner) if plain and not text.startswith("~") else None


def is_portable(name: str) -> bool:
    """Whether every system takes it as it is, for a file that is not hidden."""
    usable = name.isprintable() and 0 < len(name.encode()) <= _LONGEST_NAME
    return usable and name == name.strip(". ") and not _RESERVED.search(name)
