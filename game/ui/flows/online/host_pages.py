"""What only a room's host sets: the game, the bots, the players' handicaps and the password."""

from collections.abc import Callable
from functools import partial

from components.ruleset.versus import MAX_SEATS
from game.base.text import printable
from game.bots.entrant import Entrant, load_bot
from game.loading.find import installed
from game.loading.rules import VERSUS_MODE
from game.online.games import offer, plays_as_race
from game.online.protocol import MAX_PASSWORD, Configure, Handicap, MemberEntry, Remove
from game.ui.catalog import MOST_ROUNDS, Catalog, bot_names
from game.ui.choices import chosen_in, option_rows
from game.ui.flows.entry import EntryFlow, Field
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.flows.online.stay import Stay
from game.ui.flows.waiting import PreparingFlow, can_seat
from game.ui.menu import Action, Choice, Item
from game.ui.shell import Shell

_PERCENTS = (25, 50, 75, 100, 125, 150, 200)
_MOST_BOTS_LISTED = 12


def host_rows(app: Shell, stay: Stay) -> list[Action]:
    def opening(label: str, show: Callable[[], None], about: str) -> Action:
        def run() -> None:
            app.choices.page = label
            show()

        return Action(label, run, about=about)

    page = app.go.show_menu_page
    return [
        opening("Game", lambda: page(_GameFlow(app, stay)), "The mode, the rules, the rounds and the seats."),
        opening("Add a bot", lambda: page(_bots_page(app, stay)), "It gives up its seat to a friend who needs it."),
        opening("Players", lambda: page(_PlayersFlow(app, stay)), "Set a handicap, or remove someone."),
        opening("Password", partial(_ask_password, app, stay), "Those who are in the room stay."),
    ]


class _GameFlow(MenuPageFlow):
    """The room hears of the changes as the page is left."""

    def __init__(self, app: Shell, stay: Stay) -> None:
        super().__init__(app, "The room's game", [], partial(app.guarded, self._finish))
        assert stay.visit.game
        assert stay.visit.lobby
        game, lobby = stay.visit.game[0], stay.visit.lobby
        self._stay, self._changed = stay, False
        self._seats, self._rounds = lobby.seats, lobby.rounds
        self._catalog = catalog = Catalog().with_every_mode()
        catalog.rules = game.rules_name if game.rules_name in installed("rules") else catalog.rules
        catalog.mode = next(iter({game.mode_name.split(" (")[0]} & set(installed("modes"))), VERSUS_MODE)
        catalog.chosen = chosen_in(stay.visit.game[1])
        catalog.reload()
        self.rows = self._rows()

    def _rows(self) -> list[Item]:
        catalog, setup = self._catalog, self._catalog.setup
        about = catalog.error
        if setup:
            is_race = plays_as_race(setup.rules)
            about = ("A race, on one seed. " if is_race else "Clears attack the others. ") + setup.mode_description
        level = Choice("Start level", lambda: str(catalog.level), partial(self._step, catalog.step_level))
        return [
            Choice("Mode", lambda: catalog.mode_title, partial(self._step, catalog.step_mode), about),
            Choice(
                "Rules",
                lambda: catalog.title,
                partial(self._step, catalog.step_rules),
                catalog.error or "Your own mods too. The others need not have them.",
            ),
            *option_rows(
                catalog.offered, catalog.chosen, lambda name, step: self._step(partial(catalog.step_option, name), step)
            ),
            *[level] * (len(catalog.levels) > 1),
            Choice("First to", lambda: str(self._rounds), self._step_rounds, "Rounds that win the match."),
            Choice("Seats", lambda: str(self._seats), self._step_seats, "Anyone more can watch."),
            Action("Done", self.back, "Esc"),
        ]

    def _step(self, change: Callable[[int], None], step: int) -> None:
        change(step)
        self._changed = True
        if menu := self.app.current and self.app.current.menu:
            menu.follow(self._rows())

    def _step_rounds(self, step: int) -> None:
        self._rounds = (self._rounds - 1 + step) % MOST_ROUNDS + 1

    def _step_seats(self, step: int) -> None:
        self._seats = (self._seats - 2 + step) % (MAX_SEATS - 1) + 2

    def _finish(self) -> None:
        """Raises ConfigError."""
        visit, setup = self._stay.visit, self._catalog.setup
        self._stay.show_lobby()
        if self._changed and setup:
            visit.send(offer(setup, self._catalog.level))
        elif self._changed:
            self.app.profile.notify(f"The room keeps its game.\n{self._catalog.error}")
        visit.send(Configure(seats=self._seats, rounds=self._rounds))


def _bots_page(app: Shell, stay: Stay) -> MenuPageFlow:
    def add(name: str) -> None:
        bot = Entrant(load_bot(name))

        def seat() -> None:
            stay.visit.add_bot(bot)
            stay.show_lobby()

        seat() if can_seat(app, [bot]) else app.go.wait(PreparingFlow(app, seat, [bot]), stay.show_lobby)

    rows = [
        Action(name.capitalize(), partial(app.guarded, partial(add, name)), about="Your computer plays it.")
        for name in bot_names()[:_MOST_BOTS_LISTED]
    ]
    return MenuPageFlow(app, "Add a bot", rows, stay.show_lobby, "Normal")


class _PlayersFlow(MenuPageFlow):
    def __init__(self, app: Shell, stay: Stay) -> None:
        self._visit, self._chosen = stay.visit, stay.visit.member
        rows: list[Item] = [
            Choice("Player", lambda: printable(self._member.name, 20), self._step_player),
            Choice("Takes", lambda: f"{self._member.handicap}%", self._step_handicap, "Of the garbage sent to them."),
            Action("Remove", self._remove, about="To keep someone out, set a password as well."),
            Action("Done", stay.show_lobby, "Esc"),
        ]
        super().__init__(app, "Players", rows, stay.show_lobby)

    @property
    def _members(self) -> tuple[MemberEntry, ...]:
        assert self._visit.lobby
        return self._visit.lobby.members

    @property
    def _member(self) -> MemberEntry:
        return next((each for each in self._members if each.id == self._chosen), self._members[0])

    def _step_player(self, step: int) -> None:
        self._chosen = self._members[(self._members.index(self._member) + step) % len(self._members)].id

    def _step_handicap(self, step: int) -> None:
        member = self._member
        percents = sorted({*_PERCENTS, member.handicap})
        percent = percents[(percents.index(member.handicap) + step) % len(percents)]
        self._visit.send(Handicap(member=member.id, percent=percent))

    def _remove(self) -> None:
        if self._member.id == self._visit.member:
            self.app.say("Choose another player first.")
        else:
            self._visit.send(Remove(member=self._member.id))


def _ask_password(app: Shell, stay: Stay) -> None:
    def done(password: str) -> None:
        stay.visit.send(Configure(password=password))
        stay.show_lobby()

    about = "Leave it empty for none. Over ws:// it travels unencrypted, so use one that you use nowhere else."
    app.go.enter(EntryFlow(app, Field("Password", about, longest=MAX_PASSWORD, secret=True), done, stay.show_lobby))
