"""What the screens say of a game as it is set up, played and left."""

from collections.abc import Sequence

from components.ruleset import Ruleset
from game.match import Match
from game.play.keeper import can_continue
from game.play.plan import GamePlan, Series
from game.play.tally import progress
from game.text import clock_time

SIDES = ("Left", "Right")


def running_figures(match: Match) -> list[tuple[str, str]]:
    """A solo game's, by their titles. What ranks the game comes first."""
    seat, rules = match.seats[0], match.rules
    score, time = ("Score", f"{seat.score:,}"), ("Time", clock_time(match.seconds, 1))
    if rules.goal.seconds:
        time = ("Time left", clock_time(max(0, rules.goal.seconds - match.seconds), 1))
    first, last = (score, time) if rules.records.rank_by == "score" else (time, score)
    goal = progress(rules, seat)
    lines = ("Garbage" if rules.goal.garbage_rows else "Lines", "{}/{}".format(*goal) if goal else str(seat.lines))
    return [first, ("Level", str(seat.level)), lines, last]


def after_quitting(rules: Ruleset) -> str:
    return "You can continue this game later." if can_continue(rules) else "Its replay will be kept."


def verdict(names: Sequence[str], winner: int | None) -> str:
    return "Draw" if winner is None else f"{names[winner]} {'win' if names[winner] == 'You' else 'wins'}"


def series_score(series: Series, seats: int) -> str:
    return " – ".join(str(series.wins(seat)) for seat in range(seats))


def handicap_text(shares: Sequence[float]) -> str:
    return next((f"{side} takes {share:.0%}" for side, share in zip(SIDES, shares, strict=True) if share < 1), "None")


def opponents_text(plan: GamePlan) -> str:
    bots = dict.fromkeys(f"{bot.bot.name}: {bot.bot.description}" for bot in plan.bots if bot)
    return "\n".join(bots) or "Two players on one keyboard."
