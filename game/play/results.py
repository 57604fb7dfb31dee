"""A game's outcome, in words."""

from components.player import Ending
from components.units import TICKS_PER_SECOND
from game.match import Match
from game.play.tally import Tally, count_presses, progress
from game.replay.model import Replay
from game.text import clock_time


def merit_text(ranked_by: str, merit: int | None) -> str:
    if merit is None:
        return "–"
    return f"{merit:,}" if ranked_by == "score" else clock_time(abs(merit) / TICKS_PER_SECOND, 2)


def time_gap(ticks: int) -> str:
    return f"{'−' if ticks < 0 else '+'}{abs(ticks) / TICKS_PER_SECOND:.2f}"


def gap_text(ranked_by: str, merit: int, best: int) -> str:
    """How far a result is from another, as a change in its score or its time."""
    if ranked_by == "score":
        return f"{merit - best:+,}".replace("-", "−")
    return time_gap(abs(merit) - abs(best)) + " s"


def end_title(match: Match) -> str:
    if match.seats[0].ending is not Ending.GOAL:
        return "Game over"
    done, needed = progress(match.rules, match.seats[0]) or (0, 1)
    return "Finished" if done >= needed else "Time"


def figures(match: Match, tally: Tally, replay: Replay) -> dict[str, str]:
    seat, seconds = match.seats[0], max(match.seconds, 1 / TICKS_PER_SECOND)
    return {
        "Score": f"{seat.score:,}",
        "Time": clock_time(match.seconds, 2),
        "Lines": str(seat.lines),
        "Level": str(seat.level),
        "Pieces/s": f"{seat.pieces / seconds:.2f}",
        "Attack/min": f"{seat.attack * 60 / seconds:.1f}",
        "Keys/piece": f"{count_presses(replay) / max(1, seat.pieces):.2f}",
        "Finesse faults": str(tally.finesse.faults[0]),
        "Longest combo": str(tally.longest_combo),
    }
