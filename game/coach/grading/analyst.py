"""The bot as the coach asks it: its moves, what each is worth, and how it would go on. Importing this loads numpy."""

from collections.abc import Iterator

from components.bot import Bot, Weights
from components.commands import Feel
from components.lock import Spin
from components.pilot import Observation, Target
from components.units import TICK
from game.base.folders import SHIPPED
from game.bots.entrant import Entrant, load_bot
from game.bots.networks import network_for
from game.bots.seating import tables_for
from game.coach.outcome import Outcome
from systems.bot.layout import NO_SPIN
from systems.bot.network import Network, in_use
from systems.bot.perfect_play import PerfectPlay
from systems.bot.router import Router
from systems.bot.tables import SPINS, Tables
from systems.bot.thinker import Choice, Thinker
from systems.mechanics.goals import can_lose
from systems.mechanics.rulebook import Rulebook

_ALL_MOVES, _GUESSES = 4096, 7
_SLOWEST_PRESS_TICKS = 6


class Analyst:
    """For one thread at a time. It sees only what the player could, and always answers the same."""

    def __init__(self, book: Rulebook, feel: Feel, learned: bool = True) -> None:
        # The shipped `max`, whatever the player has installed under that name.
        bot = load_bot(SHIPPED / "bots" / "max.toml")
        entrant, rules = Entrant(bot), book.rules
        self.book, self.objective = book, entrant.objective_under(rules)
        self.tables = tables = tables_for(book, self.objective)
        self.weights: Weights = entrant.weights_under(rules)
        self._weight_set = entrant.weight_set(rules)
        self._network = network_for(bot, self._weight_set, tables) if learned else None
        self._router = Router(tables)
        self._in_sight = Thinker(tables, _guessing(bot, 0), self.weights, self._network)
        self._past_sight = Thinker(tables, _guessing(bot, 1), self.weights, self._network)
        self._perfect_play = PerfectPlay(tables, bot)
        self._perfect_pays = rules.goal.perfect_clear or (_pays_for_perfect(tables) and not can_lose(rules))
        # A move counts as there only if this player's handling could have reached it.
        self._spacing = max(1, min(round(feel.arr / TICK), _SLOWEST_PRESS_TICKS))

    def network_at(self, observation: Observation) -> Network | None:
        return in_use(self._network, observation)

    def evaluation_at(self, observation: Observation) -> str:
        """Names what judges this position, and so the unit of its worths."""
        network = self.network_at(observation)
        if self.book.rules.goal.within_pieces:  # what counts is the bonus for the goal, whatever the weights
            return "weights.score"
        return f"networks.{network.name}" if network else f"weights.{self._weight_set}"

    def gain_of(self, outcome: Outcome) -> float:
        """What its clear pays by the rules' tables, in what ranks the game. Formulas are left out."""
        clear, table = outcome.clear, self.tables.rules["attack" if self.objective == "attack" else "gain"]
        pays = table[SPINS.index(outcome.move.spin), clear.lines, int(clear.back_to_back), int(clear.perfect)]
        return float(pays[min(clear.combo, len(pays) - 1)])

    def rank(self, observation: Observation, nodes: int) -> list[Choice]:
        """Every move, the best first. Only the first few have had a fair hearing."""
        return self._in_sight.think(self._within_reach(observation), nodes, 0, _ALL_MOVES, self._spacing).choices

    def weigh(self, observation: Observation, move: Target, nodes: int, guessing: bool = False) -> Choice:
        """With `guessing`, it looks past the previews too."""
        is_open = guessing and not self.book.rules.goal.within_pieces
        return (self._past_sight if is_open else self._in_sight).weigh(self._within_reach(observation), move, nodes)

    def best_move(self, observation: Observation, nodes: int) -> Target | None:
        observation = self._within_reach(observation)
        choices = self._in_sight.think(observation, nodes, 0, 1, self._spacing).choices
        return choices[0].target if choices else None

    def perfect_clear_move(self, observation: Observation, nodes: int) -> Target | None:
        """The first of a perfect clear that the pieces in sight make, where one pays."""
        if observation.incoming or not self._perfect_pays:
            return None
        return self._perfect_play.in_sight(self._within_reach(observation), nodes)

    def line(self, observation: Observation, move: Target, nodes: int, cashing: bool = False) -> Iterator[Outcome]:
        """A move, and how the bot would go on with the pieces in sight. `cashing`, it puts off no big clear."""
        choose = self._cashing_move if cashing else self.best_move
        last: Outcome | None = Outcome(self.book, self._within_reach(observation), move)
        while last:
            yield last
            onward = None if last.ending else last.next_observation()
            # As the previews run out, fewer nodes give a search as wide.
            share = nodes * (1 + len(onward.previews)) // max(1, len(observation.previews)) if onward else 0
            following = onward and (self.perfect_clear_move(onward, nodes) or choose(onward, share))
            last = Outcome(self.book, onward, following) if onward and following else None

    def slot_after(self, outcome: Outcome) -> Outcome | None:
        """The best spin that could be made next, if its piece came."""
        spinner = int(self.tables.rules["spinner"])
        observation = outcome.facing(self.tables.names[spinner]) if spinner >= 0 else None
        if not observation:
            return None
        moves = map(self._router.target, self._router.landings(observation, hold=False))
        spins = [Outcome(self.book, observation, move) for move in moves if move.spin is Spin.FULL]
        return max((spin for spin in spins if spin.rows), key=lambda spin: len(spin.rows), default=None)

    def _cashing_move(self, observation: Observation, nodes: int) -> Target | None:
        choices = self.rank(observation, nodes)
        clears = (each.target for each in choices if each.clear[0] > 1 and not each.cut_short)
        big = (move for move in clears if Outcome(self.book, observation, move).is_big)
        return next(big, choices[0].target if choices else None)

    def _within_reach(self, observation: Observation) -> Observation:
        """Without the previews that come after a puzzle's last piece."""
        if limit := self.book.rules.goal.within_pieces:
            spare = self.book.rules.queue.hold and not observation.held
            return observation._replace(previews=observation.previews[: max(0, limit - observation.pieces - 1 + spare)])
        return observation


def _guessing(bot: Bot, depth: int) -> Bot:
    return bot.model_copy(update={"effort": bot.effort.model_copy(update={"guess_depth": depth, "guesses": _GUESSES})})


def _pays_for_perfect(tables: Tables) -> bool:
    book, table = tables.book, tables.rules["attack" if tables.objective == "attack" else "points"]
    plain, perfect = table[NO_SPIN, 1, 0, :, 1]
    formulas = {"attack": [book.attack_rows, *book.attacks_first, *book.attacks_then], "score": [book.points]}
    if tables.objective not in formulas:
        return False
    return perfect > plain or any(rule and "perfect" in rule.names for rule in formulas[tables.objective])
