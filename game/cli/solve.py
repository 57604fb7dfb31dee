"""`solve FUMEN --queue PATTERN`: perfect clears from a board."""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tqdm import tqdm

from components.board import EMPTY, Grid
from components.lock import Spin
from components.piece import Pose
from game.base.errors import refuse
from game.base.interrupts import interruptible
from game.base.text import counted
from game.bots.compiler import prepare_for_command
from game.cli.options import add_game_options, between, chosen_setup
from game.cli.position import board_from
from game.formats import fumen
from game.formats.patterns import Part, count_queues, parse_pattern, queues_of, shortened
from systems.bot.perfect import MAX_QUEUE
from systems.bot.solver import Solver
from systems.bot.tables import Tables
from systems.bot.tiling import MAX_CELLS, MAX_KINDS
from systems.mechanics.clears import resolve_lock
from systems.mechanics.grid import cells_at
from systems.mechanics.rulebook import Rulebook

MAX_QUEUES = 5_000_000
_USUAL_LINES = 4
_BATCH = 128


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("fumen", metavar="FUMEN", help="the board: a fumen's first page, or a link to it. v115@vhAAgH is empty")
    add("--queue", required=True, metavar="PATTERN", help="one queue, such as TILJ, or many, such as 'T,*p7'")
    add("--lines", type=between(int, 1, MAX_CELLS), metavar="N", help="clear exactly this many (default: up to 4)")
    add("--no-hold", action="store_true", help="play the pieces in their order")
    add("--json", action="store_true", help="print JSON")
    add_game_options(parser, "the rules", rules_only=True)


def run(options: argparse.Namespace) -> int:
    book = Rulebook(chosen_setup(options).rules)
    grid, parts = board_from(options.fumen, book), _pattern(options.queue, book)
    kinds = list(dict.fromkeys(name for part in parts for name in part.pieces))
    if len(kinds) > MAX_KINDS:
        raise refuse("--queue", f"it has {len(kinds)} kinds of piece, and the limit is {MAX_KINDS}.")
    heights, hold = _heights(options.lines, grid, book), book.rules.queue.hold and not options.no_hold

    prepare_for_command()
    tables = Tables(book, "survival")
    solvers = [Solver(tables, kinds, lines) for lines in heights]
    smallest = min(len(book.pieces[name].shapes[0].cells) for name in kinds)
    # Queues that differ only in pieces that can never come into play have one answer.
    in_play = shortened(parts, solvers[-1].empty_cells(grid).bit_count() // smallest + 1)
    result: dict[str, Any] = {"solved": 0, "queues": count_queues(parts)}
    alike, queues, found = result["queues"] // count_queues(in_play), queues_of(in_play), None
    with interruptible(), tqdm(total=result["queues"], unit="queue", leave=False, disable=None) as bar:
        while batch := list(islice(queues, _BATCH)):
            unsolved = batch
            for solver in solvers:
                answers = solver.solve(solver.empty_cells(grid), unsolved, hold)
                unsolved = [queue for queue, solved in zip(unsolved, answers, strict=True) if not solved]
                found = solver if any(answers) else found
            result["solved"] += alike * (len(batch) - len(unsolved))
            bar.update(alike * len(batch))
    if result["queues"] == 1:
        moves = list(found.solution()) if found else []
        result["solution"] = list(_steps(book, grid, next(queues_of(parts)), moves)) or None
        result["fumen"] = _as_fumen(book, grid, moves)
    print(json.dumps(result) if options.json else "\n".join(_words(result)))
    return 0


def _pattern(text: str, book: Rulebook) -> list[Part]:
    try:
        parts = parse_pattern(text, book)
    except ValueError as error:
        raise refuse("--queue", f"{error}.") from None
    if (length := sum(part.length for part in parts)) > MAX_QUEUE:
        raise refuse("--queue", f"its queues have {length:,} pieces, and the limit is {MAX_QUEUE}.")
    if (count := count_queues(parts)) > MAX_QUEUES:
        raise refuse("--queue", f"it stands for {count:,} queues, and the limit is {MAX_QUEUES:,}.")
    return parts


def _heights(asked: int | None, grid: Grid, book: Rulebook) -> range:
    """The numbers of lines to try."""
    stack, visible = len(grid.rows), book.rules.board.height
    most = asked or max(stack, 1, min(_USUAL_LINES, visible, MAX_CELLS // grid.width))
    source = "--lines" if asked else "FUMEN"
    if most < stack:
        raise refuse(source, f"the stack is {stack} high, so a perfect clear takes at least that many.")
    if most > visible:
        raise refuse(source, f"{most} lines do not fit a board that is {visible} high.")
    if (cells := most * grid.width) > MAX_CELLS:
        raise refuse(
            source, f"{counted(most, 'line')} of {grid.width} make {cells} cells, and the limit is {MAX_CELLS}."
        )
    return range(asked or max(stack, 1), most + 1)


def _played(book: Rulebook, grid: Grid, moves: Sequence[tuple[str, Pose]]) -> Iterator[tuple[Grid, fumen.Page, int]]:
    """For each move, the board before it, its piece and cells, and the lines that it clears."""
    for name, pose in moves:
        piece = book.pieces[name]
        lock = resolve_lock(book.rules, grid, piece, pose, Spin.NONE, 0, 0)
        page = fumen.Page((), name, frozenset(cells_at(piece.shapes[pose.state], pose)))
        yield grid, page, lock.clear.lines + lock.clear.cascaded
        grid = lock.grid


def _steps(
    book: Rulebook, grid: Grid, queue: Sequence[str], moves: Sequence[tuple[str, Pose]]
) -> Iterator[dict[str, Any]]:
    coming, held = iter(queue), None
    for _, page, lines in _played(book, grid, moves):
        falling = next(coming, None)
        if page.piece != falling:
            if held is None:
                next(coming)
            held = falling
        yield {"piece": page.piece, "hold": page.piece != falling, "cells": sorted(page.cells), "lines": lines}


def _as_fumen(book: Rulebook, grid: Grid, moves: Sequence[tuple[str, Pose]]) -> str | None:
    """A page a move. A piece that is not one of fumen's seven is drawn into its board."""
    if not moves or grid.width > fumen.WIDTH:
        return None
    marks = {EMPTY: "."} | {piece.tile: name for name, piece in book.pieces.items() if name in list(fumen.MARKS)}
    pages = []
    for before, page, _ in _played(book, grid, moves):
        rows = ["".join(marks.get(tile, "#") for tile in row).ljust(fumen.WIDTH, ".") for row in before.rows]
        pages.append(page._replace(rows=tuple(rows)))
        if fumen.decode(fumen.encode(pages[-1:]))[0].cells != page.cells:
            rows += ["." * fumen.WIDTH] * (max(y for _, y in page.cells) + 1 - len(rows))
            drawn = (
                "".join("#" if (x, y) in page.cells else at for x, at in enumerate(row)) for y, row in enumerate(rows)
            )
            pages[-1] = fumen.Page(tuple(drawn), comment=page.piece)
    return fumen.encode(pages)


def _words(result: dict[str, Any]) -> Iterator[str]:
    solved, queues = result["solved"], result["queues"]
    if queues > 1:
        yield f"{solved:,} of {queues:,} queues have a perfect clear ({solved / queues:.2%})."
        return
    if not solved:
        yield "This queue has no perfect clear."
        return
    yield f"A perfect clear in {counted(len(result['solution']), 'piece')}:"
    for number, step in enumerate(result["solution"], start=1):
        cells = " ".join(f"({x + 1},{y + 1})" for x, y in step["cells"])
        clears = f", and clear {counted(step['lines'], 'line')}" if step["lines"] else ""
        yield f"{number:2}. {'Hold, then put' if step['hold'] else 'Put'} {step['piece']} on {cells}{clears}."
    yield "A cell is (column,row), from 1 at the bottom left."
    if result["fumen"]:
        yield result["fumen"]
