"""A menu whose items lie side by side as well as above each other."""

from collections.abc import Sequence

from game.ui.menu import Choice
from game.window.menu import Menu
from game.window.paint.style import Rect


class GridMenu(Menu):
    """Left and Right step a choice, so Up and Down visit each choice of a line. Its screen paints it."""

    def lay_out(self, rects: Sequence[Rect]) -> None:
        """One for each item, in reading order. Those of one line have the same top."""
        self._rects = dict(enumerate(rects))

    def rect_of(self, number: int) -> Rect:
        return self._rects[number]

    def key(self, key: str) -> bool:
        if key in ("Up", "Down"):
            self.focus = self._across_lines(1 if key == "Down" else -1)
        elif key in ("Left", "Right") and not isinstance(self.focused, Choice):
            line = next(line for line in self._lines() if self.focus in line)
            self.focus = line[(line.index(self.focus) + (1 if key == "Right" else -1)) % len(line)]
        else:
            return super().key(key)
        return True

    def scroll(self, step: int) -> None:
        """A line at a time, as far as either end."""
        if ((beyond := self._across_lines(step)) - self.focus) * step > 0:
            self.focus = beyond

    def _lines(self) -> list[list[int]]:
        lines: dict[tuple[float, int], list[int]] = {}
        for number, rect in self._rects.items():
            lines.setdefault((rect.y, number if isinstance(self.items[number], Choice) else -1), []).append(number)
        return list(lines.values())

    def _across_lines(self, step: int) -> int:
        """The item of the next line that starts nearest to the focus. From a choice, its first."""
        lines = self._lines()
        at = next(at for at, line in enumerate(lines) if self.focus in line)
        line, here = lines[(at + step) % len(lines)], self._rects[self.focus]
        if isinstance(self.focused, Choice):
            return line[0]
        return min(line, key=lambda number: abs(self._rects[number].x - here.x))
