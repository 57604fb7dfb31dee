"""Weighs a move against the bot's own, with only what the player could see. Importing this loads numpy.

Two searches have a say. One pursues the mode's goal. The other only wants a safe stack, and so tells a move that
does damage from one that is merely plainer than the bot's.
"""

from collections.abc import Iterable

from components.bot import Bot
from components.commands import Ending, Feel
from components.lock import Spin
from components.pilot import Observation, Target
from components.units import TICK
from game.base.folders import SHIPPED
from game.bots.entrant import Entrant, load_bot
from game.bots.seating import tables_for
from game.coach import grades
from game.coach.grades import Kind, Reason, Verdict
from game.coach.outcome import Outcome
from game.coach.reasons import explain, is_big, title_of, wastes_cells, when
from systems.bot.router import Router
from systems.bot.thinker import Choice, Thinker
from systems.mechanics.goals import can_lose
from systems.mechanics.rulebook import Rulebook

NODES = 14_000
"""For each move that is weighed. The search for the moves to weigh gets three times as many."""

_RIVALS = 2
_ALL_MOVES = 4096
_TOP_OUT_COST = 30
# What is lost by the goal's measure counts in part, and up to a limit: by itself it is a matter of style.
_STYLE_SHARE, _MOST_FOR_STYLE = 0.2, {"attack": 3.5, "score": 2.0, "speed": 2.0, "survival": 2.0}
# What is lost by both measures counts in full, past the little that tells one tidy stack from another.
_DAMAGE_WEIGHT, _HARMLESS = 1.5, 0.6
# The search often finds a way to mend a hole that no player would.
_HOLE_COST = grades.MISTAKE
# The search cannot tell moves apart that are closer than this.
_NOISE = 0.3
# A move is a blunder only if its harm can be shown on the board.
_MOST_UNSHOWN = grades.BLUNDER - 1
_STYLISH = ("attack", "score")
_SLOWEST_PRESS_TICKS = 6


class Judge:
    """For one thread at a time. The same position and effort always give the same verdict."""

    def __init__(self, book: Rulebook, feel: Feel, nodes: int = NODES) -> None:
        rules, bot = book.rules, _examiner()
        self._book, self._nodes = book, nodes
        # A move counts as there only if this player's handling could have reached it.
        self._spacing = max(1, min(round(feel.arr / TICK), _SLOWEST_PRESS_TICKS))
        entrant = Entrant(bot)
        self._objective = objective = entrant.objective_under(rules)
        tables = tables_for(book, objective)
        self._router = Router(tables)
        self._goal = Thinker(tables, bot, entrant.weights_under(rules))
        goal, self._can_lose = rules.goal, can_lose(rules)
        asks_for_moves = goal.spin or goal.combo or goal.perfect_clear or goal.within_pieces or goal.when
        self._is_task = bool(asks_for_moves or self._can_lose or rules.records.rank_by in rules.counters)
        self._safety = None
        if objective in _STYLISH and bot.weights.survival and not self._is_task:
            self._safety = Thinker(tables_for(book, "survival"), bot, bot.weights.survival)

    def best_move(self, observation: Observation, effort: int = 1) -> Target | None:
        choices = self._rank(self._goal, self._within_reach(observation), 1, effort)
        return choices[0].target if choices else None

    def line(self, observation: Observation, move: Target) -> list[Outcome]:
        """The move, and how the bot would go on with the pieces in sight."""
        line = [Outcome(self._book, observation, move)]
        while not line[-1].ending and (onward := line[-1].next_observation()) and (following := self.best_move(onward)):
            line.append(Outcome(self._book, onward, following))
        return line

    def judge(self, observation: Observation, move: Target) -> Verdict:
        observation = self._within_reach(observation)
        choices, played = self._rank(self._goal, observation, _ALL_MOVES), Outcome(self._book, observation, move)
        clears = [
            Outcome(self._book, observation, choice.target) for choice in choices if choice.clear[:2] != (0, Spin.NONE)
        ]
        finish = next((outcome for outcome in clears if outcome.ending is Ending.GOAL), None)
        if choices and choices[0].target == move and not (finish or choices[0].cut_short):
            return Verdict(0, choices[0].worth)
        prize = self._prize_passed_up(played, clears)
        rivals = [*(choice.target for choice in choices[:_RIVALS]), *([prize.move] if prize else [])]
        weighed = self._weigh(self._goal, observation, [move, *rivals])
        worth, best = _value(weighed[move]), max(weighed.values(), key=_value)
        if played.ending is Ending.GOAL:
            return Verdict(0, worth)
        if finish:
            reason = Reason(f"A {title_of(finish)} would have met the goal.", Kind.GOAL, finish.cells, True)
            return Verdict(grades.MISTAKE, worth, finish.move, reason)
        if played.ending is Ending.LOST and Outcome(self._book, observation, best.target).ending is not Ending.LOST:
            text = f"{f'A {title_of(played)}' if played.rows else 'This move'} loses the game under these rules."
            return Verdict(grades.MOST_LOSS, worth, best.target, Reason(text, Kind.LOST_GAME, played.cells))
        if weighed[move].cut_short > best.cut_short:
            end = "lost game" if self._can_lose else "top-out"
            text = f"Leads to a {end}, which the better move {'puts off' if best.cut_short else 'avoids'}."
            loss = grades.MISTAKE if best.cut_short else grades.MOST_LOSS
            return Verdict(loss, worth, best.target, Reason(text, Kind.TOP_OUT, played.cells))
        if best.cut_short or _value(best) - worth < _NOISE:  # nothing would have helped, or nothing is better
            return Verdict(0, worth)
        if self._is_task and (lost := self._goal_lost(observation, move, best.target)):
            return Verdict(grades.BLUNDER, worth, best.target, lost)
        prize = prize if prize and _value(weighed[prize.move]) > worth else None
        return self._compare(
            played, prize or Outcome(self._book, observation, best.target), _value(best) - worth, worth
        )

    def _goal_lost(self, observation: Observation, move: Target, better: Target) -> Reason | None:
        line = self.line(observation, better)
        later = _finish_in(line)
        if not later or _finish_in(self.line(observation, move)):
            return None
        text = f"The better move meets the goal {when(later)}. After this one, the bot finds no way to."
        return Reason(text, Kind.GOAL, line[0].cells, on_better=True)

    def _prize_passed_up(self, played: Outcome, clears: list[Outcome]) -> Outcome | None:
        """A big clear that was there for the very piece that the player spent on less."""
        if is_big(played) or self._objective not in _STYLISH:
            return None
        return next(
            (
                each
                for each in clears
                if is_big(each) and each.ending is not Ending.LOST and each.move.piece == played.move.piece
            ),
            None,
        )

    def _compare(self, played: Outcome, better: Outcome, shortfall: float, worth: float) -> Verdict:
        observation, damage = played.observation, shortfall
        if self._safety and shortfall > _HARMLESS:
            tidy = [choice.target for choice in self._rank(self._safety, observation, 1)]
            safety = self._weigh(self._safety, observation, [played.move, *tidy])
            damage = max(map(_value, safety.values())) - _value(safety[played.move])
        # The bot likes to put off a big clear that will keep. To take it at once is no lesser style.
        style = 0 if is_big(played) else min(_STYLE_SHARE * shortfall, _MOST_FOR_STYLE[self._objective])
        if self._prize_passed_up(played, [better]):
            style += grades.INACCURACY
        loss = style + min(shortfall, _DAMAGE_WEIGHT * max(0, damage - _HARMLESS))
        if played.covered and not self._is_task:
            better = self._cleaner(played, better, worth)
            loss += _HOLE_COST * (wastes_cells(played, better, self) and not played.rows)
        loss = round(min(loss, grades.MOST_LOSS), 3)
        style_pays = self._objective in _STYLISH or self._is_task
        reason = explain(self._book.rules, played, better, self, style_pays) if loss >= grades.INACCURACY else None
        if reason and reason.kind in (Kind.UNCLEAR, Kind.PLAN):
            loss = min(loss, _MOST_UNSHOWN)
        return Verdict(loss, worth, better.move if loss else None, reason)

    def _cleaner(self, played: Outcome, better: Outcome, worth: float) -> Outcome:
        """If the bot's favourite roofs a slot, a plain move that also beats the player's says more about a hole."""
        if len(better.covered) < len(played.covered):
            return better
        observation = played.observation
        ranked = (
            Outcome(self._book, observation, choice.target)
            for choice in self._rank(self._goal, observation, _ALL_MOVES)
        )
        plain = next((outcome for outcome in ranked if len(outcome.covered) < len(played.covered)), None)
        return plain if plain and _value(self._goal.weigh(observation, plain.move, self._nodes)) > worth else better

    def slot_after(self, outcome: Outcome) -> Outcome | None:
        """The best spin that could be made next, if its piece came."""
        tables = self._router.tables
        spinner = int(tables.rules["spinner"])
        observation = outcome.facing(tables.names[spinner]) if spinner >= 0 else None
        if not observation:
            return None
        moves = map(self._router.target, self._router.landings(observation, hold=False))
        spins = [Outcome(self._book, observation, move) for move in moves if move.spin is Spin.FULL]
        return max((spin for spin in spins if spin.rows), key=lambda spin: len(spin.rows), default=None)

    def _within_reach(self, observation: Observation) -> Observation:
        """Without the previews that come after a puzzle's last piece."""
        if limit := self._book.rules.goal.within_pieces:
            spare = self._book.rules.queue.hold and not observation.held
            return observation._replace(previews=observation.previews[: max(0, limit - observation.pieces - 1 + spare)])
        return observation

    def _rank(self, thinker: Thinker, observation: Observation, most: int, effort: int = 3) -> list[Choice]:
        return thinker.think(observation, effort * self._nodes, most=most, spacing=self._spacing).choices

    def _weigh(self, thinker: Thinker, observation: Observation, moves: Iterable[Target]) -> dict[Target, Choice]:
        return {move: thinker.weigh(observation, move, self._nodes) for move in dict.fromkeys(moves)}


def _finish_in(line: list[Outcome]) -> int | None:
    """The index of the move that meets the goal."""
    return next((index for index, outcome in enumerate(line) if outcome.ending is Ending.GOAL), None)


def _value(choice: Choice) -> float:
    return choice.worth - _TOP_OUT_COST * choice.cut_short


def _examiner() -> Bot:
    """The shipped `max`, whatever the player has installed under that name. It guesses at no piece out of sight."""
    bot = load_bot(SHIPPED / "bots" / "max.toml")
    return bot.model_copy(update={"effort": bot.effort.model_copy(update={"guess_depth": 0})})
