"""What the screens say of a game as it is set up, played and ended."""

from collections.abc import Sequence

from components.commands import Ending
from components.ruleset import Ruleset
from components.ruleset.mode import BY_TIME
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.model import Replay
from game.loading.rules import DEFAULT_MODE
from game.loading.setup import Setup
from game.profile.figures import choices_text
from game.profile.results import can_continue, progress
from game.session.plan import GamePlan
from game.session.rounds import Series
from game.session.tally import Tally
from systems.mechanics.goals import can_finish, signed

_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def is_own_mode(setup: Setup) -> bool:
    """Whether no mode was chosen and the rules have an aim of their own, which the default mode's words would belie."""
    rules = setup.rules
    has_aim = can_finish(rules) or bool(rules.goal.seconds) or rules.records.rank_by != "score"
    return has_aim and setup.mode_name == DEFAULT_MODE


def mode_title(setup: Setup) -> str:
    return "Standard" if is_own_mode(setup) else setup.mode_title


def subtitle(setup: Setup) -> str:
    """What goes with the name of the rules: the mode and the options."""
    choices = choices_text(setup.rules.options)
    return choices if choices and is_own_mode(setup) else " · ".join(filter(None, (mode_title(setup), choices)))


def replay_titles(replay: Replay) -> tuple[str, str]:
    """The name of the rules and what goes with it. An imported game goes by where it came from."""
    origin = replay.header.origin
    if not origin:
        return replay.rules.name, subtitle(replay.setup)
    return origin.game, f"Round {origin.round}" if len(replay.header.seats) > 1 else replay.header.mode_title


def inexact_mark(replay: Replay) -> str:
    origin = replay.header.origin
    return "Not exact" if origin and not origin.exact else ""


def after_quitting(rules: Ruleset) -> str:
    return "You can continue this game later." if can_continue(rules) else "Its replay will be kept."


def verdict(names: Sequence[str], winner: int | None) -> str:
    return "Draw" if winner is None else f"{names[winner]} {'win' if names[winner] == 'You' else 'wins'}"


def series_score(series: Series, seats: Sequence[int]) -> str:
    return " – ".join(str(series.wins(seat)) for seat in seats)


def seat_title(seat: int, seats: int) -> str:
    return ("Left", "Right")[seat] if seats == 2 else f"Seat {seat + 1}"


def place_text(place: int | None) -> str:
    return _ORDINALS.get(place, f"{place}th") if place else ""


def board_mark(view: FullView, rules: Ruleset) -> str:
    """What is written across a board that stands still while others play."""
    if view.place:
        return place_text(view.place) * (rules.versus.seats > 2)
    if view.over:
        return ("Finished" if view.ending is Ending.GOAL else "Out") * rules.versus.race
    return "Away" * view.away


def large_seats(people: Sequence[int], seats: int) -> list[int]:
    """Those whose boards are drawn large. The others are drawn small."""
    return [0, 1] if seats == 2 else list(people[:2]) or [0]


def handicap_text(shares: Sequence[float], seats: int) -> str:
    takers = f"{seat_title(0, seats)} takes", "Right takes" if seats == 2 else "Others take"
    return next((f"{who} {share:.0%}" for who, share in zip(takers, shares, strict=True) if share < 1), "None")


def opponents_text(plan: GamePlan) -> str:
    bots = dict.fromkeys(f"{bot.bot.name}: {bot.bot.description}" for bot in plan.bots if bot)
    return "\n".join(bots) or "Two players on one keyboard."


def time_gap(ticks: int) -> str:
    return f"{'−' if ticks < 0 else '+'}{abs(ticks) / TICKS_PER_SECOND:.2f}"


def gap_text(rules: Ruleset, result: int, best: int) -> str:
    """How far a result is from another. Between labels, such as grades, that has no number."""
    ranking = rules.records.rank_by
    if ranking in BY_TIME:
        return time_gap(abs(result) - abs(best)) + " s"
    has_labels = ranking in rules.figures and rules.figures[ranking].labels
    return "" if has_labels else f"{signed(rules, result - best):+,}".replace("-", "−")


def end_title(match: Match) -> str:
    seat = match.seats[0]
    if seat.ending is not Ending.GOAL:
        return "Out of time" if seat.out_of_time else "Game over"
    done, needed = progress(seat.book.rules, seat) or (0, 1)
    return "Time" if seat.out_of_time and done < needed else "Finished"


def last_words(match: Match, tally: Tally) -> str:
    """What a trigger said as it ended the seat's game."""
    seat = match.seats[tally.seat]
    return tally.speech.said_at(seat.ticks) if seat.ending in (Ending.GOAL, Ending.LOST) else ""
