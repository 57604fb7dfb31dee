"""A small board on which to try handling and keys. It keeps no record, and never ends."""

from components.commands import SetHandling
from components.events import Event
from game.base.folders import SHIPPED
from game.engine.match import Match
from game.input.bindings import with_pad
from game.input.controller import Controller
from game.loading.rules import DEFAULT_RULES, load_rules
from game.profile.profile import Profile
from game.session.button_queue import ButtonQueue
from systems.mechanics.speeds import resolve_feel

_CHANGES = {
    "board.height": 14,
    "board.hidden_rows": 0,
    "top_out.clears_board": True,
    "levels.lines_per_level": False,
    "start.board": ["L.......OO", "L....SS.OO", "LLZZSS.TTT", "JJJZZII.T#", "##J#####.#"],
}


class Trial:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        rules = load_rules(SHIPPED / "rules" / f"{DEFAULT_RULES}.toml", SHIPPED / "modes" / "marathon.toml", _CHANGES)
        self.match = Match(rules, queue="T")
        self._buttons = ButtonQueue(self.match)

    def take_controls(self) -> Controller:
        """With the settings as they are now."""
        profile = self._profile
        self.match.send(SetHandling(resolve_feel(self.match.rules, profile.settings.handling)))
        return Controller(with_pad(profile.bindings(), profile.pad_bindings(), 0), self._buttons.add)

    def advance(self, seconds: float) -> list[Event]:
        return [event for _ in self._buttons.ticks(seconds) for event in self.match.step()]
