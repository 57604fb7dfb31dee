"""What a review says of one move, and the moments of a game that a key leads to."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.coach.grades import INACCURACY, MISTAKE, Verdict
from game.coach.summary import Facts, Summary


class Mood(Enum):
    """How a move is shown."""

    PLAIN = auto()
    PRAISE = auto()
    DOUBT = auto()
    FAULT = auto()
    MISDROP = auto()


class Moments(NamedTuple):
    """Moves of one sort. Their key goes round them, in this order."""

    key: str
    title: str
    indexes: tuple[int, ...]
    mood: Mood = Mood.PLAIN
    is_ranked: bool = False
    """If so, the key starts with the first; otherwise with the next in the game."""

    def after(self, index: int) -> int:
        if index in self.indexes:
            return self.indexes[(self.indexes.index(index) + 1) % len(self.indexes)]
        return next((each for each in self.indexes if each > index and not self.is_ranked), self.indexes[0])


def moments_of(summary: Summary, facts: Sequence[Facts], verdicts: Sequence[Verdict]) -> list[Moments]:
    misdrops = tuple(index for index, verdict in enumerate(verdicts) if verdict.misdrop)
    doubts = (index for index, verdict in enumerate(verdicts) if verdict.doubt >= MISTAKE)
    return [
        Moments("4", "Well played", summary.praised, Mood.PRAISE),
        Moments("5", "Misdrops", misdrops, Mood.MISDROP),
        Moments("6", "Pauses", summary.pauses, is_ranked=True),
        Moments(
            "7", "Finesse faults", tuple(at for at, each in enumerate(facts[: len(verdicts)]) if each.extra_presses)
        ),
        Moments("8", "The bot's doubts", tuple(sorted(doubts, key=lambda at: -verdicts[at].doubt)), is_ranked=True),
    ]


def mood_of(verdict: Verdict) -> Mood:
    if verdict.misdrop:
        return Mood.MISDROP
    if verdict.loss >= INACCURACY:
        return Mood.FAULT if verdict.loss >= MISTAKE else Mood.DOUBT
    return Mood.PRAISE if verdict.praise else Mood.PLAIN


def headline(verdict: Verdict) -> str:
    return {Mood.MISDROP: "Misdrop", Mood.PRAISE: "Well played"}.get(mood_of(verdict), verdict.grade.capitalize())


def comment_on(verdict: Verdict | None) -> str:
    if not verdict:
        return "The bot has not got this far yet."
    if said := " ".join(filter(None, (verdict.reason and verdict.reason.text, verdict.praise))):
        return f"{verdict.book}. {said}" if verdict.book and verdict.book not in said else said
    if verdict.book:
        return f"Part of the opener: {verdict.book}."
    if verdict.doubt:
        by = f"by {verdict.doubt:.0f} points, " * (verdict.doubt >= MISTAKE)
        return f"The bot prefers its own move {by}for no reason that the boards make plain."
    return "Little is lost against the bot's move." if verdict.loss else "The bot finds nothing better."


def hands_text(facts: Facts) -> str:
    extra = facts.extra_presses
    return f"{facts.seconds:.1f} s" + f", {extra} extra press{'es' * (extra > 1)}" * bool(extra)
