"""The menu."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from components.ruleset import Ruleset
from game.base.errors import refuse
from game.loading.lineage import blurb
from game.loading.rules import DEFAULT_RULES, PRACTICE_MODE
from game.loading.setup import groups_of, load_setup
from game.profile.records import Record
from game.session.plan import GamePlan
from game.ui.captions import is_own_mode
from game.ui.choices import option_rows, with_chosen
from game.ui.flows.my_games import show_my_games
from game.ui.menu import Action, Choice, Item, index_of
from game.ui.shell import Flow, Shell

_PRACTICE_ABOUT = {
    True: "Undo, paint the board and ask for hints. Ctrl+V opens a fumen that you have copied.",
    False: "Undo, choose the pieces and ask for hints.",
}


class About(NamedTuple):
    text: str = ""
    figures: tuple[str, ...] = ()
    """How the saved game stands, or the best result."""


class HomeFlow(Flow):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.catalog = catalog = app.choices.solo
        catalog.reload()
        self._read_records()
        self.continue_row = Action("Continue", self._continue)
        self.play_row = Action("Play", self._play)
        self.mode_row = Choice("Mode", lambda: catalog.mode_title, partial(self._step, catalog.step_mode))
        self.rules_row = Choice("Rules", lambda: catalog.title, partial(self._step, catalog.step_rules))
        self._first_rows: list[Item] = [self.continue_row] * bool(self._saved)
        self._first_rows += [self.play_row, self.mode_row, self.rules_row]
        self._changed = False
        self.game_rows = self._game_rows()

    def _game_rows(self) -> list[Item]:
        catalog = self.catalog
        options = option_rows(
            catalog.offered, catalog.chosen, lambda name, step: self._step(partial(catalog.step_option, name), step)
        )
        level = Choice("Start level", lambda: str(catalog.level), partial(self._step, catalog.step_level))
        return [*self._first_rows, *options, *[level] * (len(catalog.levels) > 1)]

    def _step(self, change: Callable[[int], None], step: int) -> None:
        self.change(partial(change, step))

    def change(self, choose: Callable[[], None]) -> None:
        """`choose` makes a choice in the catalog."""
        choose()
        self._changed = True
        self._follow_options()

    def _follow_options(self) -> None:
        before, self.game_rows = len(self.game_rows), self._game_rows()
        if menu := self.app.current and self.app.current.menu:
            menu.refill([*self.game_rows, *menu.items[before:]])

    def rows(self) -> list[Item]:
        app = self.app
        pages = [
            Action("Versus", app.go.show_versus_menu, about="Against the bot, or a friend."),
            Action("Online", app.go.show_online, about="Host a room, or join a friend's. There is no account."),
            Action("Learn", app.go.show_learn, about="Your report, your mistakes, openers, drills and puzzles."),
            Action(
                "My games",
                partial(show_my_games, self.app),
                about="Best results, progress, replays and imported games.",
            ),
            Action("Practice", lambda: app.guarded(self._practise), about=_PRACTICE_ABOUT[bool(app.clipboard)]),
            Action("Settings", app.go.show_settings, about="Look, handling, keys and more."),
            Action("Set-up", app.go.show_welcome, about="Keys and handling, on one short page."),
            Action("Quit", app.leave, about="Until next time."),
        ]
        return [*self.game_rows, *(page._replace(run=partial(self._open, page)) for page in pages)]

    def first_focus(self, rows: Sequence[Item]) -> int:
        page, self.app.choices.page = self.app.choices.page, ""
        return index_of(rows, page)

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return self.pasting

    def about(self, row: Item) -> About | None:
        """The game that the row concerns. None if the chosen files have an error."""
        self._follow_catalog()
        setup, saved = self.catalog.setup, self._saved
        if saved and row is self.continue_row:
            figures = (f"Score {saved.score:,}", f"Lines {saved.lines}")
            return About(f"Go on with {saved.mode}, {saved.rules} rules. {saved.options}".strip(), figures)
        if not setup:
            return None
        text = blurb(dict(setup.rules)) if row is self.rules_row or is_own_mode(setup) else setup.mode_description
        return About(text, tuple(f"Best {best.result_text}" for best in self._best))

    @property
    def saved(self) -> Record | None:
        self._follow_catalog()
        return self._saved

    @property
    def best(self) -> Record | None:
        self._follow_catalog()
        return self._best[0] if self._best else None

    def key_down(self, key: str, action: str | None) -> bool:
        return key == "Space" and bool(self.app.current and self.app.current.offer_to_menu("Enter"))

    def back(self) -> None:
        """There is nothing behind the menu."""

    def close(self) -> None:
        if self._changed:
            self.app.choices.keep_solo()

    def _open(self, page: Action) -> None:
        self.app.choices.page = page.label
        page.run()

    def _follow_catalog(self) -> None:
        if self.catalog.setup and self._group != self.catalog.setup.group:
            self._read_records()

    def _read_records(self) -> None:
        records, setup = self.app.profile.records, self.catalog.setup
        self._group: str | None = setup.group if setup else None
        groups = groups_of(setup) if setup else None
        self._saved: Record | None = records.resumable(groups, self.app.go.is_loadable)
        self._best: list[Record] = records.best(groups, 1) if groups else []

    def _play(self) -> None:
        self.catalog.reload()
        if plan := self.catalog.plan:
            self._changed = True
            self.app.go.start(plan)
        else:
            self._follow_options()

    def _practise(self, fits: Callable[[Ruleset], bool] = lambda _: True) -> None:
        """Under the chosen rules, if they fit. Raises ConfigError."""
        setup = self.catalog.setup
        rules = setup.recipe.rules if setup and setup.recipe and fits(setup.rules) else DEFAULT_RULES
        self.app.go.start(GamePlan(with_chosen(load_setup(rules, PRACTICE_MODE, seats=1), self.catalog.chosen)))

    def paste(self, text: str) -> None:
        self.app.guarded(lambda: self._practise_fumen(text))

    def _practise_fumen(self, text: str) -> None:
        from game.formats import fumen
        from game.ui.flows.practice import PracticeFlow

        try:
            fumen.decode(text)
        except ValueError as error:
            raise refuse("The clipboard", str(error)) from None
        self._practise(lambda rules: rules.board.width == fumen.WIDTH)
        if self.app.current and isinstance(flow := self.app.current.flow, PracticeFlow):
            flow.load_fumen(text)

    def _continue(self) -> None:
        self._follow_catalog()
        if saved := self._saved:
            self.app.guarded(lambda: self.app.go.continue_game(saved.id))
            if not self.app.go.is_loadable(saved.id):
                self.app.go.show_home()  # with the next saved game, if there is one
