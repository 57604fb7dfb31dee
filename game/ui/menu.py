"""Menus and dialogs: their rows, and the keys that work them. Each front end adds the painting."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.ui.standings import Duel

_STEPS = {"Left": -1, "Right": 1}


class Action(NamedTuple):
    label: str
    run: Callable[[], None]
    key: str = ""
    """Shown at the right: a shortcut, or a mark."""
    about: str = ""


class Choice(NamedTuple):
    label: str
    value: Callable[[], str]
    step: Callable[[int], None]
    about: str = ""


class Row(NamedTuple):
    """A line of a table."""

    label: str
    cells: Sequence[tuple[str, float]]
    """Each with where its right edge lies. The first stands out."""
    run: Callable[[], None]
    about: str = ""


class Strip(NamedTuple):
    """Cells side by side, of which one is chosen. Without a label, they are tabs."""

    label: str
    cells: tuple[str, ...]
    chosen: int
    choose: Callable[[int], None]
    run: Callable[[], None] | None = None
    clear: Callable[[], None] | None = None
    about: str = ""
    alarming: bool = False


Item = Action | Choice | Row | Strip


def index_of(rows: Sequence[Item], label: str | None, otherwise: int = 0) -> int:
    return next((at for at, row in enumerate(rows) if row.label == label), otherwise)


class BaseMenu:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.focus = 0

    @property
    def focused(self) -> Item:
        return self.items[self.focus]

    def jump(self, rows: int) -> None:
        """Stops at either end."""
        self.focus = max(0, min(self.focus + rows, len(self.items) - 1))

    def refill(self, items: Sequence[Item]) -> None:
        """The focus keeps its place, as it should while only the rows below it come and go."""
        self.items = items
        self.jump(0)

    def follow(self, items: Sequence[Item]) -> None:
        """The focus stays with its row, if that is still there."""
        self.focus = index_of(items, self.focused.label, self.focus)
        self.refill(items)

    def key(self, key: str) -> bool:
        """Returns whether the key was the menu's."""
        item = self.focused
        if key in ("Up", "Down", "Tab"):
            self.focus = (self.focus + (-1 if key == "Up" else 1)) % len(self.items)
        elif key in _STEPS and isinstance(item, Choice):
            item.step(_STEPS[key])
        elif key in _STEPS and isinstance(item, Strip):
            item.choose((item.chosen + _STEPS[key]) % len(item.cells))
        elif key in ("Enter", "NumEnter"):
            item.step(1) if isinstance(item, Choice) else item.run() if item.run else self.key("Down")
        else:
            return False
        return True


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    SCORE = auto()
    TRIUMPH = auto()
    DANGER = auto()


class Dialog(NamedTuple):
    title: str
    rows: Sequence[Action | Choice]
    lines: Sequence[tuple[str, Tone]] = ()
    recalls_keys: bool = False
    """Whether a front end that may have no room for the keys beside the board should list them here."""
    spares_board: bool = False
    """Whether it speaks of the board, and should leave that in sight if there is room."""
    table: Sequence[Sequence[str]] = ()
    """A heading and its rows: two columns of words, and then figures."""
    duel: Duel | None = None
