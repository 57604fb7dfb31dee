"""A drill of the player's own mistakes: those of the deck that are due."""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from components.commands import SetPosition
from components.pilot import Rival
from game.base.errors import ConfigError
from game.base.text import counted
from game.coach.grades import INACCURACY, Verdict
from game.coach.outcome import Outcome
from game.coach.placements import Placement
from game.coach.training.deck import DECK, INTERVALS, Card, Deck, read_deck
from game.coach.training.practice import plan_from
from game.engine.match import Match
from game.loading.setup import Setup
from game.session.plan import GamePlan
from game.ui.flows.game import GameView
from game.ui.flows.retry import AttemptFlow, with_article
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell
from systems.mechanics.grid import make_grid
from systems.mechanics.rulebook import Rulebook

_UNITS = (("day", 24 * 3600), ("hour", 3600), ("minute", 60))


def wait_text(seconds: float) -> str:
    name, size = next((unit for unit in _UNITS if seconds >= unit[1]), _UNITS[-1])
    return counted(round(seconds / size) or math.ceil(seconds / size), name)


def deck_text(deck: Deck, now: float) -> str:
    if not deck.cards:
        return "Review a game of yours, and its mistakes come back here as drills."
    if due := len(deck.due(now)):
        return f"Find a better move where you went wrong. {due} of {len(deck.cards)} can be tried now."
    return f"None is due. The next of {len(deck.cards)} comes in {wait_text(min(c.due for c in deck.cards) - now)}."


def drill_mistakes(app: Shell, back: Callable[[], None], clock: Callable[[], float] = time.time) -> None:
    """Raises ConfigError."""
    deck = read_deck(app.profile.notify)
    if cards := deck.due(clock()):
        app.go.with_search(Sitting(app, deck, cards, back, clock).serve, back)
    else:
        app.say(deck_text(deck, clock()))


@dataclass
class Sitting:
    """The cards that were due as it began."""

    app: Shell
    deck: Deck
    cards: list[Card]
    back: Callable[[], None]
    clock: Callable[[], float]
    at: int = 0
    answered: bool = False
    """Only a card's first answer counts."""
    solved: int = 0

    def serve(self) -> None:
        for self.at in range(self.at, len(self.cards)):  # noqa: B020
            card = self.cards[self.at]
            try:
                setup = self.deck.rules[card.rules].setup(str(DECK.path))
                Match(setup.rules).send(SetPosition(card.position))
            except (ConfigError, ValueError) as error:
                self.app.profile.notify(f"A mistake cannot be set up, and is passed over.\n{error}")
            else:
                self.app.go.train(partial(MistakeFlow, self, setup))
                return
        self.back()
        self.app.say(f"You solved {self.solved} of {len(self.cards)}.")

    def serve_next(self) -> None:
        self.at, self.answered = self.at + 1, False
        self.serve()

    def drop(self) -> None:
        self._change(lambda deck: deck.retire(self.cards[self.at]))
        self.serve_next()

    def note_answer(self, solved: bool) -> str:
        """Returns what becomes of the card."""
        card = self.cards[self.at]
        if self.answered:
            return "Only the first answer counts."
        self.answered, self.solved = True, self.solved + solved
        self._change(lambda deck: deck.note_answer(card, solved, self.clock()))
        step = card.step + 1 if solved else 0
        return f"It comes back in {wait_text(INTERVALS[step])}." if step < len(INTERVALS) else "It will not come back."

    def _change(self, change: Callable[[Deck], None]) -> None:
        try:
            with DECK.changing(self.app.profile.notify) as deck:
                change(deck)
        except ConfigError as error:
            self.app.profile.notify(f"This will not be remembered.\n{error}")


class MistakeFlow(AttemptFlow):
    """After a wrong answer the better move is marked, and stays so for another try."""

    legend_actions = ("restart", "pause")

    def __init__(self, sitting: Sitting, setup: Setup, view: GameView) -> None:
        self._sitting, self._card = sitting, sitting.cards[sitting.at]
        self._book = Rulebook.of(setup.rules)
        plan = plan_from(setup, self._card.position, 0, ("Stop", sitting.back))
        super().__init__(sitting.app, view, plan, "My mistakes")
        self._seen, self._advice = self.session.seat.observation(), ""
        if sitting.answered:
            self._mark_better()

    def notes(self) -> dict[str, str]:
        text = self._advice or f"You made {with_article(self._card.verdict)} here. Find a good move."
        return {f"{self._sitting.at + 1} of {len(self._sitting.cards)}": text} | super().notes()

    def tools(self) -> list[Action]:
        return [Action("Skip", self._sitting.serve_next), Action("Never ask this", self._sitting.drop)]

    def restart(self, plan: GamePlan) -> None:
        self._sitting.serve()

    def grade(self, answer: Placement) -> Dialog:
        sitting, verdict = self._sitting, self._judge(answer)
        solved = verdict.loss < INACCURACY
        lines = [(verdict.reason.text, Tone.DANGER)] if verdict.reason and not solved else []
        lines += [(sitting.note_answer(solved), Tone.QUIET)]
        onward = Action("Next" if sitting.at + 1 < len(sitting.cards) else "Finish", sitting.serve_next)
        again, stop = self.bound("Try again", "restart"), Action("Stop", sitting.back, "Esc")
        if solved:
            self.shown_cells = ()
            return Dialog("Solved", [onward, stop], lines, spares_board=True)
        if not self.session.match.over:
            with contextlib.suppress(ValueError):
                self.session.change(self._card.position)  # the marks belong on the board as it was
        self._mark_better()
        return Dialog(verdict.grade.capitalize(), [again, onward, stop], lines, spares_board=True)

    def _judge(self, answer: Placement) -> Verdict:
        """The review, which knew the whole game, has the last word on the two moves that it compared."""
        from game.coach.grading.judge import Judge

        card, seen = self._card, answer.observation
        if answer.move == card.played:
            return card.verdict
        if answer.move == card.verdict.better:
            return Verdict(0, card.verdict.chance + card.verdict.loss)
        if card.rival:
            seen = seen._replace(
                rival=Rival(make_grid(seen.grid.width, seen.grid.height, card.rival[0]), card.rival[1])
            )
        return Judge(self._book, card.feel).judge(seen, answer.move)

    def _mark_better(self) -> None:
        if better := self._card.verdict.better:
            self.shown_cells = Outcome(self._book, self._seen, better).cells
            self._advice = f"Better: {'hold, and ' * better.held}the {better.piece} onto the marks."
