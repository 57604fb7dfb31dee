"""Themes: the colours of the screens and of the pieces."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from components.schema import Header, Hue, Section
from game.folders import SHIPPED
from game.loading.document import Document, merge
from game.loading.kinds import expect_kind
from game.loading.validate import validate

_Color = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$", title='a colour such as "#1e90ff"')]


class Colors(Section):
    """The colours of the screens."""

    background: _Color
    """Behind everything."""
    card: _Color
    """Cards and dialogs."""
    raised: _Color
    """Buttons and key caps."""
    well: _Color
    """The empty board."""
    grid: _Color
    """The lines between cells."""
    border: _Color
    """Outlines."""
    text: _Color
    """Ordinary text."""
    muted: _Color
    """Captions."""
    accent: _Color
    """What has the focus."""
    on_accent: _Color
    """Text on the accent colour."""
    good: _Color
    """Records and fine clears."""
    danger: _Color
    """Errors and threats."""


class Theme(Header):
    """What a theme leaves out comes from the dark one."""

    colors: Colors
    hues: dict[Hue, _Color]
    """The colour of each hue that a piece can have. Garbage is gray."""


def load_theme(path: Path) -> Theme:
    """Raises ConfigError."""
    layers = [Document.read(SHIPPED / "themes" / "dark.toml"), expect_kind(Document.read(path), "theme")]
    return validate(Theme, merge(layers[0].data | {"name": path.stem}, layers[1].data), layers)
