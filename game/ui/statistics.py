"""The rates and streaks that a player may want beside a board, whatever the rules."""

from collections.abc import Iterable

from game.engine.view import FullView
from game.profile.results import progress
from game.profile.settings import Statistic
from game.session.ghost import Ghost
from game.session.tally import Tally
from game.ui.panel import Reading

MEANINGS: dict[Statistic, tuple[str, str]] = {
    "pps": ("PPS", "Pieces a second."),
    "apm": ("APM", "Rows of attack a minute."),
    "app": ("APP", "Rows of attack a piece."),
    "vs": ("VS", "Rows of attack and of garbage cleared, in 100 seconds."),
    "kpp": ("Keys/piece", "Presses for each piece."),
    "finesse": ("Faults", "Pieces that took more presses than they needed."),
}
"""Each one's title, and what it means."""


def statistics(chosen: Iterable[Statistic], view: FullView, hands: Tally | None = None) -> list[Reading]:
    """Those of the keys need the tally of a person at this computer."""
    pieces = max(1, view.pieces)
    texts = {
        "pps": f"{view.per_second(view.pieces):.2f}",
        "apm": f"{60 * view.per_second(view.attack):.1f}",
        "app": f"{view.attack / pieces:.2f}",
        "vs": f"{100 * view.per_second(view.attack + view.garbage_rows):.1f}",
    }
    if hands:
        texts |= {"kpp": f"{hands.presses / pieces:.2f}", "finesse": str(hands.finesse.faults)}
    return [Reading(name, MEANINGS[name][0], texts[name]) for name in dict.fromkeys(chosen) if name in texts]


def streaks(view: FullView) -> list[Reading]:
    """Those that are running. A streak's first clear does not count, as players reckon it."""
    counts = {"B2B": view.chain - 1, "Combo": view.last_clear.combo - 1}
    return [Reading(title, title, f"×{count}") for title, count in counts.items() if count > 0]


def ghost_reading(ghost: Ghost, view: FullView) -> tuple[Reading, int]:
    """With the player's lead, in what the goal counts."""
    theirs, ours = ((progress(each.book.rules, each) or (each.lines,))[0] for each in (ghost.match.seats[0], view))
    lead = ours - theirs
    return Reading("ghost", ghost.title, f"{abs(lead)} {'ahead' if lead < 0 else 'behind'}" if lead else "Level"), lead
