"""When the bot plays for a perfect clear, and which move gives it the best chance of one."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from components.bot import Bot
from components.pilot import Observation, Target
from systems.bot.layout import NO_SPIN
from systems.bot.perfect import MAX_QUEUE
from systems.bot.probes import Payoffs, probe
from systems.bot.router import Router
from systems.bot.solver import Solver
from systems.bot.tables import Tables
from systems.bot.tiling import MAX_CELLS, MAX_KINDS
from systems.bot.turn import SINKING
from systems.mechanics.clears import resolve_lock
from systems.mechanics.goals import first_to_goal_wins
from systems.mechanics.grid import make_grid
from systems.mechanics.randomizers import dealt_pieces
from systems.positions import imagine

_MOST_LINES, _MOST_PIECES = 6, 12
# With fewer, the solver would see no further than the beam does.
_LEAST_NODES = 5000
# How many times the best other clear a perfect one must pay on top, to be taken and to be built for.
_TAKE_FROM, _SEEK_FROM = 2, 10
# Shares of the nodes: for one in sight when it is only taken, for one in sight when it is sought, and for all.
_TAKING_SHARE, _SIGHT_SHARE, _SEEKING_SHARE = 0.05, 0.3, 0.9
_FUTURES = 24
# One try may use this share, so that a hopeless move cannot take it all.
_TRY_SHARE = 0.05
# With less of a chance than this, more lines are weighed too.
_GOOD_CHANCE = 0.5
# In the beam's nodes, by their time: a node of the solver, a call of it, and setting out a move.
_NODE_COST, _CALL_COST, _MOVE_COST = 2, 150, 200


class _Interest(Enum):
    NONE = auto()
    TAKE = auto()
    """One that is certain."""
    SEEK = auto()


@dataclass(slots=True)
class _Trial:
    target: Target
    empty: int
    pieces: tuple[str, ...]
    """Those in sight after the move, the held one first."""
    tries: int = 0
    wins: int = 0

    @property
    def chance(self) -> float:
        """On the low side after few tries."""
        return self.wins / (self.tries + 1)


class PerfectPlay:
    def __init__(self, tables: Tables, bot: Bot) -> None:
        self._tables, self._bot = tables, bot
        self._router: Router | None = None
        self._solvers: dict[int, Solver] = {}
        self._sinks = False
        self._spent = 0

    def choose(self, seen: Observation, nodes: int, wait: int = 0) -> tuple[Target | None, int]:
        """A move, or None to leave it to the usual search, and the nodes that this took."""
        if nodes < _LEAST_NODES or not (needs := self._start(seen)):
            return None, 0
        interest = self._interest(seen)
        # Rising garbage would spoil it, and the usual search knows how to answer that.
        if interest is _Interest.NONE or (interest is _Interest.TAKE and seen.incoming):
            return None, 0
        needs = {lines: pieces for lines, pieces in needs.items() if not self._too_high(seen, lines)}
        share = _SIGHT_SHARE if interest is _Interest.SEEK else _TAKING_SHARE
        target = self._certain(seen, needs, int(share * nodes), wait)
        if not target and interest is _Interest.SEEK:
            target = self._likeliest(seen, needs, int(_SEEKING_SHARE * nodes), wait)
        return target, self._spent

    def in_sight(self, seen: Observation, nodes: int) -> Target | None:
        """The first move of one that is certain, whatever it pays."""
        return self._certain(seen, self._start(seen), nodes, 0)

    def _start(self, seen: Observation) -> dict[int, int]:
        """Starts a turn, and returns its needs."""
        tables, sinks = self._tables.stages[seen.stage.name], seen.stage.gravity >= SINKING
        if (tables, sinks) != (self._tables, self._sinks):
            self._tables, self._sinks, self._solvers = tables, sinks, {}
        self._spent = 0
        return self._needs(seen) if len(tables.names) <= MAX_KINDS else {}

    def _needs(self, seen: Observation) -> dict[int, int]:
        """By the lines of each perfect clear that is within reach, the fewest pieces that it takes."""
        book, grid = self._tables.book, seen.grid
        most_lines = min(_MOST_LINES, MAX_CELLS // grid.width, book.rules.board.height)
        if len(grid.rows) > most_lines:
            return {}
        limit = book.rules.goal.within_pieces
        most = min(_MOST_PIECES, self._bot.effort.depth, limit - seen.pieces if limit else _MOST_PIECES)
        sizes = [len(book.pieces[name].shapes[0].cells) for name in dealt_pieces(book.rules)]
        needs = {}
        for lines in range(max(1, len(grid.rows)), most_lines + 1):
            cells = lines * grid.width - grid.bits.bit_count()
            if cells % math.gcd(*sizes) == 0 and (pieces := math.ceil(cells / max(sizes))) <= most:
                needs[lines] = pieces
        return needs

    def _interest(self, seen: Observation) -> _Interest:
        tables = self._tables
        if tables.book.rules.goal.perfect_clear:
            return _Interest.SEEK
        if tables.program:
            payoffs = self._probe(seen)
            if None in payoffs.plain[1 : len(seen.grid.rows)]:  # a clear on the way could lose the game
                return _Interest.NONE
            bonus = payoffs.perfect - (payoffs.plain[-1] or 0)
            best = max(0, *(gain or 0 for gain in (*payoffs.plain, *payoffs.spins)))
        else:
            gain = tables.rules["gain"][:, :, 0, :, 1]
            bonus, best = gain[NO_SPIN, 1, 1], max(gain[NO_SPIN, :, 0].max(), gain[:, :3, 0].max())
        if bonus <= 0 or bonus < _TAKE_FROM * best:
            return _Interest.NONE
        return _Interest.SEEK if bonus >= _SEEK_FROM * best else _Interest.TAKE

    def _probe(self, seen: Observation) -> Payoffs:
        tables, program = self._tables, self._tables.program
        assert program
        values = program.values_at(imagine(seen), max(0, seen.tick), 1 / self._bot.pace.pieces_per_second)
        return probe(tables, program, values, seen, first_to_goal_wins(tables.book.rules))

    def _too_high(self, seen: Observation, lines: int) -> bool:
        """Whether the script ends the game at a stack of that height."""
        if not self._tables.program or lines == len(seen.grid.rows):
            return False
        tower = make_grid(seen.grid.width, seen.grid.height, [b"\1".ljust(seen.grid.width, b"\0")] * lines)
        return self._probe(seen._replace(grid=tower)).plain[0] is None

    def _certain(self, seen: Observation, needs: dict[int, int], nodes: int, wait: int) -> Target | None:
        """The first move of the shortest perfect clear that the pieces in sight make."""
        pieces = self._in_sight(seen.held, seen.piece.type.name, *seen.previews)
        for lines in (lines for lines in needs if needs[lines] <= len(pieces)):
            solver = self._solver(lines)
            if self._attempt(solver, solver.empty_cells(seen.grid), pieces, nodes - self._spent):
                first = next(solver.solution())
                reached = [target for target in self._targets(seen, wait) if (target.piece, target.pose) == first]
                if reached:
                    return reached[0]
        return None

    def _likeliest(self, seen: Observation, needs: dict[int, int], nodes: int, wait: int) -> Target | None:
        best, targets = None, self._targets(seen, wait)
        for number, (lines, pieces) in enumerate(needs.items()):
            trials = list(self._trials(seen, targets, lines))
            unseen = max((pieces - (not self._holds) - len(trial.pieces) for trial in trials), default=0)
            until = self._spent + (nodes - self._spent) // (len(needs) - number)
            trial = self._race(self._solver(lines), trials, self._futures(seen, unseen), until, int(_TRY_SHARE * nodes))
            if trial and trial.chance > (best.chance if best else 0):
                best = trial
            if best and best.chance >= _GOOD_CHANCE:
                break
        return best.target if best else None

    def _trials(self, seen: Observation, targets: list[Target], lines: int) -> Iterator[_Trial]:
        """The moves that stay within the lines, smoothest first."""
        book, solver, found = self._tables.book, self._solver(lines), {}
        for target in targets:
            piece = book.pieces[target.piece]
            if target.pose.y + piece.shapes[target.pose.state].height <= lines:
                self._spent += _MOVE_COST
                lock = resolve_lock(book.rules, seen.grid, piece, target.pose, target.spin, 0, 0)
                cleared = lock.clear.lines + lock.clear.cascaded
                empty = solver.empty_cells(lock.grid, cleared)
                held = seen.piece.type.name if target.held else seen.held
                pieces = self._in_sight(held, *seen.previews[target.held and not seen.held :])
                found[empty, pieces] = solver.roughness(empty, cleared), _Trial(target, empty, pieces)
        return (trial for _, trial in sorted(found.values(), key=lambda pair: pair[0]))

    def _race(
        self, solver: Solver, trials: list[_Trial], futures: list[tuple[str, ...]], until: int, most: int
    ) -> _Trial | None:
        """The move with the fewest failures so far meets its next future, until one has met them all."""
        waiting = [(0, number) for number in range(len(trials))]
        while waiting and self._spent < until:
            failures, number = waiting[0]
            trial = trials[number]
            if trial.tries == len(futures):
                return trial
            nodes = until - self._spent if len(futures) == 1 else min(most, until - self._spent)
            won = self._attempt(solver, trial.empty, trial.pieces + futures[trial.tries], nodes)
            trial.tries, trial.wins = trial.tries + 1, trial.wins + won
            heapq.heapreplace(waiting, (failures + (not won), number))
        return max(trials, key=lambda trial: trial.chance, default=None)

    def _futures(self, seen: Observation, length: int) -> list[tuple[str, ...]]:
        """Equally likely ways in which the queue may go on: all of them, or an even spread."""
        rules = self._tables.book.rules
        dealt, by_bag = dealt_pieces(rules), rules.randomizer.type == "bag"

        def future(index: int) -> tuple[tuple[str, ...], int]:
            bag, pieces, ways = list(seen.bag), [], 1
            for _ in range(0 if rules.randomizer.type == "none" else length):
                bag = bag if bag and by_bag else list(dealt)
                ways *= len(bag)
                index, place = divmod(index, len(bag))
                pieces.append(bag.pop(place))
            return tuple(pieces), ways

        ways = future(0)[1]
        stride = ways * 618 // 1000  # the golden ratio spreads any number of first steps evenly
        while math.gcd(stride, ways) > 1:
            stride += 1
        return [future(step * stride % ways)[0] for step in range(min(ways, _FUTURES))]

    def _attempt(self, solver: Solver, empty: int, pieces: tuple[str, ...], nodes: int) -> bool:
        before = solver.nodes
        found = solver.attempt(empty, pieces[:MAX_QUEUE], self._holds, max(0, nodes) // _NODE_COST)
        self._spent += _CALL_COST + _NODE_COST * (solver.nodes - before)
        return found

    @property
    def _holds(self) -> bool:
        return self._tables.book.rules.queue.hold and self._bot.style.hold

    def _in_sight(self, held: str | None, *queue: str) -> tuple[str, ...]:
        return (held, *queue) if held and self._holds else queue

    def _targets(self, seen: Observation, wait: int) -> list[Target]:
        router = self._router = self._router or Router(self._tables, self._bot.style.tucks)
        return list(map(router.target, router.landings(seen, self._bot.style.hold, wait)))

    def _solver(self, lines: int) -> Solver:
        if lines not in self._solvers:
            self._solvers[lines] = Solver(self._tables, self._tables.names, lines, self._bot.style.tucks, self._sinks)
        return self._solvers[lines]
