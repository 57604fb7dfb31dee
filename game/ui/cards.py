"""Modes and rulesets as cards: a name, a line of description, a picture and the player's best."""

from functools import cached_property
from typing import Literal

from game.base.errors import ConfigError
from game.loading.lineage import blurb
from game.loading.setup import Setup, groups_of, load_setup
from game.profile.figures import choices_text
from game.profile.records import Records
from game.ui.captions import is_own_mode, mode_title
from game.ui.catalog import Catalog
from game.ui.choices import with_chosen
from game.ui.sketch import Sketch, badge_of, sketch_of

Kind = Literal["Mode", "Rules"]
_OWN = "The game as these rules have it, with an aim of its own."


class Card:
    """Of a mode under the chosen rules, or of rules in the chosen mode. Without a setup, its text is the error."""

    def __init__(self, kind: Kind, name: str, setup: Setup | None, records: Records, error: str = "") -> None:
        self.kind, self.setup, self._records = kind, setup, records
        self.title, self.text, self.options, self.badge = name, error, "", ""
        if setup:
            is_mode = kind == "Mode"
            self.title = mode_title(setup) if is_mode else setup.rules.name
            of_mode = _OWN if is_own_mode(setup) else setup.mode_description
            self.text = of_mode if is_mode else blurb(dict(setup.rules))
            self.options = choices_text(setup.rules.options)
            self.badge = badge_of(setup.rules) * (is_mode or is_own_mode(setup))

    @cached_property
    def sketch(self) -> Sketch | None:
        if not self.setup:
            return None
        return sketch_of(self.setup.rules, self.setup.mode_name if self.kind == "Mode" else self.setup.rules_name)

    @cached_property
    def best(self) -> str:
        results = self._records.best(groups_of(self.setup), 1) if self.setup else []
        return results[0].result_text if results else ""


class Shelf:
    """The cards of one kind. Each takes about a frame to load, so a screen asks for one at a time."""

    def __init__(self, kind: Kind, catalog: Catalog, records: Records) -> None:
        self.kind, self._catalog, self._records = kind, catalog, records
        self.names = catalog.mode_names() if kind == "Mode" else catalog.rule_names()
        self._cards: dict[object, Card] = {}

    @property
    def chosen(self) -> str:
        return self._catalog.mode if self.kind == "Mode" else self._catalog.rules

    def following(self, count: int) -> list[str]:
        """Those that come after the chosen one."""
        at = self.names.index(self.chosen) if self.chosen in self.names else -1
        return [name for name in self.names[at + 1 :] + self.names[: at + 1] if name != self.chosen][:count]

    def choose(self, name: str) -> None:
        self._catalog.choose_mode(name) if self.kind == "Mode" else self._catalog.choose_rules(name)

    def loaded(self, name: str) -> Card | None:
        """The chosen one always is."""
        catalog, key = self._catalog, self._key(name)
        if name == self.chosen and (key not in self._cards or self._cards[key].setup is not catalog.setup):
            self._cards[key] = Card(self.kind, name, catalog.setup, self._records, catalog.error)
        return self._cards.get(key)

    def load_one(self, names: list[str]) -> bool:
        """The first that is not loaded yet. Returns whether there was one."""
        name = next((name for name in names if not self.loaded(name)), None)
        if name is not None:
            self._cards[self._key(name)] = card = self._load(name)
            if self.kind == "Mode" and card.setup and card.setup.rules.versus.seats > 1:
                self.names.remove(name)
        return name is not None

    def _load(self, name: str) -> Card:
        catalog = self._catalog
        try:
            offered = load_setup(catalog.named_rules, name) if self.kind == "Mode" else catalog.under_rules(name)
            return Card(self.kind, name, with_chosen(offered, catalog.chosen), self._records)
        except ConfigError as error:
            return Card(self.kind, name, None, self._records, str(error))

    def _key(self, name: str) -> object:
        catalog = self._catalog
        return name, catalog.rules if self.kind == "Mode" else catalog.mode, tuple(catalog.chosen.items())
