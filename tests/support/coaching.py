"""Games to review, and errors to plant in them."""

from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, play_game
from game.coach.placements import PlacementReader
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from systems.mechanics.grid import full_rows, is_blocked, place


def bot_game(bot, seed, pieces, rules="modern", mode="marathon", nodes=None, **style):
    model = load_bot(bot)
    entrant = Entrant(model.model_copy(update={"style": model.style.model_copy(update=style)})).with_effort(nodes=nodes)
    setup = load_setup(rules, mode)
    return play_game(Fixture(setup.rules, (entrant,) * setup.rules.versus.seats, seed, pieces, record_as=setup)).replay


def read(replay, seat=0):
    reader = PlacementReader(Playback(replay, "test"), seat)
    reader.load(10**7)
    return reader


def covered(grid):
    rows = grid.rows
    return {
        (x, y) for y, row in enumerate(rows) for x in range(grid.width) if not row[x] and any(r[x] for r in rows[y:])
    }


def sealed(grid):
    """The empty cells that no path of empty cells leads down to."""
    reached, edge = set(), [(0, len(grid.rows))]
    while edge:
        x, y = cell = edge.pop()
        if cell not in reached and y <= len(grid.rows) and not is_blocked(grid, x, y):
            reached.add(cell)
            edge += [(x - 1, y), (x + 1, y), (x, y - 1)]
    return covered(grid) - reached


def burying_moves(router, placement, buried=sealed):
    """Each move that clears nothing and buries cells, with the cells that it newly covers."""
    observation = placement.observation
    for move in map(router.target, router.landings(observation, hold=False)):
        after = place(observation.grid, observation.piece.type.shapes[move.pose.state], move.pose, 1)
        holes = covered(after) - covered(observation.grid)
        if move != placement.move and not full_rows(after) and holes & buried(after):
            yield move, holes
