"""Where shifts, turns and soft drop can bring a piece, given all the time that it needs."""

from functools import lru_cache

from components.board import Grid
from components.lock import Spin
from components.piece import PieceType, Pose, Twist
from systems.mechanics.grid import fits
from systems.mechanics.rotation import turn
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.spins import detect_spin


@lru_cache(maxsize=4096)
def resting_places(book: Rulebook, name: str, bits: int) -> dict[int, set[Spin]]:
    """By their cells, as `Grid.bits`, with the spins that each can be. The stack must be well below the entry."""
    rules, piece = book.rules, book.pieces[name]
    grid = Grid(rules.board.width, rules.board.height + rules.board.hidden_rows, bits, ())
    top = -(-bits.bit_length() // grid.width)
    waiting = [
        Pose(state, x, top) for state, shape in enumerate(piece.shapes) for x in range(grid.width - shape.width + 1)
    ]
    seen, places = set(waiting), dict[int, set[Spin]]()
    arrivals: list[tuple[Pose, Twist | None]] = [(pose, None) for pose in waiting]
    while waiting:
        for pose, twist in _moves(book, grid, piece, waiting.pop()):
            arrivals.append((pose, twist))
            if pose not in seen and pose.y <= top:
                seen.add(pose)
                waiting.append(pose)
    for pose, twist in arrivals:
        shape = piece.shapes[pose.state]
        if not fits(grid, shape, pose.x, pose.y - 1):
            cells = shape.mask << pose.y * grid.width + pose.x
            places.setdefault(cells, set()).add(detect_spin(rules.spins, grid, piece, pose, twist))
    return places


def _moves(book: Rulebook, grid: Grid, piece: PieceType, pose: Pose) -> list[tuple[Pose, Twist | None]]:
    state, x, y = pose
    rotation, shape = book.rules.rotation, piece.shapes[state]
    slides = [(Pose(state, *to), None) for to in ((x - 1, y), (x + 1, y), (x, y - 1)) if fits(grid, shape, *to)]
    turns = (turn(rotation, grid, piece, pose, quarters) for quarters in ((1, 3, 2) if rotation.half_turn else (1, 3)))
    return [*slides, *filter(None, turns)]
