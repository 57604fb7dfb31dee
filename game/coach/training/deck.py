"""The player's own mistakes, each of which comes back at growing intervals until it is solved."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, model_validator

from components.commands import Feel
from components.pilot import Target
from components.position import Position
from components.ruleset import Ruleset
from components.schema import Count
from game.coach.grades import Verdict
from game.loading.consistency import faults_in
from game.loading.document import Document
from game.loading.setup import Setup, rules_group
from game.loading.validate import validate
from game.profile.kept_file import KeptFile

_DAY = 24 * 3600
INTERVALS = (600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)
"""In seconds. A card that is solved after the last is retired."""
VERSION = 1
MOST_CARDS, MOST_FROM_A_GAME = 200, 5
_MOST_RETIRED = 10_000


class StoredRules(NamedTuple):
    keys: dict[str, Any]
    """Resolved, as in a replay."""
    name: str

    def setup(self, source: str) -> Setup:
        """Raises ConfigError."""
        document = Document(source, self.keys)
        rules = validate(Ruleset, document.data, [document], faults_in)
        return Setup(rules, self.name, "", "", rules_group(rules))


class Card(NamedTuple):
    """It is stored as a list, so a new field goes last and has a default."""

    id: str
    """The same for the same choice under the same rules, in whatever game."""
    rules: str
    """Its key in `Deck.rules`."""
    position: Position
    feel: Feel
    rival: tuple[tuple[bytes, ...], Count] | None
    """The rows of the opponent's board, and how many more were on their way."""
    played: Target
    verdict: Verdict
    due: float
    """In seconds since 1970."""
    step: Annotated[int, Field(ge=0, lt=len(INTERVALS))] = 0
    """How often it has been solved since it was last failed."""
    tries: Count = 0


class Deck(BaseModel):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex", allow_inf_nan=False, defer_build=True)

    version: int = VERSION
    cards: list[Card] = []
    rules: dict[str, StoredRules] = {}
    retired: list[str] = []
    """The ids of cards that must not come back when their game is reviewed again."""

    @model_validator(mode="after")
    def _has_its_rules(self) -> "Deck":
        if not all(card.rules in self.rules for card in self.cards):
            raise ValueError("a card's rules are missing")
        return self

    def due(self, now: float) -> list[Card]:
        """Those that have been tried come first, and then the costliest."""
        return sorted((card for card in self.cards if card.due <= now), key=_priority)

    def add(self, cards: Iterable[Card], rules: StoredRules) -> None:
        """Of one game. A full deck drops the cheapest of the cards that have never been tried."""
        known = {*self.retired, *(card.id for card in self.cards)}
        costliest = sorted({card.id: card for card in cards}.values(), key=_priority)[:MOST_FROM_A_GAME]
        if new := [card for card in costliest if card.id not in known]:
            self.rules[new[0].rules] = rules
            self._keep(sorted([*self.cards, *new], key=_priority)[:MOST_CARDS])

    def note_answer(self, served: Card, solved: bool, now: float) -> None:
        """It counts for nothing if another copy of the game has taken an answer since the card was served."""
        if served not in self.cards:
            return
        step = served.step + 1 if solved else 0
        if step == len(INTERVALS):
            self.retire(served)
        else:
            moved = served._replace(step=step, due=now + INTERVALS[step], tries=served.tries + 1)
            self.cards[self.cards.index(served)] = moved

    def retire(self, card: Card) -> None:
        self.retired = [*self.retired, card.id][-_MOST_RETIRED:]
        self._keep([each for each in self.cards if each.id != card.id])

    def _keep(self, cards: list[Card]) -> None:
        used = {card.rules for card in cards}
        self.cards, self.rules = cards, {key: rules for key, rules in self.rules.items() if key in used}


DECK = KeptFile(
    "mistakes.json",
    Deck,
    32 * 2**20,
    lambda deck, aside: (
        f"Your deck of mistakes was damaged. Its backup had {len(deck.cards)}; the old file is now {aside}."
    ),
)


def read_deck(notify: Callable[[str], None]) -> Deck:
    """Raises ConfigError."""
    with DECK.changing(notify) as deck:
        return deck


def _priority(card: Card) -> tuple[bool, float]:
    return not card.tries, -card.verdict.loss
