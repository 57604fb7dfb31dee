"""Puts canvases on the terminal, writing only the lines that changed."""

from game.terminal.console import Console
from game.terminal.paint.canvas import BLANK, Canvas, Line
from game.terminal.paint.style import PLAIN, Style
from game.terminal.palette import Palette


class Display:
    def __init__(self, console: Console) -> None:
        self._console, self._term = console, console.term
        self._lines: list[Line] = []
        self._look: tuple[Palette, int, int] | None = None
        self._codes: dict[Style, str] = {}

    def forget(self) -> None:
        """The next canvas is drawn whole."""
        self._look = None

    def show(self, canvas: Canvas, palette: Palette) -> None:
        term, output = self._term, []
        if (look := (palette, canvas.width, canvas.height)) != self._look:
            self._look, self._codes = look, {}
            self._lines = [[BLANK] * canvas.width] * canvas.height
            output.append(term.normal + term.home + term.clear)
        for row, (line, old) in enumerate(zip(canvas.lines, self._lines, strict=True)):
            if line != old:
                output.append(self._encode(row, line, old, palette))
        self._lines = canvas.lines
        if output:
            self._console.write("".join(output))

    def _encode(self, row: int, line: Line, old: Line, palette: Palette) -> str:
        """From the first cell that differs to the last."""
        changed = [column for column, cell in enumerate(line) if cell != old[column]]
        start = changed[0] - (not line[changed[0]][0])
        parts, current = [self._term.move_yx(row, start)], PLAIN
        for column in range(start, changed[-1] + 1):
            mark, style = line[column]
            if style != current:
                current = style
                parts.append(self._code(style, palette))
            # Terminals disagree on which characters are wide, so the cursor is put right after each.
            parts.append(mark or self._term.move_yx(row, column + 1))
        return "".join(parts) + self._term.normal * (current != PLAIN)

    def _code(self, style: Style, palette: Palette) -> str:
        if style not in self._codes:
            term, color = self._term, palette.resolve(style.color)
            foreground = term.color_rgb(*color) if isinstance(color, tuple) else ""
            if isinstance(color, int):
                # Not `term.color`, which gives wrong codes under TERM=xterm-16color.
                foreground = f"\x1b[{30 + color if color < 8 else 90 + color - 8}m"
            weight = term.bold * style.bold + term.dim * style.dim + term.reverse * style.reverse
            self._codes[style] = term.normal + weight + foreground
        return self._codes[style]
