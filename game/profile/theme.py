"""Themes: the colours of the screens and of the pieces, and whether their text can be read."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from components.ruleset import RulesHeader
from components.ruleset.overlay import merge
from components.schema import ANY_CASE, ENTRIES_OFF, Hue, Section
from game.base.errors import ConfigError, Problem
from game.base.folders import SHIPPED
from game.loading.document import Document
from game.loading.lineage import body_of, header_problems, lineage, own_header
from game.loading.validate import Fault, validate
from game.profile.music_files import MusicName, music_faults
from game.profile.sound_files import SoundName, read_sound, sound_path

_Color = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$", title='a colour such as "#1e90ff"')]
_SoundFile = Annotated[str, Field(min_length=1, max_length=200)]
CellStyle = Literal["soft", "bevel", "gem", "neon"]
TypefaceName = Literal["blocky", "plain"]
DEFAULT_THEME = SHIPPED / "themes" / "dark.toml"
LEAST_CONTRAST = 4.5
_GROUNDS = ("background", "card", "raised", "well")
TEXT_COLORS = ("text", "muted", "accent", "good", "danger")
_TEXT_ON = {**dict.fromkeys(TEXT_COLORS, _GROUNDS), "on_accent": ("accent",)}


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


class Cells(Section):
    """How cells are drawn."""

    style: Annotated[CellStyle, ANY_CASE]
    """Rounded, with slanted edges, with a raised middle, or as a bright outline."""
    patterns: bool
    """Whether each piece has a mark of its own."""
    relief: Annotated[float, Field(ge=0, le=1)]
    """How strongly a cell is lit from above; 0 is flat."""


class Backdrop(Section):
    """What lies behind the screens. It is never so bright that text is hard to read."""

    style: Annotated[Literal["blocks", "sparks", "glow"], ANY_CASE]
    """What drifts through its glow: pieces, sparks or nothing."""
    hues: Annotated[tuple[Hue, ...], Field(min_length=1, max_length=100)]
    """One for each level, in turn. In danger it takes the colour of danger."""
    strength: Annotated[float, Field(ge=0, le=1)]
    """0 leaves the plain background."""


class Effects(Section):
    """The animations of drops, clears, spins and attacks."""

    strength: Annotated[float, Field(ge=0, le=1)]
    """0 turns them off."""


class Text(Section):
    """How words are drawn."""

    typeface: Annotated[TypefaceName, ANY_CASE]
    """Chakra Petch or Liberation Sans."""


class Theme(RulesHeader):
    """What a theme leaves out comes from the one that it extends, and then from the dark one."""

    colors: Colors
    hues: dict[Hue, _Color]
    """The colour of each hue that a piece can have. Garbage is gray."""
    cells: Cells
    text: Text
    backdrop: Backdrop
    effects: Effects
    sounds: Annotated[dict[SoundName, _SoundFile], ENTRIES_OFF] = Field(default_factory=dict)
    """Files beside the theme that replace sounds: WAV, Ogg, FLAC or MP3, up to 10 seconds long."""
    music: Annotated[dict[MusicName, _SoundFile], ENTRIES_OFF] = Field(default_factory=dict)
    """Files beside the theme that replace the loops `menu`, `calm`, `busy` and `tense`, up to 5 minutes long."""


def theme_layers(path: Path, problems: list[Problem]) -> list[Document]:
    """The dark theme, the theme's parents and itself. A break in the line is added to `problems`."""
    return [Document.read(DEFAULT_THEME), *lineage(path, "themes", problems)]


def theme_files(path: Path) -> list[Path]:
    """Those that it is loaded from, and any broken one that they now name."""
    problems: list[Problem] = []
    layers = lineage(path, "themes", problems)
    return [path, *(Path(layer.source) for layer in layers), *(Path(problem.source) for problem in problems)]


def load_theme(path: Path, decode_music: bool = False) -> Theme:
    """Its sounds and music come with their whole paths. Raises ConfigError."""
    problems: list[Problem] = []
    layers = theme_layers(path, problems)
    if problems:
        raise ConfigError(problems)
    problems += [problem for layer in layers for problem in header_problems(layer)]
    # A sound lies beside the file that names it.
    tables = [(key, Path(layer.source).parent, layer.data.get(key)) for layer in layers for key in ("sounds", "music")]
    folders = {(key, name): folder for key, folder, table in tables if isinstance(table, dict) for name in table}
    data = reduce(merge, map(body_of, layers))
    theme = validate(Theme, data, layers, lambda theme: _sound_faults(theme, folders, decode_music), problems)
    sounds = {name: str(sound_path(folders["sounds", name], file)) for name, file in theme.sounds.items()}
    music = {name: str(sound_path(folders["music", name], file)) for name, file in theme.music.items()}
    return theme.model_copy(update=own_header(layers[-1]) | {"sounds": sounds, "music": music})


def _sound_faults(theme: Theme, folders: dict[tuple[str, str], Path], decode_music: bool) -> Iterator[Fault]:
    for name, file in theme.sounds.items():
        try:
            read_sound(sound_path(folders["sounds", name], file))
        except ValueError as error:
            yield [("sounds", name)], str(error)
    loops = {}
    for loop, file in theme.music.items():
        try:
            loops[loop] = sound_path(folders["music", loop], file)
        except ValueError as error:
            yield [("music", loop)], str(error)
    yield from (([("music", loop)], problem) for loop, problem in music_faults(loops, decode_music))


def luminance(color: str) -> float:
    """Of "#rrggbb"."""
    shares = (byte / 255 for byte in bytes.fromhex(color[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """The ratio of WCAG 2."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def contrast_warnings(theme: Theme, document: Document) -> list[Problem]:
    colors, warnings = dict(theme.colors), []
    for text, grounds in _TEXT_ON.items():
        ratio, ground = min((contrast(colors[text], colors[ground]), ground) for ground in grounds)
        if ratio < LEAST_CONTRAST:
            key = text if document.value_at(("colors", text)) else ground
            message = f"warning: {text} on {ground} is hard to read: {ratio:.2f} to 1, under {LEAST_CONTRAST}."
            warnings.append(document.problem(("colors", key), message))
    return warnings
