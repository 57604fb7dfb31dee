"""Finds a file by name or by path."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.base.errors import refuse
from game.base.folders import SHIPPED, user_config
from game.base.text import did_you_mean, listing
from game.loading.packs import installed_packs, is_pack_of, pack_around, within_pack

_NOUNS = {
    "rules": "ruleset",
    "modes": "mode",
    "themes": "theme",
    "keys": "key preset",
    "bots": "bot",
    "puzzles": "puzzle",
    "openers": "opener",
}


def entry_named(folder: Path, name: str) -> Path:
    """A folder's entry in whatever letter case it has, or the plain path if there is none."""
    if not os.path.lexists(folder / name):
        return next((entry for entry in _entries(folder) if entry.name.lower() == name.lower()), folder / name)
    return folder / name


def search_path(folder: str) -> list[Path]:
    """The user's files come before the shipped ones."""
    return [entry_named(user_config(), folder), SHIPPED / folder]


def installed(folder: str) -> dict[str, Path]:
    """By name: the shipped files, then the user's, then those that came with the mod of a pack."""
    own, shipped = search_path(folder)
    found = _toml_files(shipped) | _packed_mods(folder) | _toml_files(own)
    for pack in installed_packs():
        for name, path in _toml_files(pack / folder).items():
            if not is_pack_of(pack, folder, name):
                # These take no other file's place, not even a puzzle's, whose name `--rules` takes too.
                taken = name in found or (folder == "rules" and name in installed("puzzles"))
                found.setdefault(f"{pack.name.partition('-')[2]}-{name}" if taken else name, path)
    return found


def is_shipped(path: Path) -> bool:
    return path.parent.parent == SHIPPED


def is_path(reference: str) -> bool:
    return reference.lower().endswith(".toml") or "/" in reference or "\\" in reference


def find(
    folder: str,
    reference: str | Path,
    base: Path | None = None,
    places: Iterable[Path] | None = None,
    skip: Path | None = None,
    companion: bool = False,
) -> Path:
    """The file for a name, looked up in `places`, or for a path, relative to `base`.

    `skip` is passed over, so that a user's modern.toml can extend the shipped one.
    From a `base` in a pack, only shipped files and the pack's are found, and for a `companion` the pack's come first.
    Raises ConfigError if there is none.
    """
    text = str(reference)
    name = text.strip().lower()
    pack = pack_around(base) if base else None
    if isinstance(reference, Path) or is_path(text):
        path = _in_pack(pack, base, text) if pack and base else in_any_case(base or Path(), text)
        if os.path.lexists(path):
            return path
        if len(Path(text).parts) > 1:
            raise refuse(path, "there is no such file.")
        name = name.removesuffix(".toml")
    choices: dict[str, Path] = {}
    for files in _pack_shelves(pack, folder, companion) if pack else _shelves(folder, places):
        if name in files and files[name] != skip:
            return files[name]
        choices |= files
    if skip and name in choices:
        return skip
    if folder == "rules" and not pack and name in (puzzles := installed("puzzles")):  # a puzzle is a ruleset
        return puzzles[name]
    hint = did_you_mean(name, choices)
    raise refuse(text, f"there is no {_NOUNS[folder]} of this name.{hint} Installed: {listing(sorted(choices))}.")


def find_any(reference: str) -> list[Path]:
    """The file at a path, or else those of every kind that have the name. `themes/dark` names one kind.

    Raises ConfigError if there is none.
    """
    path = in_any_case(Path(), reference)
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
        return [path]
    kind, _, name = reference.strip().lower().replace("\\", "/").removesuffix(".toml").rpartition("/")
    places = [installed(folder) for folder in _NOUNS if kind in ("", folder)]
    places += [] if kind else [_toml_files(user_config())]  # the settings
    if found := [files[name] for files in places if name in files]:
        return found
    if not places or os.path.lexists(path):
        return [path]  # reading it says what is wrong
    hint = did_you_mean(name, [name for files in places for name in files])
    raise refuse(reference, f"there is no such file, and nothing of this name is installed.{hint}")


def in_any_case(base: Path, text: str) -> Path:
    if os.path.lexists(base / text):
        return base / text
    path = base
    # A mod written on Windows may use either slash and any letter case.
    for part in Path(os.path.expanduser(text.replace("\\", "/").replace("\0", ""))).parts[:64]:  # noqa: PTH111
        path = entry_named(path, part)
    return path


def _shelves(folder: str, places: Iterable[Path] | None) -> Iterator[dict[str, Path]]:
    """The files of each place. A pack's mod counts as the user's, and what came with it is last."""
    usual = search_path(folder)
    places = usual if places is None else list(places)
    for place in places:
        yield _toml_files(place)
        if place == usual[0]:
            yield _packed_mods(folder)
    if usual[0] in places:
        yield installed(folder)


def _pack_shelves(pack: Path, folder: str, own_first: bool) -> Iterator[dict[str, Path]]:
    """Never the user's files, so that a pack plays the same for everyone."""
    folders = ("rules", "puzzles") if folder == "rules" else (folder,)
    roots = (pack, SHIPPED) if own_first else (SHIPPED, pack)
    return (_toml_files(root / each) for root in roots for each in folders)


def _in_pack(pack: Path, base: Path, text: str) -> Path:
    inner = within_pack(pack, base, text)
    if inner is None:
        raise refuse(text, "a file in a pack cannot name one outside it.")
    return in_any_case(pack, f"./{inner.as_posix()}")


def _packed_mods(folder: str) -> dict[str, Path]:
    packs = (pack for pack in installed_packs() if pack.name.startswith(folder))
    files = ((pack, name, path) for pack in packs for name, path in _toml_files(pack / folder).items())
    return {name: path for pack, name, path in files if is_pack_of(pack, folder, name)}


def _toml_files(folder: Path) -> dict[str, Path]:
    entries = _entries(folder)
    return {path.stem.lower(): path for path in entries if path.suffix.lower() == ".toml" and path.name[0] != "."}


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=os.path.normcase)
    except (OSError, ValueError):
        return []
