"""Reads an opener's pictures, and joins them into the lines that a player can follow."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from components.opener import TETROMINOES, WIDTH, Line, Opener, OpenerFile, OpenerStage, Picture, Step
from game.base.errors import ConfigError, KeyPath, Problem
from game.loading.document import Document
from game.loading.find import installed
from game.loading.kinds import expect_kind
from game.loading.validate import validate
from systems.mechanics.building import (
    at_origin,
    bits_of,
    filled_rows,
    line_of,
    rows_of,
    usual_shapes,
    with_rows,
    without_rows,
)

MAX_LINES = 1000
MAX_PIECES = 35

_MARKS = set(".#" + TETROMINOES + TETROMINOES.lower())
_MIRRORED = str.maketrans("JLSZ", "LJZS")


class _ShapeError(Exception):
    """Its arguments are the key within the stage, and the message."""


class _Drawing(NamedTuple):
    picture: Picture
    """In the rows of the board that it is drawn on."""
    before: int
    after: int


class Shelf(NamedTuple):
    openers: dict[str, Opener]
    broken: dict[str, Problem]
    """Both are by the file's name."""


def installed_openers() -> Shelf:
    """A file is read again only once it has changed."""
    shelf = Shelf({}, {})
    for name, path in installed("openers").items():
        try:
            status = path.stat()
            found = _remembered(path, (status.st_mtime_ns, status.st_size))
        except OSError as error:
            found = Problem(str(path), f"cannot be read: {error.strerror}.")
        if isinstance(found, Opener):
            shelf.openers[name] = found
        else:
            shelf.broken[name] = found
    return shelf


@lru_cache(maxsize=1024)
def _remembered(path: Path, stamp: tuple[int, int]) -> Opener | Problem:
    try:
        return load_opener(path)
    except ConfigError as error:
        return error.problems[0]


def load_opener(path: Path) -> Opener:
    """Raises ConfigError. Whether the pieces can get to their places depends on the rules, and is left to `check`."""
    document = expect_kind(Document.read(path), "opener")
    file = validate(OpenerFile, document.data, [document])
    drawings: list[_Drawing] = []
    problems = []
    for index, stage in enumerate(file.stage):
        try:
            drawings += _drawings(stage, index)
        except _ShapeError as error:
            problems.append(document.problem(("stage", index, *error.args[0]), error.args[1]))
    if problems:
        raise ConfigError(problems)
    lines = _lines(drawings, document)
    mirrored = lru_cache(maxsize=None)(_mirrored)
    images = [line_of([mirrored(picture) for picture in line.pictures]) for line in lines]
    return Opener(file.name or path.stem, file.description, (*lines, *images))


def picture_problem(document: Document, picture: Picture, message: str) -> Problem:
    stage, number = picture.source
    return document.problem(("stage", stage, "board"), f"picture {number + 1}: {message}")


def _drawings(stage: OpenerStage, index: int) -> Iterator[_Drawing]:
    rows = [row.split() for row in stage.board]
    for number, row in enumerate(rows):
        key: KeyPath = ("board", number)
        if stray := set("".join(row)) - _MARKS:
            raise _ShapeError(key, f"{min(stray)!r} is no piece. Use {' '.join(TETROMINOES)}, # and the full stop.")
        if odd := [len(part) for part in row or [""] if len(part) != WIDTH]:
            raise _ShapeError(key, f"a picture is {WIDTH} cells wide, and this row has one of {odd[0]}.")
        if len(row) != len(rows[0]):
            raise _ShapeError(key, f"the first row has {len(rows[0])} side by side, and this one has {len(row)}.")
    for number, picture in enumerate(zip(*rows, strict=True)):
        yield _drawing(stage, picture, (index, number))


def _drawing(stage: OpenerStage, rows: tuple[str, ...], source: tuple[int, int]) -> _Drawing:
    label, marks = f"picture {source[1] + 1}", dict[str, int]()
    for y, row in enumerate(reversed(rows)):
        for x, mark in enumerate(row):
            marks[mark] = marks.get(mark, 0) | bits_of([(x, y)])
    marks.pop(".", None)
    everything = sum(marks.values())
    full, before = filled_rows(everything), marks.pop("#", 0)
    if not marks:
        raise _ShapeError(("board",), f"{label} has no piece in it.")
    for mark, cells in marks.items():
        own = rows_of(cells)
        # A piece may be drawn on both sides of rows that are cleared before it comes.
        joined = without_rows(cells, [y for y in full if y < len(own) and not own[y]])
        if at_origin(joined) not in usual_shapes(mark.upper()):
            count, piece = cells.bit_count(), mark.upper()
            advice = f" Draw a second {piece} as {mark.swapcase()}." * (count > 4)
            fault = f"{mark} has {count} cells, not 4.{advice}" if count != 4 else f"{mark} is not shaped like {piece}."
            raise _ShapeError(("board", len(rows) - len(own)), f"{label}: {fault}")
    steps = {mark: Step(mark.upper(), cells) for mark, cells in marks.items()}
    spin = steps.get(stage.spin)
    if stage.spin and not spin:
        raise _ShapeError(("spin",), f"{label} has no {stage.spin}.")
    spin_lines = sum(bool(row) for y, row in enumerate(rows_of(spin.cells)) if y in full) if spin else 0
    if spin and not spin_lines:
        raise _ShapeError(("spin",), f"{label}: {stage.spin} lies in no full row, so its spin would clear nothing.")
    picture = Picture(stage.name, tuple(steps.values()), spin, spin_lines, stage.spare, source)
    return _Drawing(picture, before, without_rows(everything, full))


def _lines(drawings: list[_Drawing], document: Document) -> list[Line]:
    """Each chain of pictures that no later one carries on."""
    chains: dict[tuple[Picture, ...], bool] = {}
    by_board: dict[int, list[tuple[Picture, ...]]] = {}
    for picture, before, after in drawings:
        # Pictures side by side are choices, and do not follow each other.
        leads = (
            [each for each in by_board.get(before, ()) if each[-1].source[0] < picture.source[0]] if before else [()]
        )
        if not leads:
            message = "no earlier stage leaves just the cells that are drawn as #, once its full rows are cleared."
            raise ConfigError([picture_problem(document, picture, message)])
        for earlier in leads:
            gone = filled_rows(sum(step.cells for each in earlier for step in each.steps))
            steps = {step: Step(step.piece, with_rows(step.cells, gone)) for step in picture.steps}
            chain = (*earlier, _with_steps(picture, steps))
            chains[earlier], chains[chain] = False, True
            if not picture.spare:
                by_board.setdefault(after, []).append(chain)
            if len(chains) > MAX_LINES or sum(len(each.steps) for each in chain) > MAX_PIECES:
                message = f"an opener may have up to {MAX_LINES:,} ways through it, each of up to {MAX_PIECES} pieces."
                raise ConfigError([picture_problem(document, picture, message)])
    return [line_of(chain) for chain, is_whole in chains.items() if is_whole]


def _mirrored(picture: Picture) -> Picture:
    def image(step: Step) -> Step:
        rows = (int(f"{row:0{WIDTH}b}"[::-1], 2) << y * WIDTH for y, row in enumerate(rows_of(step.cells)))
        return Step(step.piece.translate(_MIRRORED), sum(rows))

    return _with_steps(picture, {step: image(step) for step in picture.steps})


def _with_steps(picture: Picture, steps: dict[Step, Step]) -> Picture:
    return picture._replace(steps=tuple(steps.values()), spin=picture.spin and steps[picture.spin])
