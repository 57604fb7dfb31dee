"""Validates a file of any kind."""

from collections.abc import Callable
from pathlib import Path

from game.cases.format import load_cases
from game.folders import SHIPPED
from game.loading.bots import load_bot
from game.loading.document import Document
from game.loading.find import find
from game.loading.keys import read_preset
from game.loading.kinds import kind_of
from game.loading.problems import ConfigError
from game.loading.rules import DEFAULT_RULES, build_rules
from game.loading.settings import load_settings
from game.loading.theme import load_theme

_LOADERS: dict[str, Callable[[Path], object]] = {
    "rules": build_rules,
    "mode": lambda path: build_rules(SHIPPED / "rules" / f"{DEFAULT_RULES}.toml", path),
    "settings": load_settings,
    "keys": read_preset,
    "theme": load_theme,
    "bot": load_bot,
    "cases": load_cases,
}


def check_file(path: Path) -> str:
    """Returns the file's kind. Raises ConfigError."""
    document = Document.read(path)
    kind = kind_of(document)
    _LOADERS[kind](path)
    # In play, a missing theme or preset only falls back to the default, so the loaders let it pass.
    for key, folder in ((("interface", "keys"), "keys"), (("display", "theme"), "themes")):
        if name := document.data.get(key[0], {}).get(key[1]):
            try:
                find(folder, name, path.parent)
            except ConfigError as error:
                raise ConfigError([document.problem(key, str(error))]) from None
    return kind
