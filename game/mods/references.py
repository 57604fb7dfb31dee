"""The other files that a file names."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from game.base.errors import ConfigError, KeyPath
from game.formats.cases import find_case_rules
from game.loading.document import Document
from game.loading.lineage import find_parent
from game.loading.suggestions import find_companion, suggestions_in
from game.profile.sound_files import sound_path

Role = Literal["parent", "companion", "sound"]


class Reference(NamedTuple):
    key: KeyPath
    role: Role
    """The rules of a case count as a parent: they are needed, but are not offered in menus."""
    folder: str
    path: Path


def references_in(document: Document, folder: str) -> Iterator[Reference]:
    """For a file of this folder's kind. It reads none of them. Raises ConfigError for one that is not there."""
    here, folder = Path(document.source), "rules" if folder == "puzzles" else folder
    keys: list[tuple[KeyPath, Role, str, Callable[[str], Path]]] = [
        (("extends",), "parent", folder, partial(find_parent, here, folder=folder))
    ]
    if folder in ("rules", "modes"):
        for key, its_folder, _ in suggestions_in(document):
            keys.append((key, "companion", its_folder, partial(find_companion, here, folder=its_folder)))
        cases = document.data.get("case")
        for index in range(len(cases)) if isinstance(cases, tuple) else ():
            keys.append((("case", index, "rules"), "parent", "rules", partial(find_case_rules, here)))
    for table in ("sounds", "music") if folder == "themes" else ():
        if isinstance(sounds := document.data.get(table), dict):
            keys += [((table, name), "sound", folder, partial(sound_path, here.parent)) for name in sounds]
    for key, role, its_folder, locate in keys:
        if isinstance(text := document.value_at(key), str):
            try:
                yield Reference(key, role, its_folder, locate(text))
            except (ConfigError, ValueError) as error:
                raise ConfigError([document.problem(key, str(error))]) from None
