"""The game that a menu has chosen."""

from game.loading.find import installed
from game.loading.problems import ConfigError
from game.loading.rules import DEFAULT_MODE, DEFAULT_RULES
from game.loading.setup import Setup, load_setup
from game.play.session import GamePlan

_MOST_START_LEVELS = 100


class Catalog:
    """Loads a ruleset only once it is chosen, so a broken one harms no other."""

    def __init__(self) -> None:
        self.rules = DEFAULT_RULES
        self.mode = DEFAULT_MODE
        self.setup: Setup | None = None
        self.error = ""
        self._levels_up = 0
        self.reload()

    @property
    def level(self) -> int:
        return self.setup.rules.levels.first + self._levels_up if self.setup else 0

    @property
    def plan(self) -> GamePlan | None:
        return GamePlan(self.setup, level=self.level) if self.setup else None

    def reload(self) -> None:
        try:
            self.setup, self.error = load_setup(self.rules, self.mode), ""
        except ConfigError as error:
            self.setup, self.error = None, str(error)

    def step_rules(self, step: int) -> None:
        self.rules = _neighbour("rules", DEFAULT_RULES, self.rules, step)
        self._levels_up = 0
        self.reload()

    def step_level(self, step: int) -> None:
        if self.setup:
            # Up to the level at which gravity stops rising.
            choices = min(len(self.setup.rules.gravity.frames_per_row), _MOST_START_LEVELS)
            self._levels_up = (self._levels_up + step) % choices


def _neighbour(folder: str, first: str, current: str, step: int) -> str:
    names = sorted(installed(folder), key=lambda name: name != first)
    return names[(names.index(current) + step) % len(names)] if current in names else first
