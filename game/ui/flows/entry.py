"""Typing or pasting one line of text."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ConfigError
from game.ui.shell import Flow, Shell


class Field(NamedTuple):
    title: str
    about: str
    text: str = ""
    longest: int = 300
    secret: bool = False


class EntryFlow(Flow):
    """If `done` raises ConfigError, its words are shown and the typing goes on."""

    takes_text = True

    def __init__(self, app: Shell, field: Field, done: Callable[[str], None], back: Callable[[], None]) -> None:
        super().__init__(app)
        self.field, self.problem = field, ""
        self._text, self._done, self._back = field.text, done, back

    @property
    def shown(self) -> str:
        return "•" * len(self._text) if self.field.secret else self._text

    @property
    def keys(self) -> list[tuple[str, str]]:
        return [("Enter", "Done"), *[("Ctrl+V", "Paste")] * bool(self.shortcuts), ("Del", "Clear"), ("Esc", "Back")]

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return self.pasting

    def paste(self, text: str) -> None:
        line = text if len(text) == 1 else " ".join(text[: 10 * self.field.longest].split())
        self._text = (self._text + "".join(filter(str.isprintable, line)))[: self.field.longest]

    def key_down(self, key: str, action: str | None) -> bool:
        """Every key is its own, since a letter may also be bound to an action."""
        if key in ("Enter", "NumEnter"):
            try:
                self._done(self._text.strip())
            except ConfigError as error:
                self.problem = str(error)
        elif key in ("Backspace", "Delete"):
            self._text, self.problem = self._text[:-1] if key == "Backspace" else "", ""
        return key != "Esc"

    def back(self) -> None:
        self._back()


def typed_path(text: str) -> Path:
    """A file manager or a terminal may put quotes round it."""
    return Path(os.path.expanduser(text.strip("'\"")))  # noqa: PTH111 (Path's raises for an unknown user)
