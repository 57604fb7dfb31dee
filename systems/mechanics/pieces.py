"""Works out each piece's states, kicks and entry point from a ruleset."""

from collections.abc import Mapping, Sequence

from components.piece import Cell, PieceType, Shape
from components.ruleset import Ruleset
from components.ruleset.pieces import PieceRules, Turn
from components.schema import HUES

STATE_NAMES = "0r2l"
_IN_PLACE = ((0, 0),)


def build_pieces(rules: Ruleset) -> dict[str, PieceType]:
    taken = {piece.color for piece in rules.pieces.values()}
    spare_hues = sorted((hue for hue in HUES if hue != "gray"), key=lambda hue: hue in taken)
    uncolored = 0
    types = {}
    for tile, (name, piece) in enumerate(rules.pieces.items(), start=1):
        shapes = _shapes(piece, rules.board.width)
        table = rules.kicks.get(piece.kicks or rules.rotation.kicks or "", {})
        color = piece.color or spare_hues[uncolored % len(spare_hues)]
        uncolored += piece.color is None
        kicks = _kicks(shapes, table if piece.turns else {})
        types[name] = PieceType(
            name, tile, color, piece.spin, shapes, kicks, _entry(rules, piece, shapes[0]), piece.middle_blocks_kicks
        )
    return types


def _shapes(piece: PieceRules, board_width: int) -> tuple[Shape, ...]:
    if piece.cells:
        pivot = (0, 0)
        states = _turns([(x, y) for x, y in piece.cells], 0)
    else:
        pictures = piece.states or (piece.shape or (),)
        size = max(len(pictures[0]), len(pictures[0][0]))
        pivot = (size // 2, (size - 1) // 2)
        states = [_boxed(picture, size) for picture in pictures]
        if piece.shape:
            states = _turns(states[0], size - 1)
    if not piece.turns:
        states = states[:1]
    return tuple(_shape(states[state % len(states)], pivot, board_width) for state in range(4))


def _boxed(picture: Sequence[str], size: int) -> list[Cell]:
    """A picture's cells, in the middle of a square."""
    left = (size - len(picture[0])) // 2
    top = size - 1 - (size - len(picture)) // 2
    return [(left + x, top - down) for down, row in enumerate(picture) for x, mark in enumerate(row) if mark == "#"]


def _turns(cells: list[Cell], far_edge: int) -> list[list[Cell]]:
    states = [cells]
    for _ in range(3):
        states.append([(y, far_edge - x) for x, y in states[-1]])
    return states


def _shape(cells: list[Cell], pivot: Cell, board_width: int) -> Shape:
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    own = tuple((x - left, y - bottom) for x, y in cells)
    return Shape(
        cells=own,
        width=max(x for x, _ in own) + 1,
        height=max(y for _, y in own) + 1,
        mask=sum(1 << (y * board_width + x) for x, y in own),
        pivot=(pivot[0] - left, pivot[1] - bottom),
        corner=(left, bottom),
    )


def _kicks(
    shapes: tuple[Shape, ...], table: Mapping[Turn, Sequence[Sequence[int]]]
) -> dict[tuple[int, int], tuple[Cell, ...]]:
    by_name: dict[str, Sequence[Sequence[int]]] = {turn: offsets for turn, offsets in table.items()}  # noqa: C416
    kicks = {}
    for start, before in enumerate(shapes):
        for end, after in enumerate(shapes):
            if start != end:
                offsets = by_name.get(f"{STATE_NAMES[start]}-{STATE_NAMES[end]}") or by_name.get("any")
                dx, dy = after.corner[0] - before.corner[0], after.corner[1] - before.corner[1]
                kicks[start, end] = tuple((dx + x, dy + y) for x, y in offsets or _IN_PLACE)
    return kicks


def _entry(rules: Ruleset, piece: PieceRules, shape: Shape) -> Cell:
    board = rules.board
    x = (board.width - shape.width) // 2
    y = board.height + rules.entry.row
    if rules.entry.anchor == "pivot":
        x, y = board.width // 2 - shape.pivot[0], y - shape.pivot[1]
    elif rules.entry.anchor == "top":
        y -= shape.height - 1
    x = max(0, min(x, board.width - shape.width))
    y = max(0, min(y, board.height + board.hidden_rows - shape.height))
    return x + piece.entry[0], y + piece.entry[1]
