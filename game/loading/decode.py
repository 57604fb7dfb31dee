"""From a file's bytes to parsed TOML, however it was saved."""

import codecs
import re
from pathlib import Path
from typing import Any

import tomli

from game.base.errors import refuse
from game.base.files import read_bytes

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 32

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOO_DEEP = f"tables and lists are nested more than {MAX_DEPTH} deep."
_HINTS = (
    (re.compile("^```"), "Remove the ``` lines that were copied with the text."),
    (re.compile("[\u201c\u201d\u2018\u2019]"), 'This line has curly quotes; TOML needs straight ones (").'),
    (re.compile("[\u2212\u2013]"), "This line has a dash where TOML needs a plain minus (-)."),
    (re.compile(r"=\s*(?:True|False|TRUE|FALSE|yes|no|on|off)\b"), "Write true or false, in lower case."),
    (re.compile(r"=\s*-?\d+,\d"), "Write numbers with a point and without separators, such as 1500.5."),
    (re.compile(r'=\s*"[^"]*\\'), "In a path, write / in place of \\."),
    (re.compile(r"=\s*\[?\s*[A-Za-z#]"), 'Text needs quotes, such as "modern".'),
)


def read_text(path: Path) -> str:
    """Raises ConfigError if the file cannot be read, or is not text."""
    raw = read_bytes(path, MAX_BYTES)
    try:
        text = _decode(raw)
    except UnicodeDecodeError:
        raise refuse(path, "this is not a text file. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    head = raw[:200]
    if head.count(0) > len(head) // 4:
        return raw.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def tidy(text: str) -> str:
    """Plain line ends and spaces. Text pasted from a web page is full of no-break spaces."""
    return re.sub(r"\r+\n|\r", "\n", text).replace("\u00a0", " ")


def parse(text: str, source: object) -> dict[str, Any]:
    """Raises ConfigError if the text is not TOML, or is nested too deeply."""
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        hint = next((" " + advice for pattern, advice in _HINTS if pattern.search(line[:500])), "")
        raise refuse(source, f"not valid TOML: {error.msg} (column {error.colno}).{hint}", error.lineno) from None
    except RecursionError:
        raise refuse(source, _TOO_DEEP) from None
    except ValueError:
        raise refuse(source, "a number has far too many digits.") from None
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, dict | list)]
    if level:
        raise refuse(source, _TOO_DEEP)
    return data
