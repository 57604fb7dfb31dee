"""The opener trainer: its list, and one try after another."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from components.opener import Opener
from components.piece import Cell
from game.base.text import printable
from game.coach.training.generated.drill import drill_rules
from game.coach.training.opener_bags import deal_for, random_bag
from game.coach.training.opener_session import OpenerSession
from game.loading.openers import installed_openers
from game.loading.rules import DEFAULT_RULES, PRACTICE_MODE, with_changes
from game.loading.setup import Setup, load_setup
from game.profile.opener_results import Help, OpenerResults
from game.session.plan import GamePlan
from game.ui.choices import with_chosen
from game.ui.flows.drills import DrillSession
from game.ui.flows.game import GameView
from game.ui.flows.training import Guide, TrainingFlow
from game.ui.menu import Action, Choice, Dialog, Tone
from game.ui.shell import Shell
from systems.mechanics.building import Progress, cells_of, misfit
from systems.mechanics.rulebook import Rulebook

TITLE = "Openers"
_PAGE = 7
_HELP = {Help.WHOLE_SHAPE: "Whole shape", Help.NEXT_PIECE: "Next piece", Help.NONE: "None"}


def open_openers(app: Shell, back: Callable[[], None]) -> None:
    """Under the rules that the menu shows, or else it offers the usual ones."""
    app.guarded(partial(_open, app, back))


def _open(app: Shell, back: Callable[[], None], usual: bool = False) -> None:
    catalog = app.choices.solo
    recipe = None if usual or not catalog.setup else catalog.setup.recipe
    setup = load_setup(recipe.rules if recipe else DEFAULT_RULES, PRACTICE_MODE, seats=1)
    setup = with_chosen(setup, catalog.chosen) if recipe else setup
    setup = setup._replace(rules=drill_rules(setup.rules), mode_title=TITLE, recipe=None)
    if reason := _obstacle(Rulebook.of(setup.rules)):
        instead = [] if usual else [Action("Usual rules", partial(app.guarded, partial(_open, app, back, True)))]
        lines = [(f"{reason} {setup.rules.name} rules differ.", Tone.PLAIN)]
        app.go.ask(Dialog(TITLE, [*instead, Action("Back", back)], lines))
    else:
        Trainer(app, setup, back).show_list()


def _obstacle(book: Rulebook) -> str:
    return misfit(book) or ("" if book.rules.queue.hold and book.can_spin("T") else "Openers need hold and T-spins.")


class Trainer:
    """Leads from the list to a try, and from one try to the next."""

    def __init__(self, app: Shell, setup: Setup, back: Callable[[], None]) -> None:
        self.app, self.setup, self.back = app, setup, back
        self.book, self.random = Rulebook.of(setup.rules), Random()
        self.results = OpenerResults(app.profile.notify)
        self.openers, self.broken = installed_openers()
        self.chosen: str | None = None
        """None while the bag chooses."""
        self._starts = {name: Progress(self.book, opener.lines) for name, opener in self.openers.items()}

    def show_list(self) -> None:
        self.app.go.train(partial(OpenerListFlow, self))

    def choose(self, name: str | None) -> None:
        self.chosen = name
        self.deal()

    def deal(self) -> None:
        """Of the openers that fit a first bag, the one with the fewest successes is taken."""
        names = [self.chosen] if self.chosen else self.random.sample(list(self.openers), len(self.openers))
        names.sort(key=lambda name: self.results.of(name).successes)
        # If none fits this bag, the last round deals one that suits an opener.
        for first in [()] if self.chosen else [random_bag(self.random), ()]:
            for name in names:
                if dealt := deal_for(self._starts[name], self.random, first):
                    self.serve(name, dealt)
                    return
        what = printable(self.openers[self.chosen].name) if self.chosen else "an opener"
        self.app.profile.notify(f"No bags were found that build {what} under {self.setup.rules.name} rules.")

    def serve(self, name: str, dealt: tuple[str, ...]) -> None:
        self.app.go.train(partial(OpenerFlow, self, name, self._starts[name], dealt))


class OpenerListFlow(TrainingFlow):
    """The list lies beside an empty board, which shows the first stage of the opener in focus."""

    session_type = DrillSession
    legend_actions = ()

    def __init__(self, trainer: Trainer, view: GameView) -> None:
        rules = with_changes(trainer.setup.rules, {"drop": {"ghost": False}}, TITLE)
        super().__init__(trainer.app, view, GamePlan(trainer.setup._replace(rules=rules)))
        self._trainer = trainer
        names = sorted([*trainer.openers, *trainer.broken])
        self._pages = [names[start : start + _PAGE] for start in range(0, len(names), _PAGE)] or [[]]
        self._page = names.index(trainer.chosen) // _PAGE if trainer.chosen else 0

    @property
    def _focused(self) -> tuple[str, Opener] | None:
        at, page = self.view.menu.focus - 2 if self.view.menu else -1, self._pages[self._page]
        opener = self._trainer.openers.get(page[at]) if 0 <= at < len(page) else None
        return (page[at], opener) if opener else None

    def notes(self) -> dict[str, str]:
        if not self._focused:
            return {TITLE: "Choose one, or let each bag choose. The help fades as you succeed."}
        name, opener = self._focused
        results = self._trainer.results.of(name)
        built = {"Built": f"{results.successes} of {results.tries}"} if results.tries else {}
        return built | {"About": printable(opener.description or opener.name)}

    def guide(self) -> Guide:
        steps = self._focused[1].lines[0].pictures[0].steps if self._focused else ()
        return [(step.piece, cells_of(step.cells)) for step in steps]

    def advance(self, seconds: float) -> None:
        self.dialog_age += seconds
        if not self.dialog:
            self.show(Dialog(TITLE, self._rows(), spares_board=True))
            if self.view.menu and self._trainer.chosen:
                self.view.menu.jump(2 + self._pages[self._page].index(self._trainer.chosen))

    def key_down(self, key: str, action: str | None) -> bool:
        return False

    def act(self, action: str | None) -> bool:
        return False

    def back(self) -> None:
        self._trainer.back()

    def interrupt(self, reason: str = "") -> None:
        """There is nothing to pause."""

    def _rows(self) -> list[Action | Choice]:
        return [
            Action("Fit the bag", partial(self._trainer.choose, None)),
            Choice("Page", lambda: f"{self._page + 1} of {len(self._pages)}", self._turn),
            *map(self._row, self._pages[self._page]),
            Action("Back", self.back, "Esc"),
        ]

    def _row(self, name: str) -> Action:
        trainer = self._trainer
        if name in trainer.broken:
            return Action(printable(name), partial(self.app.profile.notify, str(trainer.broken[name])), "Error")
        return Action(
            printable(trainer.openers[name].name), partial(trainer.choose, name), trainer.results.of(name).rate
        )

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        if self.view.menu:
            self.view.menu.refill(self._rows())


class OpenerFlow(TrainingFlow):
    session: OpenerSession
    session_type = OpenerSession

    def __init__(self, trainer: Trainer, name: str, start: Progress, dealt: tuple[str, ...], view: GameView) -> None:
        setup = trainer.setup._replace(mode_title=printable(trainer.openers[name].name))
        super().__init__(trainer.app, view, GamePlan(setup))
        self._trainer, self.name, self._dealt = trainer, name, dealt
        self._own_help = self.help = trainer.results.of(name).help
        self._peeked = self._counted = False
        self.session.begin(start, dealt, trainer.random)

    def notes(self) -> dict[str, str]:
        session, results = self.session, self._trainer.results.of(self.name)
        notes = {"Opener": session.plan.setup.mode_title, "Built": f"{results.successes} of {results.tries}"}
        if not session.ended:
            advice = session.advice(session.way[0]) if self.help else "From memory."
            notes[printable(session.picture.name) or "Next"] = advice
        return notes

    def marks(self) -> Sequence[Cell]:
        session = self.session
        if session.fault:
            return session.fault.cells
        return session.cells_for(session.way[0]) if self.help and not session.between_pieces else ()

    def guide(self) -> Guide:
        session = self.session
        if session.between_pieces or not (self.help or session.fault):
            return []
        target = None if session.fault else session.way[0].target
        shape = session.shape() if session.fault or self.help is Help.WHOLE_SHAPE else []
        is_apart = all(set(cells) != set(self.marks()) for _, cells in shape)  # hold may bring one of a later stage
        return [*shape, (target.piece, self.marks())] if target and is_apart else shape

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.session.ended and not self.dialog:
            self.show(self.result())

    def act(self, action: str | None) -> bool:
        if action == "hint" and not self.session.ended:
            self.resume()
            self.help = self._own_help if self.help is Help.WHOLE_SHAPE else Help.WHOLE_SHAPE
            self._peeked |= self.help is not self._own_help
        is_judged = self.session.ended and not self.session.paused
        return action in ("hint", "review") or (is_judged and action == "pause") or super().act(action)

    def back(self) -> None:
        self._trainer.show_list() if self.session.ended else super().back()

    def restart(self, plan: GamePlan) -> None:
        self._trainer.serve(self.name, self._dealt)

    def tools(self) -> list[Action]:
        return [Action("New bags", self._trainer.deal)]

    def ways_out(self) -> list[Action]:
        return [Action(TITLE, self._trainer.show_list), self.bound("Quit", "quit")]

    def result(self) -> Dialog:
        trainer, fault = self._trainer, self.session.fault
        built = self.session.progress.finished and not fault
        if not self._counted:
            self._counted = True
            trainer.results.count(self.name, built, self._peeked)
        now = trainer.results.of(self.name).help
        lines = [(fault.text, Tone.DANGER)] if fault else []
        lines += [(f"Help from now on: {_HELP[now].lower()}.", Tone.QUIET)] * (now is not self._own_help)
        again, onward = self.bound("Same bags", "restart"), Action("New bags", trainer.deal)
        rows = [*([onward, again] if built else [again, onward]), Action(TITLE, trainer.show_list, "Esc")]
        return Dialog("Built!" if built else "Not yet", rows, lines, spares_board=True)
