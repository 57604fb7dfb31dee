"""The Learn menu: the ways to get better."""

import time
from collections.abc import Callable
from functools import partial

from game.base.errors import ConfigError
from game.coach.training.deck import read_deck
from game.ui.flows.drills import drill_rows
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.flows.mistakes import deck_text, drill_mistakes
from game.ui.flows.openers import open_openers
from game.ui.flows.report import ReportOrder
from game.ui.menu import Action
from game.ui.shell import Shell

_REPORT_ABOUT = "What costs you most over many games, with examples, and your pace, attack and digging."


def learn_page(app: Shell, first_row: str) -> MenuPageFlow:
    def back() -> None:
        app.go.show_learn(page.rows[page.focus].label)

    def leave() -> None:
        app.choices.page = "Learn"
        app.go.show_home()

    rows = [
        Action("My report", ReportOrder(app, back).ask, about=_REPORT_ABOUT),
        _mistakes_row(app, "My mistakes", back),
        Action(
            "Openers", partial(open_openers, app, back), about="Build one that fits the bag, with less help each time."
        ),
        *drill_rows(app, back),
        Action("Puzzles", app.go.show_puzzles, about="Tucks, spins, combos and perfect clears, one at a time."),
    ]
    page = MenuPageFlow(app, "Learn", rows, leave, first_row)
    return page


def _mistakes_row(app: Shell, label: str, back: Callable[[], None]) -> Action:
    run, now = partial(app.guarded, partial(drill_mistakes, app, back)), time.time()
    try:
        deck = read_deck(app.profile.notify)
    except ConfigError as error:
        return Action(label, run, "Error", str(error))
    return Action(label, run, f"{len(deck.due(now))} due" * bool(deck.cards), deck_text(deck, now))
