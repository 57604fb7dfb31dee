"""Following an opener: which pieces can go next, and whether a queue can finish it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from components.lock import Spin
from components.opener import TETROMINOES, WIDTH, Line, Picture, Step
from components.piece import Cell, Pose
from components.pilot import Target
from systems.mechanics.reach import resting_places
from systems.mechanics.rulebook import Rulebook

_ROW = (1 << WIDTH) - 1
_ONE_OF_EACH = {
    "I": ("####",), "J": ("#..", "###"), "L": ("..#", "###"), "O": ("##", "##"),
    "S": (".##", "##."), "T": (".#.", "###"), "Z": ("##.", ".##"),
}  # fmt: skip


def bits_of(cells: Iterable[Cell]) -> int:
    return sum(1 << y * WIDTH + x for x, y in cells)


def cells_of(bits: int) -> list[Cell]:
    return [(at % WIDTH, at // WIDTH) for at in range(bits.bit_length()) if bits >> at & 1]


def rows_of(bits: int) -> list[int]:
    return [bits >> at & _ROW for at in range(0, bits.bit_length(), WIDTH)]


def filled_rows(bits: int) -> list[int]:
    return [y for y, row in enumerate(rows_of(bits)) if row == _ROW]


def without_rows(bits: int, gone: Sequence[int]) -> int:
    """`gone` is in rising order."""
    for y in reversed(gone):
        bits = bits & (1 << y * WIDTH) - 1 | bits >> (y + 1) * WIDTH << y * WIDTH
    return bits


def with_rows(bits: int, gone: Sequence[int]) -> int:
    """Puts empty rows back where `without_rows` took them out."""
    for y in gone:
        bits = bits & (1 << y * WIDTH) - 1 | bits >> y * WIDTH << (y + 1) * WIDTH
    return bits


def at_origin(bits: int) -> int:
    cells = cells_of(bits)
    return bits >> cells[0][1] * WIDTH + min(x for x, _ in cells)


@lru_cache(maxsize=len(TETROMINOES))
def usual_shapes(piece: str) -> frozenset[int]:
    """A tetromino's cells in each of its turns, at the origin."""
    cells = [(x, 3 - y) for y, row in enumerate(_ONE_OF_EACH[piece]) for x, mark in enumerate(row) if mark == "#"]
    shapes = set()
    for _ in range(4):
        cells = [(y, 3 - x) for x, y in cells]
        shapes.add(at_origin(bits_of(cells)))
    return frozenset(shapes)


def misfit(book: Rulebook) -> str:
    """Why openers make no sense under these rules, or nothing if they do."""
    if book.rules.board.width != WIDTH:
        return f"Openers need a board that is {WIDTH} wide."
    shapes = {name: {shape.mask for shape in piece.shapes} for name, piece in book.pieces.items()}
    if shapes != {name: usual_shapes(name) for name in TETROMINOES}:
        return "Openers need the seven usual pieces, and no other."
    return ""


class Progress:
    """Some pieces of an opener in place, with the lines that have them all. It remembers what it has worked out."""

    def __init__(self, book: Rulebook, lines: Sequence[Line]) -> None:
        self.book, self.lines = book, lines
        self.placed: frozenset[Step] = frozenset()
        self.spares = 0
        """How many pieces have gone elsewhere."""
        self.filled = self.board = 0
        """The cells with the cleared rows, and without."""
        self.gone: list[int] = []
        self.finished = False
        self._moves: dict[str, list[tuple[Target, Progress]]] = {}
        self._kin: dict[tuple[object, ...], Progress] = {}

    def on(self, filled: int) -> "Progress":
        """The same, with these cells filled as well."""
        return self._next(list(self.lines), self.placed, self.filled | filled, self.spares)

    def after(self, piece: str, cells: int, spun: bool) -> "Progress | None":
        """None unless a line has this piece on these cells of the board."""
        step = Step(piece, with_rows(cells, self.gone))
        cleared = len(filled_rows(self.board | cells))
        allowed = range(cleared + 1) if spun or not self.book.can_spin([piece]) else range(1)
        lines = [line for line in self.lines if line.steps.get(step, -1) in allowed]
        return self._next(lines, self.placed | {step}, self.filled | step.cells, self.spares) if lines else None

    def after_spare(self, cells: int = 0) -> "Progress | None":
        """None unless a line can wait for a piece to go there. Without `cells`, it is taken to have found room."""
        taken = with_rows(cells, self.gone)
        lines = [
            line
            for line in self.lines
            if self.spares < line.pictures[-1].spare
            and all(step in self.placed for picture in line.pictures[:-1] for step in picture.steps)
            and not any(step.cells & taken for step in line.steps)
        ]
        if not lines or filled_rows(self.board | cells):
            return None
        return self._next(lines, self.placed, self.filled | taken, self.spares + 1)

    def moves(self, piece: str) -> list[tuple[Target, "Progress"]]:
        """The places that a piece can reach now, those of earlier stages first."""
        if piece not in self._moves:
            stages: dict[Step, int] = {}
            for line in self.lines:
                for number, picture in enumerate(line.pictures):
                    for step in picture.steps:
                        if step.piece == piece and step not in self.placed:
                            stages.setdefault(step, number)
            found = map(self._move, sorted(stages, key=stages.__getitem__))
            self._moves[piece] = list(filter(None, found))
        return self._moves[piece]

    def _move(self, step: Step) -> tuple[Target, "Progress"] | None:
        cells, board = without_rows(step.cells, self.gone), self.board
        if not (cells & _ROW or cells >> WIDTH & board):
            return None
        masks = [shape.mask for shape in self.book.pieces[step.piece].shapes]
        if (shape := at_origin(cells)) not in masks:  # a row through it has yet to be cleared
            return None
        must_spin = any(line.steps.get(step) for line in self.lines)
        is_roofed = any(cells << rise & board for rise in range(WIDTH, board.bit_length(), WIDTH))
        if must_spin and not filled_rows(board | cells) and all(line.steps.get(step, 1) for line in self.lines):
            return None
        spins = resting_places(self.book, step.piece, board).get(cells, ()) if must_spin or is_roofed else [Spin.NONE]
        wanted = (Spin.FULL, Spin.MINI, Spin.NONE)[:: 1 if must_spin else -1]
        spin = next((each for each in wanted if each in spins), None)
        if spin is None or not (after := self.after(step.piece, cells, spin is not Spin.NONE)):
            return None
        y, x = divmod(cells.bit_length() - shape.bit_length(), WIDTH)
        return Target(step.piece, False, Pose(masks.index(shape), x, y), spin), after

    def _next(self, lines: list[Line], placed: frozenset[Step], filled: int, spares: int) -> "Progress":
        """Orders that come to the same share one object."""
        key = placed, filled, spares, *lines
        if key not in self._kin:
            after = self._kin[key] = Progress(self.book, lines)
            after.placed, after.filled, after.spares, after._kin = placed, filled, spares, self._kin
            after.gone = filled_rows(filled)
            after.board = without_rows(filled, after.gone)
            after.finished = any(len(line.steps) == len(placed) for line in lines)
        return self._kin[key]


class Hand(NamedTuple):
    """The pieces to come."""

    queue: tuple[str, ...]
    """The one in play first."""
    held: str | None = None
    can_hold: bool = True
    """For the piece in play; the rules say for the rest."""


class Turn(NamedTuple):
    held: bool
    target: Target | None
    """None for a spare piece, which may go anywhere."""
    progress: Progress
    hand: Hand
    """These two are as the turn leaves them."""


def turns(progress: Progress, hand: Hand) -> Iterator[Turn]:
    """Each move that follows the opener. The held piece can still be played once the queue has run out."""
    queue, held, can_hold = hand
    choices = [(False, queue[0], Hand(queue[1:], held))] if queue else []
    if can_hold and progress.book.rules.queue.hold:
        if held and queue[:1] != (held,):
            choices.append((True, held, Hand(queue[1:], queue[0] if queue else None)))
        elif not held and len(queue) > 1:
            choices.append((True, queue[1], Hand(queue[2:], queue[0])))
    for by_hold, piece, rest in choices:
        for target, after in progress.moves(piece):
            yield Turn(by_hold, target._replace(held=True) if by_hold else target, after, rest)
    if spared := progress.after_spare():
        for by_hold, _, rest in choices:
            yield Turn(by_hold, None, spared, rest)


def way_through(progress: Progress, hand: Hand, as_far_as_seen: bool = False) -> list[Turn] | None:
    """Turns that finish a line, or None if there are none. With `as_far_as_seen`, using up the queue is enough."""
    dead_ends: set[tuple[Progress, Hand]] = set()

    def onward(progress: Progress, hand: Hand) -> list[Turn] | None:
        if progress.finished or (as_far_as_seen and len(hand.queue) < (1 if hand.held else 2)):
            return []
        if (progress, hand) not in dead_ends:
            for turn in turns(progress, hand):
                if (rest := onward(turn.progress, turn.hand)) is not None:
                    return [turn, *rest]
            dead_ends.add((progress, hand))
        return None

    return onward(progress, hand)


def can_be_built(progress: Progress) -> bool:
    """In some order of pieces."""
    dead_ends: set[Progress] = set()

    def onward(progress: Progress) -> bool:
        if progress in dead_ends:
            return False
        dead_ends.add(progress)
        return progress.finished or any(onward(after) for piece in TETROMINOES for _, after in progress.moves(piece))

    return onward(progress)


def line_of(pictures: Sequence[Picture]) -> Line:
    steps = {step: picture.spin_lines * (step == picture.spin) for picture in pictures for step in picture.steps}
    return Line(tuple(pictures), steps)
