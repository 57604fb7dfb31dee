"""The Online page: host a room, pick one nearby, or give an address."""

from collections.abc import Callable, Mapping
from functools import partial

from game.loading.rules import DEFAULT_RULES, VERSUS_MODE
from game.loading.setup import load_setup
from game.online.address import DEFAULT_PORT, Address, read_address
from game.online.client.visit import Guest
from game.online.games import offer
from game.online.hosting import Hosting
from game.online.nearby import Found, Nearby
from game.online.protocol import MAX_NAME
from game.ui.flows.entry import EntryFlow, Field
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.flows.online.room import join
from game.ui.menu import Action, Item
from game.ui.shell import Shell

_HOSTING = (
    f"This opens port {DEFAULT_PORT} on this computer for as long as the room lasts. "
    "Anyone who can reach it can join, unless you set a password."
)
_ADDRESS = "Type or paste what your friend sent. On a standing server, a new name after the last / makes a new room."


class OnlineFlow(MenuPageFlow):
    def __init__(self, app: Shell) -> None:
        self._nearby = Nearby()
        self._found: list[Found] = []
        super().__init__(app, "Online", [], app.go.show_home)
        self.rows = self._rows()

    def _rows(self) -> list[Item]:
        guarded, name = self.app.guarded, self.app.profile.settings.online.name
        nearby = [
            Action(f"Join {host}", partial(guarded, partial(self._join, address)), "Nearby", f"At {address}")
            for host, address in self._found
        ]
        return [
            Action("Host a room", partial(guarded, self._host), about=_HOSTING),
            *nearby,
            Action("Join by address", self._ask_address, about="Rooms on your own network appear here by themselves."),
            Action(f"Your name: {name}", self._ask_name, about="The others see it. There is no account."),
        ]

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return self.pasting

    def paste(self, text: str) -> None:
        self.app.guarded(lambda: self._join(read_address(text)))

    def advance(self, seconds: float) -> None:
        if (found := self._nearby.rooms) != self._found and self.app.current and self.app.current.menu:
            self._found = found
            self.app.current.menu.follow(self._rows())

    def close(self) -> None:
        super().close()
        self._nearby.close()

    def _guest(self) -> Guest:
        """Raises ConfigError."""
        plan = self.app.choices.versus.plan
        setup = plan.setup if plan else load_setup(DEFAULT_RULES, VERSUS_MODE)
        return Guest(self.app.profile.settings.online.name, offer(setup))

    def _host(self) -> None:
        guest = self._guest()
        hosting = Hosting(guest.name)
        join(self.app, hosting.own_address, guest, hosting)

    def _join(self, address: Address) -> None:
        self.app.choices.address = str(address)
        join(self.app, address, self._guest())

    def _ask_address(self) -> None:
        app, field = self.app, Field("Join by address", _ADDRESS, self.app.choices.address)
        app.go.enter(EntryFlow(app, field, lambda text: self._join(read_address(text)), app.go.show_online))

    def _ask_name(self) -> None:
        app = self.app

        def rename(name: str) -> None:
            app.profile.remember("online", "name", name or None)
            app.go.show_online()

        field = Field("Your name", "The others see it.", app.profile.settings.online.name, MAX_NAME)
        app.go.enter(EntryFlow(app, field, rename, app.go.show_online))
