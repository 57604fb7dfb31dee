"""The games that the menus have chosen."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import get_args

from components.ruleset import Ruleset
from components.ruleset.scoring import MAX_LEVEL
from components.ruleset.versus import MAX_SEATS, Targeting, VersusRules
from game.base.errors import ConfigError
from game.bots.entrant import DEFAULT_BOT, Entrant, load_bot
from game.bots.speed import at_speed
from game.engine.match import Match
from game.loading.find import installed
from game.loading.rules import DEFAULT_MODE, DEFAULT_RULES, VERSUS_MODE
from game.loading.setup import Setup, load_setup, reload_setup, with_versus
from game.profile.last_choices import LastSolo, LastVersus, keep_choices, last_solo, last_versus
from game.session.plan import GamePlan, usual_plan
from game.ui.captions import mode_title
from game.ui.choices import Chosen, chosen_in, stepped, with_chosen

PERSON = ""
_MOST_START_LEVELS = 100
_LEVELS_TRIED = 29
MOST_ROUNDS = 9
_MOST_PEOPLE = 2  # on one keyboard
_HANDICAPS = ((1.0, 1.0), (0.75, 1.0), (0.5, 1.0), (0.25, 1.0), (1.0, 0.25), (1.0, 0.5), (1.0, 0.75))
_SPEEDS = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5)
_FROM_FLAGS = "/"  # no file has this name


class Catalog:
    """Loads a ruleset only once it is chosen, so a broken one harms no other.

    It opens at the game that flags have `started`, or else at the `last` one if that still loads.
    """

    def __init__(self, started: GamePlan | None = None, last: LastSolo | None = None) -> None:
        self.rules = DEFAULT_RULES
        self.mode = DEFAULT_MODE
        self.setup: Setup | None = None
        self.offered: Setup | None = None
        """Before the choices, so that one which does not load can be taken back."""
        self.chosen: Chosen = chosen_in(started.setup.rules) if started else {}
        self.error = ""
        self.levels = [0]
        self._levels_up = 0
        self._from_flags: Setup | None = None
        self._solo_only = True
        started = None if started and (started.setup.rules.puzzle or started.position) else started
        if started and started.setup.rules_name in installed("rules"):
            self.rules = started.setup.rules_name
        if started and len(started.bots) == 1 and started.setup.mode_name in installed("modes"):
            self.mode = started.setup.mode_name
        if started or not (last and self._recall(last)):
            self.reload()
        if started and len(started.bots) == 1 and started.setup.group != (self.setup and self.setup.group):
            self.rules, self._from_flags = _FROM_FLAGS, started.setup
            self.reload()

    def _recall(self, last: LastSolo) -> bool:
        self.rules = last.rules if last.rules in installed("rules") else DEFAULT_RULES
        self.mode = last.mode if last.mode in installed("modes") else DEFAULT_MODE
        self.chosen = dict(last.options)
        self.reload()
        if not self.setup or self.setup.rules.versus.seats > 1:
            self.rules, self.mode, self.chosen = DEFAULT_RULES, DEFAULT_MODE, {}
            return False
        self._levels_up = self.levels.index(last.level) if last.level in self.levels else 0
        return True

    @property
    def as_last(self) -> LastSolo | None:
        """None for a game that the next run could not load."""
        if not self.setup or self.rules == _FROM_FLAGS:
            return None
        return LastSolo(rules=self.rules, mode=self.mode, level=self.level, options=self.chosen)

    def with_every_mode(self) -> "Catalog":
        """A copy that also offers the modes for two seats."""
        other = copy(self)
        other._solo_only = False
        return other

    @property
    def mode_title(self) -> str:
        return mode_title(self.setup) if self.setup else self.mode

    @property
    def title(self) -> str:
        return self.setup.rules.name if self.setup else self.rules

    @property
    def level(self) -> int:
        return self.levels[self._levels_up]

    @property
    def plan(self) -> GamePlan | None:
        return usual_plan(self.setup, self.level) if self.setup else None

    def reload(self) -> None:
        self.offered, self.error = None, ""
        try:
            self.offered = self.under_rules(self.rules)
            self.setup = with_chosen(self.offered, self.chosen)
        except ConfigError as error:
            self.setup, self.error = None, str(error)
        self.levels = _start_levels(self.setup.rules) if self.setup else [0]
        if self._levels_up >= len(self.levels):
            self._levels_up = 0

    def under_rules(self, name: str) -> Setup:
        """The chosen mode under those rules. Raises ConfigError."""
        if self._from_flags and name == _FROM_FLAGS:
            return reload_setup(self._from_flags) if self._from_flags.recipe else self._from_flags
        return load_setup(name, self.mode)

    @property
    def named_rules(self) -> str:
        """Those under which another mode would be played. The mode of a game from flags is part of it."""
        return DEFAULT_RULES if self.rules == _FROM_FLAGS else self.rules

    def rule_names(self) -> list[str]:
        return _rule_names() + [_FROM_FLAGS] * bool(self._from_flags)

    def mode_names(self) -> list[str]:
        """A mod's mode for two seats is among them, since only loading it tells."""
        names = [name for name in installed("modes") if not (self._solo_only and name == VERSUS_MODE)]
        return sorted(names, key=lambda name: name != DEFAULT_MODE)

    def choose_rules(self, name: str) -> None:
        self.rules, self._levels_up = name, 0
        self.reload()

    def choose_mode(self, name: str) -> None:
        self.mode = name
        self.choose_rules(self.named_rules)

    def step_rules(self, step: int) -> None:
        self.choose_rules(_neighbour(self.rule_names(), self.rules, step))

    def step_mode(self, step: int) -> None:
        names = self.mode_names()
        for _ in names:
            self.choose_mode(_neighbour(names, self.mode, step))
            if not (self._solo_only and self.setup and self.setup.rules.versus.seats > 1):
                break

    def step_level(self, step: int) -> None:
        self._levels_up = (self._levels_up + step) % len(self.levels)

    def step_option(self, name: str, step: int) -> None:
        if self.offered:
            self.chosen = stepped(self.offered.rules, self.chosen, name, step)
            self.reload()


class VersusCatalog:
    def __init__(self, rules: str, chosen: Chosen | None = None, last: LastVersus | None = None) -> None:
        self.offered: Setup | None = None
        self.chosen = chosen or {}
        self.rules = rules if rules in installed("rules") else DEFAULT_RULES
        self.seats = [PERSON, DEFAULT_BOT]
        self._speeds: dict[int, float] = {}
        """By seat, where it is not the bot's own. It stays when the bot changes."""
        self._count_chosen = self._seat_chosen = self._rules_chosen = False
        self.handicap = _HANDICAPS[0]
        self._changes: dict[str, object] = {}
        """To the rules' own `[versus]`."""
        self.plan: GamePlan | None = None
        self.error = ""
        if last:
            self._recall(last)
        self.reload()

    def _recall(self, last: LastVersus) -> None:
        """Only names of installed files are taken, so the file cannot name a path or a command."""
        if last.rules in installed("rules"):
            self.rules, self._rules_chosen = last.rules, True
        bots = installed("bots")
        known = (name in bots or (name == PERSON and seat < _MOST_PEOPLE) for seat, name in enumerate(last.seats))
        if len(last.seats) > 1 and all(known):
            self.seats, self._count_chosen, self._seat_chosen = list(last.seats), True, True
        self._speeds = dict(last.speeds)
        self._changes = {"rounds": last.rounds} if last.rounds else {}

    @property
    def as_last(self) -> LastVersus:
        return LastVersus(
            rules=self.rules * self._rules_chosen,
            seats=self.seats * (self._seat_chosen or self._count_chosen),
            speeds=self._speeds,
            rounds=self.versus.rounds if "rounds" in self._changes else None,
        )

    @property
    def versus(self) -> VersusRules:
        return self.plan.setup.rules.versus if self.plan else VersusRules().model_copy(update=self._changes)

    def reload(self) -> None:
        self.offered = None
        try:
            self.offered = load_setup(self.rules, VERSUS_MODE, seats=len(self.seats) if self._count_chosen else 2)
            setup = with_chosen(self.offered, self.chosen)
            if not self._seat_chosen:
                self.seats = [name and (setup.rules.interface.bot or DEFAULT_BOT) for name in self.seats]
            if not self._count_chosen:
                self._fill(max(2, setup.rules.versus.seats))
            setup = with_versus(setup, **self._chosen_changes())
            bots = tuple(
                Entrant(at_speed(load_bot(name), self._speeds.get(seat))) if name else None
                for seat, name in enumerate(self.seats)
            )
            self.plan, self.error = GamePlan(setup, bots=bots), ""
        except ConfigError as error:
            self.plan, self.error = None, str(error)

    def _chosen_changes(self) -> dict[str, object]:
        changes = self._changes | {"seats": len(self.seats)}
        changes |= {} if self.handicap == _HANDICAPS[0] else {"handicap": self.handicap}
        if len(self.seats) == 2:  # it changes nothing in a duel, so it must not start a new group of records
            changes.pop("targeting", None)
        return changes

    def _fill(self, count: int) -> None:
        self.seats = (self.seats + [self.seats[-1] or DEFAULT_BOT] * count)[:count]

    def step_rules(self, step: int) -> None:
        self.rules, self._rules_chosen = _neighbour(_rule_names(), self.rules, step), True
        self.reload()

    def step_option(self, name: str, step: int) -> None:
        if self.offered:
            self.chosen = stepped(self.offered.rules, self.chosen, name, step)
            self.reload()

    def step_count(self, step: int) -> None:
        self._count_chosen = True
        self._fill((len(self.seats) - 2 + step) % (MAX_SEATS - 1) + 2)
        self.reload()

    def step_seat(self, seat: int, step: int) -> None:
        names = [PERSON] * (seat < _MOST_PEOPLE) + bot_names()
        self.seats[seat] = _neighbour(names, self.seats[seat], step)
        self._seat_chosen = True
        self.reload()

    def speed(self, seat: int) -> float | None:
        """Of the bot there, in pieces a second. None while the game cannot be loaded."""
        entrant = self.plan and self.plan.bots[seat]
        return entrant.bot.pace.pieces_per_second if entrant else None

    def step_speed(self, seat: int, step: int) -> None:
        if now := self.speed(seat):
            own = _strength(self.seats[seat])[0]
            speeds = sorted({*_SPEEDS, own, now})
            self._speeds[seat] = speeds[(speeds.index(now) + step) % len(speeds)]
            if self._speeds[seat] == own:
                del self._speeds[seat]
        self.reload()

    def step_rounds(self, step: int) -> None:
        self._changes["rounds"] = (self.versus.rounds - 1 + step) % MOST_ROUNDS + 1
        self.reload()

    def step_targeting(self, step: int) -> None:
        self._changes["targeting"] = _neighbour(list(get_args(Targeting)), self.versus.targeting, step)
        self.reload()

    def step_handicap(self, step: int) -> None:
        self.handicap = _HANDICAPS[(_HANDICAPS.index(self.handicap) + step) % len(_HANDICAPS)]
        self.reload()


class MenuChoices:
    """They last while the program runs, and start from those of the last run."""

    first_plan: GamePlan | None = None
    address = ""
    """Of the last room that was joined."""
    page = ""
    """The menu's row that was opened last, which has the focus on the way back."""

    @cached_property
    def solo(self) -> Catalog:
        return Catalog(self.first_plan, last_solo())

    def keep_solo(self) -> None:
        if last := self.solo.as_last:
            keep_choices(solo=last)

    @cached_property
    def versus(self) -> VersusCatalog:
        return VersusCatalog(self.solo.rules, self.solo.chosen, last_versus())


def _start_levels(rules: Ruleset) -> list[int]:
    """Those at which gravity changes. A game that ranks by level, or sets its own, has no choice."""
    first, gravity = rules.levels.first, rules.gravity
    sets_its_own = any(each.on == "start" and each.level is not None for each in rules.triggers.values())
    if sets_its_own or rules.records.rank_by == "level":
        return [first]
    if isinstance(gravity.frames_per_row, str):
        changes: Sequence[int] = _changes_of_formula(rules)
    else:
        changes = gravity.from_levels or range(first, first + len(gravity.frames_per_row))
    return [first, *(level for level in changes if first < level <= MAX_LEVEL)][:_MOST_START_LEVELS]


def _changes_of_formula(rules: Ruleset) -> list[int]:
    """Where the level rises with every piece, only the first of each section is tried."""
    levels, step = rules.levels, rules.levels.section or 1
    later = range(levels.first // step * step + step, (levels.last or MAX_LEVEL) + 1, step)
    tried = [levels.first, *later[:_LEVELS_TRIED]]
    speeds = {level: Match(rules, seats=1, level=level, countdown=1).seats[0].gravity for level in tried}
    return [level for before, level in pairwise(tried) if speeds[level] != speeds[before]]


def _rule_names() -> list[str]:
    return sorted(installed("rules"), key=lambda name: name != DEFAULT_RULES)


def bot_names() -> list[str]:
    """The weakest first."""
    return sorted(installed("bots"), key=_strength)


def _strength(name: str) -> tuple[float, int]:
    try:
        bot = load_bot(name)
    except ConfigError:
        return float("inf"), 0
    return bot.pace.pieces_per_second, bot.effort.depth


def _neighbour(names: list[str], current: str, step: int) -> str:
    return names[(names.index(current) + step) % len(names)] if current in names else names[0]
