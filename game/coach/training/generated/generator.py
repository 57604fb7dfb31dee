"""Makes drills by playing a game, and cutting out the moves that led up to a perfect clear, a dig or a spin.

Importing this loads numpy, and the search must be loaded before a drill is made.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from components.board import EMPTY, GARBAGE
from components.commands import SetPosition
from components.lock import Spin
from components.piece import Pose
from components.pilot import Observation, Target
from components.ruleset import Ruleset
from game.base.folders import SHIPPED
from game.bots.entrant import Entrant, load_bot
from game.coach.outcome import Outcome
from game.coach.positions import queue_of
from game.coach.training.generated.carving import carve
from game.coach.training.generated.drill import LEVELS, MOST_PIECES, Drill, Level, Step, Topic
from game.engine.match import Match
from game.loading.rules import with_changes
from systems.bot.router import Router
from systems.bot.solver import Solver
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.bot.tiling import MAX_CELLS, MAX_KINDS
from systems.mechanics.randomizers import dealt_pieces
from systems.mechanics.rulebook import Rulebook

_GAMES = 12
_GAME_PIECES = 30
_NODES = 2000
_SOLVER_NODES = 20_000
_SOLVER_LINES = range(4, 9)
_CARVINGS = 100
_SPARE_GARBAGE_ROWS = 3
_WARM_UP_PIECES = 2
# Whatever the player's rules pay for, the bot is paid for what the drill is about.
_INCENTIVES: dict[Topic, dict[str, Any]] = {
    Topic.PERFECT_CLEARS: {},
    Topic.DIGGING: {"goal": {"garbage_rows": 1000}, "records": {"rank_by": "fastest"}},
    Topic.SPINS: {
        "attack": {"rows": None, "first": [], "then": [], "lines": [0], "combo": [0], "perfect_clear": None}
        | {"spin": [2, 4, 6], "mini_spin": [0]}
    },
}

_Task = tuple[Sequence[Outcome], dict[str, Any]]
"""Some moves, and the goal that the last of them meets."""


class Generator:
    """For rules from `drill_rules`, and one thread at a time. The same level and seed give the same drill."""

    def __init__(self, topic: Topic, rules: Ruleset) -> None:
        self._topic, self._rules = topic, rules
        # Where only being stuck makes a spin, it may never be a full one.
        by_corners = any(rules.pieces[name].spin != "none" for name in dealt_pieces(rules))
        self._spin = Spin.FULL if by_corners or rules.spins.immobile == "full" else Spin.MINI
        played = with_changes(rules, _INCENTIVES[topic] | {"queue": {"previews": MOST_PIECES}}, "Drills")
        if topic is Topic.SPINS and self._spin is Spin.MINI:
            played = with_changes(played, {"attack": {"mini_spin": played.attack.spin}}, "Drills")
        self._book = Rulebook(played)
        self._tables = Tables(self._book, "speed" if topic is Topic.DIGGING else "attack")
        self._router = Router(self._tables)
        self._kinds = list(dict.fromkeys(dealt_pieces(rules)))

    def make(self, level: int, seed: int) -> Drill | None:
        """Levels count from 0. If no drill turns up, it is an easier one, or None."""
        random = Random(seed)
        search = {Topic.PERFECT_CLEARS: self._perfect_clears, Topic.DIGGING: self._digs, Topic.SPINS: self._spins}
        for each in reversed(LEVELS[self._topic][: level + 1]):
            for moves, goal in search[self._topic](each, random):
                if self._is_fair(moves):
                    return self._drill(moves, goal | {"within_pieces": each.pieces})
        return None

    def _perfect_clears(self, level: Level, random: Random) -> Iterator[_Task]:
        for moves in self._solved(level.pieces, random):
            if len(moves) == level.pieces and not moves[-1].grid.bits and all(m.observation.grid.bits for m in moves):
                yield moves, {"perfect_clear": True}

    def _solved(self, pieces: int, random: Random) -> Iterator[list[Outcome]]:
        """The ends of whole perfect clears from an empty board; failing those, carved ones."""
        width, hold = self._rules.board.width, self._rules.queue.hold
        cells = math.gcd(*(len(self._book.pieces[name].shapes[0].cells) for name in self._kinds))
        lines = next((n for n in _SOLVER_LINES if n * width % cells == 0 and n * width > pieces * cells), MAX_CELLS)
        if lines * width <= MAX_CELLS and lines < self._rules.board.height and len(self._kinds) <= MAX_KINDS:
            solver = Solver(self._tables, self._kinds, lines, sinks=True)
            for _ in range(_GAMES):
                queue = self._deal(random)
                seen, needed = self._start((), queue), queue[: lines * width // cells + hold]
                if not seen or len(needed) >= _GAME_PIECES:
                    break
                if solver.attempt(solver.empty_cells(seen.grid), needed, hold, _SOLVER_NODES):
                    yield self._follow(seen, queue, list(solver.solution()))[-pieces:]
        for _ in range(_CARVINGS):
            if carved := carve(width, [self._book.pieces[name] for name in self._kinds], pieces, random):
                rows, drops = carved
                queue = _through_hold([name for name, _ in drops], self._deal(random), hold, random)
                if seen := self._start(rows, queue):
                    yield self._follow(seen, queue, drops)

    def _digs(self, level: Level, random: Random) -> Iterator[_Task]:
        board = self._rules.board
        for _ in range(_GAMES):
            rows = _garbage(board.width, min(level.rows + _SPARE_GARBAGE_ROWS, board.height // 2), random)
            for game in self._play(rows, random):
                moves = game[_WARM_UP_PIECES:][-level.pieces :]
                dug = [_garbage_rows(each.observation.grid.rows) - _garbage_rows(each.grid.rows) for each in moves]
                if len(moves) == level.pieces and dug[-1] and sum(dug) == level.rows:
                    yield moves, {"garbage_rows": level.rows}
                if _garbage_rows(game[-min(len(game), level.pieces)].grid.rows) < level.rows:
                    break

    def _spins(self, level: Level, random: Random) -> Iterator[_Task]:
        for _ in range(_GAMES):
            skipped = random.randrange(_GAME_PIECES // 3)  # or every drill would be an opener
            for game in self._play((), random):
                *building, last = moves = game[-level.pieces :]
                if len(game) <= level.pieces + skipped or last.move.spin is not self._spin or not last.rows:
                    continue
                # One piece may be a wait for the piece that spins. The others are needed.
                needed = building[: max(1, len(building) - 1)]
                spun = any(each.move.spin is self._spin and each.rows for each in building)
                if not (spun or any(self._has_slot(each.observation, last) for each in needed)):
                    yield moves, {"spin": self._spin.value, "spin_lines": len(last.rows)}

    def _has_slot(self, seen: Observation, spin: Outcome) -> bool:
        """Whether that piece could make such a spin here already."""
        facing = self._start(seen.grid.rows, [spin.move.piece])
        moves = map(self._router.target, self._router.landings(facing, hold=False)) if facing else ()
        return any(
            len(Outcome(self._book, facing, move).rows) >= len(spin.rows)
            for move in moves
            if facing and move.spin is self._spin
        )

    @cached_property
    def _thinker(self) -> Thinker:
        bot = load_bot(SHIPPED / "bots" / "max.toml")
        bot = bot.model_copy(update={"effort": bot.effort.model_copy(update={"guess_depth": 0})})
        return Thinker(self._tables, bot, Entrant(bot, objective=self._tables.objective).own_weights(self._book.rules))

    def _play(self, rows: Sequence[bytes], random: Random) -> Iterator[list[Outcome]]:
        """The bot's game so far, after each of its moves."""
        queue, game = self._deal(random), list[Outcome]()
        seen = self._start(rows, queue)
        while seen and len(game) < _GAME_PIECES and (choices := self._thinker.think(seen, _NODES, most=1).choices):
            game.append(Outcome(self._book, seen, choices[0].target))
            yield game
            seen = _after(game, queue)

    def _follow(self, start: Observation, queue: Sequence[str], drops: Sequence[tuple[str, Pose]]) -> list[Outcome]:
        game: list[Outcome] = []
        for name, pose in drops:
            if not (seen := _after(game, queue) if game else start):
                return []
            game.append(Outcome(self._book, seen, Target(name, name != seen.piece.type.name, pose, Spin.NONE)))
        return game

    def _deal(self, random: Random) -> tuple[str, ...]:
        position = Match(self._book.rules, random.getrandbits(31) or 1).seats[0].position()
        assert position
        return queue_of(self._book, position, _GAME_PIECES + MOST_PIECES + 2)[0]

    def _start(self, rows: Sequence[bytes], queue: Sequence[str]) -> Observation | None:
        """None if the first piece has no room."""
        match = Match(self._book.rules, 1, queue)
        position = match.seats[0].position()
        assert position
        try:
            match.send(SetPosition(position._replace(rows=tuple(rows))))
        except ValueError:
            return None
        return _weightless(match.seats[0].observation())

    def _is_fair(self, moves: Sequence[Outcome]) -> bool:
        """Whether presses lead to each move, with the stack well below the entry."""
        board = self._rules.board
        return all(
            len(each.placed.rows) <= max(_SOLVER_LINES[0], 2 * board.height // 3) and self._reached(each)
            for each in moves
        )

    def _reached(self, outcome: Outcome) -> Target | None:
        """The move, with the spin that it comes with if it cannot be made without one."""
        landings = map(self._router.target, self._router.landings(outcome.observation, hold=True))
        alike = [move for move in landings if move[:3] == outcome.move[:3]]
        return outcome.move if outcome.move in alike else next(iter(alike), None)

    def _drill(self, moves: Sequence[Outcome], goal: dict[str, Any]) -> Drill:
        seen = moves[0].observation
        # With an empty hold, the last piece can still be swapped for one more.
        queue = [seen.piece.type.name, *seen.previews][: len(moves) + (self._rules.queue.hold and not seen.held)]
        changes = {
            "goal": goal,
            "start": {"queue": queue},
            "randomizer": {"type": "none"},
            "queue": {"previews": max(self._rules.queue.previews, len(queue) - 1)},
        }
        rules = with_changes(self._rules, changes, "Drills")
        position = Match(rules).seats[0].position()
        assert position
        steps = (Step(each.observation.grid, self._reached(each) or each.move, each.cells) for each in moves)
        return Drill(rules, position._replace(rows=seen.grid.rows, held=seen.held), tuple(steps))


def _weightless(seen: Observation) -> Observation:
    return seen._replace(stage=replace(seen.stage, gravity=0))


def _after(game: Sequence[Outcome], queue: Sequence[str]) -> Observation | None:
    """What is seen after those moves of a game that was dealt `queue`."""
    last = game[-1]
    held = last.observation.piece.type.name if last.move.held else last.observation.held
    at = len(game) + bool(held)
    seen = last.facing(queue[at], tuple(queue[at + 1 : at + 1 + MOST_PIECES]), held)
    return seen and _weightless(seen)


def _through_hold(played: Sequence[str], dealt: Sequence[str], hold: bool, random: Random) -> tuple[str, ...]:
    """A queue from which the pieces can be played in that order, so that its own order gives nothing away."""
    if not hold:
        return (*played, *dealt)
    kept, queue = dealt[0], list[str]()
    for name in reversed(played):
        if random.randrange(2):
            name, kept = kept, name
        queue.append(name)
    return (kept, *reversed(queue), *dealt[1:])


def _garbage(width: int, count: int, random: Random) -> list[bytes]:
    """Rows with one hole each, never over the last one's."""
    hole, rows = random.randrange(width), []
    for _ in range(count):
        hole = (hole + random.randrange(1, max(2, width))) % width
        rows.append(bytes(EMPTY if x == hole else GARBAGE for x in range(width)))
    return rows


def _garbage_rows(rows: Sequence[bytes]) -> int:
    return sum(GARBAGE in row for row in rows)
