"""Finds the line of every key in valid TOML, which the parser does not report."""

import re
from collections import deque

import tomli

from game.base.errors import KeyPath

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*'''
    r"""|[\n\[\]{}=,.]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The first line of each key and list item. Keys are in lower case."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = deque(token for token in _TOKEN.findall(text) if token[0] != "#")
        self._line = 1
        self._lines: dict[KeyPath, int] = {}
        self._array_sizes: dict[KeyPath, int] = {}

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while token := self._peek():
            if token == "[":
                table = self._header()
            else:
                self._value(self._key(table))
        return self._lines

    def _take(self) -> str:
        token = self._tokens.popleft() if self._tokens else ""
        self._line += token.count("\n")
        return token

    def _peek(self) -> str:
        while self._tokens and self._tokens[0] in ("\n", ","):
            self._take()
        return self._tokens[0] if self._tokens else ""

    def _header(self) -> KeyPath:
        self._take()
        if self._peek() != "[":
            return self._key(())
        self._take()
        path = self._key(())
        self._take()
        index = self._array_sizes.get(path, 0)
        self._array_sizes[path] = index + 1
        self._lines[(*path, index)] = self._line
        return (*path, index)

    def _key(self, path: KeyPath) -> KeyPath:
        """Reads a dotted key, and the `=` or `]` after it."""
        while True:
            if path in self._array_sizes:
                path = (*path, self._array_sizes[path] - 1)
            name = self._take()
            if name[:1] in ("'", '"'):
                name = tomli.loads(f"name = {name}")["name"]
            path = (*path, name.lower())
            self._lines.setdefault(path, self._line)
            if self._take() != ".":
                return path

    def _value(self, path: KeyPath) -> None:
        opening = self._take()
        if opening in ("[", "{"):
            index = 0
            while self._peek() not in ("]", "}", ""):
                item = (*path, index) if opening == "[" else self._key(path)
                self._lines.setdefault(item, self._line)
                self._value(item)
                index += 1
            self._take()
        else:
            while self._tokens and self._tokens[0] not in ("\n", ",", "]", "}"):
                self._take()
