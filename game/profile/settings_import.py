"""Takes over the handling and keys of another game's settings file, and undoes that."""

import json
from pathlib import Path
from typing import Any

from components.ruleset.timing import OTHER_UNIT
from game.base.errors import refuse
from game.base.files import write_atomically
from game.base.text import printable
from game.formats.tetrio.config import read_config
from game.input.bindings import Bindings, chosen_in
from game.input.key_names import name_of_code
from game.loading.document import Document
from game.profile.profile import Profile
from game.profile.settings import Settings, load_settings, settings_in, settings_path, undo_path
from game.profile.settings_file import save_settings
from game.profile.settings_words import differences, worded

_Changes = dict[tuple[str, str], Any]
"""By table and key. None is the default."""


def import_settings(profile: Profile, path: Path) -> tuple[list[str], list[str]]:
    """Returns a line for each change, and one for each key that was left out. Raises ConfigError."""
    config = read_config(path)
    keys: Bindings = {}
    notes = []
    for action, codes in config.keys.items():
        taken = {name for names in keys.values() for name in names}
        names = {code: name_of_code(code) for code in codes}
        notes += [
            f"{action}: {printable(code, 30)} is no key of ours, and was left out" for code in codes if not names[code]
        ]
        if free := tuple(dict.fromkeys(name for name in names.values() if name and name not in taken)):
            keys[action] = free
    changes: _Changes = {("keys", action): names for action, names in keys.items()}
    for key, value in config.handling or ():
        if config.handling and key in config.handling.model_fields_set:
            changes[("handling", key)] = value
            changes |= {("handling", OTHER_UNIT[key]): None} if key in OTHER_UNIT else {}
    return _apply(profile, changes, keep_undo=True), notes


def undo_import(profile: Profile) -> list[str]:
    """Only what the last import changed goes back. Raises ConfigError."""
    path = undo_path()
    try:
        before = json.loads(path.read_bytes())
        changes = {(table, key): value for table in ("handling", "keys") for key, value in before[table].items()}
        for table, key in changes:
            _value(profile.defaults, table, key)
    except FileNotFoundError:
        raise refuse(path.parent, "no import of settings is left to undo.") from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise refuse(path, "this file is damaged, so the import cannot be undone.") from None
    settings_in(Document(str(path), _by_table({key: value for key, value in changes.items() if value is not None})))
    lines = _apply(profile, {key: tuple(value) if isinstance(value, list) else value for key, value in changes.items()})
    path.unlink(missing_ok=True)
    return lines


def _apply(profile: Profile, changes: _Changes, keep_undo: bool = False) -> list[str]:
    profile.save()
    path, bindings = settings_path(), profile.bindings()
    before = load_settings(path) if path.exists() else profile.defaults
    taken = {name for (table, _), names in changes.items() if table == "keys" for name in names or ()}
    for action, names in chosen_in(before.keys).items():
        if taken.intersection(names) and ("keys", action) not in changes:
            changes["keys", action] = tuple(name for name in names if name not in taken)
    undo = {key: _own(before, profile.defaults, *key) for key in changes}
    try:
        if keep_undo and any(_value(before, *key) != value for key, value in changes.items() if value is not None):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(
                undo_path(), json.dumps({"format": 1, "handling": {}, "keys": {}} | _by_table(undo)).encode()
            )
        save_settings(path, changes)
    except OSError as error:
        raise refuse(path, f"cannot be saved: {error.strerror or error}.") from None
    after = load_settings(path)
    profile.settings = profile.settings.model_copy(update={"handling": after.handling, "keys": after.keys})
    return differences(worded(before.handling, bindings), worded(after.handling, profile.bindings()))


def _value(settings: Settings, table: str, key: str) -> Any:
    return getattr(getattr(settings, table), key)


def _own(settings: Settings, defaults: Settings, table: str, key: str) -> Any:
    value = _value(settings, table, key)
    return None if value == _value(defaults, table, key) else value


def _by_table(changes: _Changes) -> dict[str, Any]:
    return {table: {key: value for (its, key), value in changes.items() if its == table} for table, _ in changes}
