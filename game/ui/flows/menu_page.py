"""A page that is one menu, with a word on the focused row."""

from collections.abc import Callable, Sequence

from game.ui.menu import Choice, Item, index_of
from game.ui.shell import Flow, Shell


class MenuPageFlow(Flow):
    def __init__(self, app: Shell, title: str, rows: Sequence[Item], back: Callable[[], None], first: str = "") -> None:
        """The focus starts on the row whose label is `first`."""
        super().__init__(app)
        self.title, self.rows, self._back = title, rows, back
        self.focus = index_of(rows, first)
        """As the page opens, and as it is left."""

    def keys(self, focused: Item) -> list[tuple[str, str]]:
        use = ("← →", "Change") if isinstance(focused, Choice) else ("Enter", "Select")
        return [("↑ ↓", "Choose"), use, ("Esc", "Back")]

    def close(self) -> None:
        if menu := self.app.current and self.app.current.menu:
            self.focus = menu.focus

    def back(self) -> None:
        self._back()
