"""What one search is told besides the board: the pieces to come, the garbage, and how the opponent stands."""

from collections.abc import Sequence

import numpy as np

from components.board import GARBAGE
from components.bot import Bot
from components.pilot import Observation, Rival
from components.units import ROW, TICK, TICKS_PER_SECOND
from systems.bot import layout
from systems.bot.evaluation import USUAL_HEIGHT
from systems.bot.features import cues
from systems.bot.machine import Array, Record
from systems.bot.network import Network
from systems.bot.tables import NO_LIMIT, Tables
from systems.mechanics.random_stream import below, stream
from systems.mechanics.randomizers import dealt_pieces
from systems.positions import imagine

# From this speed up, look-ahead assumes that a piece is on the stack before it can move.
SINKING = ROW * 3 // 2
# A network needs so narrow a beam that further nodes are better spent on more guesses.
_NODES_A_GUESS, _FOR_ONE_MOVE, _MOST_GUESSES = 8000, 2500, 64
_ROWS_KEPT = 40
_LONGEST_WAIT = 12


def prepare(
    turn: Record, tables: Tables, bot: Bot, network: Network | None, seen: Observation, nodes: int, moves: int
) -> Array:
    """Fills in `turn` for a search among that many `moves`, and returns the guessed pieces."""
    effort = bot.effort
    queue, spare = [seen.piece.type.name, *seen.previews], None
    if tables.book.rules.queue.hold and bot.style.hold:
        # An empty hold gives the same choice as holding the next piece.
        spare = seen.held or (queue.pop(1) if seen.previews else None)
    guess_depth, guesses = effort.guess_depth, effort.guesses
    if network and guess_depth:
        guesses = min(nodes // (_FOR_ONE_MOVE if moves == 1 else _NODES_A_GUESS), _MOST_GUESSES)
        guess_depth = network.guess_depth if guesses > 1 else 0
    plies = min(len(queue), effort.depth)
    guess_plies = min(guess_depth, effort.depth - plies)
    turn["plies"], turn["guess_plies"], turn["budget"] = plies, guess_plies, nodes
    turn["queue"][: len(queue)] = [tables.numbers[name] for name in queue]
    turn["spare"] = tables.numbers[spare] if spare else layout.NO_PIECE
    turn["spinner_wait"] = _spinner_waits(tables, queue, seen.bag)
    turn["learned"] = bool(network)
    for ply in range(plies if network else 0):
        turn["cues"][ply] = _cues(tables, queue[ply + 1 :], seen.bag)
    turn["sinks"] = seen.stage.gravity >= SINKING
    turn["base"] = max(0, len(seen.grid.rows) - _ROWS_KEPT)
    turn["chain"], turn["combo"] = seen.chain > 0, min(seen.last.combo, layout.MAX_COMBO - 1)
    turn["pressure"] = _pressure_on(seen.rival) if seen.rival else USUAL_HEIGHT * tables.book.rules.board.height
    _expect_garbage(turn, tables, bot, seen, plies + guess_plies)
    return _guess(tables, seen, guess_plies, guesses if guess_plies else 0)


def count_needed(turn: Record, tables: Tables, weights: Record, seen: Observation) -> None:
    """The search's board has no colours, so its garbage is taken to be the lowest rows."""
    goal = tables.book.rules.goal
    turn["digs"] = bool(weights["dug"] or goal.garbage_rows)
    if turn["digs"]:
        turn["needed"] = rows = sum(GARBAGE in row for row in seen.grid.rows)
        turn["finishes"] = goal.garbage_rows == seen.score.garbage_rows + rows
    else:
        turn["needed"], turn["finishes"] = max(0, (goal.lines or 0) - seen.lines), True


def _expect_garbage(turn: Record, tables: Tables, bot: Bot, seen: Observation, plies: int) -> None:
    turn["incoming"] = seen.rows_coming
    cap = tables.book.garbage_cap
    turn["garbage_cap"] = cap.whole(imagine(seen), seen.tick) if cap and turn["incoming"] else NO_LIMIT
    period = TICK * TICKS_PER_SECOND / bot.pace.pieces_per_second
    turn["due"][:plies] = [
        sum(rows for rows, wait in seen.incoming if wait <= (ply + 1) * period) for ply in range(plies)
    ]


def _pressure_on(rival: Rival) -> int:
    """The height under its entry point, once all that is on its way has risen."""
    side = max(0, (rival.grid.width - 4) // 2)
    heights = [y + 1 for y, row in enumerate(rival.grid.rows) if any(row[side : len(row) - side])]
    return max(heights, default=0) + rival.incoming


def _cues(tables: Tables, known: Sequence[str], bag: Sequence[str]) -> list[int]:
    return cues(tables.rules, [tables.numbers[name] for name in known], [tables.numbers[name] for name in bag])


def _spinner_waits(tables: Tables, queue: list[str], bag: tuple[str, ...]) -> list[int]:
    """By ply, the pieces before the next one that spins: counted in the queue, expected past it."""
    spinner = tables.names[tables.rules["spinner"]]
    unseen = (len(bag) - 1) // 2 if spinner in bag else len(bag) + (len(dealt_pieces(tables.book.rules)) - 1) // 2
    waits = [unseen]
    for name in reversed(queue):
        waits.append(0 if name == spinner else waits[-1] + 1)
    past_queue = [unseen] * (layout.MAX_PLIES - len(waits))
    return [min(wait, _LONGEST_WAIT) for wait in waits[::-1] + past_queue]


def _guess(tables: Tables, seen: Observation, plies: int, count: int) -> Array:
    """Orders in which the bag could go on. Their first pieces take the possible ones in turn."""
    dealt, by_bag = dealt_pieces(tables.book.rules), tables.book.rules.randomizer.type == "bag"
    start, random = below(stream(seen.pieces, seen.lines), len(seen.bag or dealt))
    guesses = []
    for number in range(count):
        bag, guess = list(seen.bag), []
        for step in range(plies):
            bag = bag if bag and by_bag else list(dealt)
            index, random = below(random, len(bag))
            name = bag.pop(index if step else (start + number) % len(bag))
            guess.append((tables.numbers[name], _cues(tables, (), bag)))
        guesses.append(guess)
    return np.array(guesses, layout.GUESS).reshape(count, plies)
