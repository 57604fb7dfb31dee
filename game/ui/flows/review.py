"""Going through a game's review."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from components.piece import Cell
from components.units import TICKS_PER_SECOND
from game.coach.grades import INACCURACY, MISTAKE, Verdict
from game.coach.outcome import Outcome
from game.coach.placements import Placement, PlacementReader
from game.coach.positions import position_fumen
from game.coach.practice import plan_from
from game.coach.reasons import title_of
from game.coach.summary import Summary
from game.loading.setup import groups_of
from game.profile.library import own_name
from game.ui.captions import inexact_mark, replay_titles
from game.ui.flows.retry import retry
from game.ui.menu import Action
from game.ui.shell import Flow, Shell, binding_comes_first

_LINE_STEP_SECONDS = 0.8
_TREND_GAMES = 20
_SEARCHED_GAMES = 500
_PAGE = 10
# A steady game should look flat, and a lost position must not flatten the rest.
_GRAPH_SPANS = (40, 150)


class Side(NamedTuple):
    """One of the two boards."""

    title: str
    outcome: Outcome
    marks: tuple[Cell, ...]
    caption: str


class ReviewFlow(Flow):
    """Needs the search loaded. The bot works while this is shown, and stops when it is left."""

    def __init__(self, app: Shell, reader: PlacementReader, back: Callable[[], None]) -> None:
        from game.coach.review import Review

        super().__init__(app)
        self.review, self._reader, self._back = Review(reader), reader, back
        self.index = 0
        self.verdicts: list[Verdict] = []
        """Those that have come in, as of this frame."""
        self.summary: Summary | None = None
        self.trend: list[float] = []
        """The accuracy of the latest reviewed games like this one, oldest first."""
        self._line_seconds: float | None = None
        self._steered = False
        replay = reader.playback.replay
        self.is_own = reader.seat == replay.own_seat and not replay.header.origin
        """Whether the game may be in the player's own records."""
        name = replay.header.seats[reader.seat].name
        self.player = name if len(replay.streams) > 1 or replay.header.origin else ""
        """Whose moves these are, if that needs saying."""
        self.warning = inexact_mark(replay)
        self._whose = "Your" if self.is_own or (replay.header.origin and name == own_name()) else "Their"
        if self.is_own:
            self._read_trend()

    @property
    def title(self) -> str:
        rules, mode = replay_titles(self.review.replay)
        return "  ·  ".join(filter(None, (self.warning, mode, rules, self.player)))

    @property
    def seat_key(self) -> str:
        """The key that reviews the next seat; empty if there is none."""
        return "Tab" if len(self.review.replay.streams) > 1 else ""

    @property
    def placement(self) -> Placement:
        return self.review.placements[self.index]

    @property
    def verdict(self) -> Verdict | None:
        return self.verdicts[self.index] if self.index < len(self.verdicts) else None

    @property
    def comment(self) -> str:
        verdict = self.verdict
        if not verdict:
            return "The bot has not got this far yet."
        if verdict.reason:
            return verdict.reason.text
        return "Little is lost against the bot's move." if verdict.loss else "The bot finds nothing better."

    @property
    def playing_line(self) -> bool:
        return self._line_seconds is not None

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return {"C": self._copy} if self.app.clipboard else {}

    @property
    def boards_state(self) -> object:
        """It changes whenever `sides` does."""
        return self.index, bool(self.verdict), self._line_steps

    @property
    def _line_steps(self) -> int:
        return int((self._line_seconds or 0) / _LINE_STEP_SECONDS)

    def sides(self) -> list[Side]:
        """The player's board, and the bot's once the move is judged."""
        verdict, placement, review = self.verdict, self.placement, self.review
        own, title = review.played_line(self.index, 1), f"{self._whose} move"
        if not verdict:
            return [_side(title, own, 0, ())]
        bots = review.lines.get(self.index) or [
            Outcome(review.book, placement.observation, verdict.better or placement.move)
        ]
        step = self._line_steps % (len(bots) + 1)
        reason, own = verdict.reason, review.played_line(self.index, len(bots)) if step else own
        marks = [reason.cells if reason and reason.on_better == better and not step else () for better in (False, True)]
        better = "Better move" if verdict.loss >= INACCURACY else "The bot's move"
        return [_side(title, own, step, marks[0]), _side(better, bots, step, marks[1])]

    def graph(self, most_points: int) -> list[tuple[int, float]]:
        """Judged moves, each with its position's worth from 0 to 1. A long game shows the worst of each stretch."""
        verdicts, stretch = self.verdicts, -(-len(self.review.placements) // most_points)
        indexes = range(len(verdicts))
        shown = [max(indexes[at : at + stretch], key=lambda index: verdicts[index].loss) for at in indexes[::stretch]]
        worths = [verdicts[index].chance for index in shown]
        top = max(worths)
        span = min(max(top - min(worths), _GRAPH_SPANS[0]), _GRAPH_SPANS[1])
        return [(index, max(0, 1 - (top - worth) / span)) for index, worth in zip(shown, worths, strict=True)]

    def rows(self, key_for: Callable[[str], str]) -> list[Action]:
        """All that can be done from here."""
        rows = [
            Action("Play from here", self._take_over, key_for("take_over")),
            Action("Retry my mistakes", self._retry, key_for("restart")),
            Action("Play out the line", self._toggle_line, "Space"),
        ]
        rows += [Action("Copy fumen", self._copy, "Ctrl+C")] * bool(self.app.clipboard)
        seats = len(self.review.replay.streams)
        label = "Review the other side" if seats == 2 else "Review the next seat"
        rows += [Action(label, self._next_seat, self.seat_key)] * (seats > 1)
        return [*rows, Action("Leave", self._back)]

    def advance(self, seconds: float) -> None:
        review = self.review
        review.work()
        if len(review.verdicts) > len(self.verdicts):
            self.verdicts = list(review.verdicts)
            self.summary = Summary.of(review.facts, self.verdicts)
            if len(self.verdicts) == len(review.placements):
                self._finish(self.summary)
        if self._line_seconds is not None and self.verdict:
            review.ask_for_line(self.index)
            self._line_seconds += seconds * (self.index in review.lines)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.review.placements) - 1))
        self._line_seconds, self._steered = None, True

    def key_down(self, key: str, action: str | None) -> bool:
        if binding_comes_first(key, action):
            return False
        steps = {"Left": -1, "Right": 1, "PageUp": -_PAGE, "PageDown": _PAGE}
        jumps = {name: self.index + step for name, step in steps.items()}
        jumps |= {"Home": 0, "End": len(self.review.placements)}
        jumps |= {str(rank): index for rank, index in enumerate(self.summary.costliest if self.summary else (), 1)}
        if key in jumps:
            self.go_to(jumps[key])
        elif key in ("Up", "Down"):
            self._next_mistake(forward=key == "Down")
        elif key == "Space":
            self._toggle_line()
        elif key == self.seat_key:
            self._next_seat()
        else:
            return False
        return True

    def act(self, action: str | None) -> bool:
        if run := {"take_over": self._take_over, "restart": self._retry}.get(action or ""):
            run()
        return bool(run)

    def back(self) -> None:
        self._back()

    def close(self) -> None:
        self.review.stop()

    def _mistakes(self) -> list[int]:
        """In a game without any, the inaccuracies."""
        least = MISTAKE if any(verdict.loss >= MISTAKE for verdict in self.verdicts) else INACCURACY
        return [index for index, verdict in enumerate(self.verdicts) if verdict.loss >= least]

    def _next_mistake(self, forward: bool) -> None:
        further = [index for index in self._mistakes() if index != self.index and (index > self.index) == forward]
        if further:
            self.go_to(further[0 if forward else -1])
        else:
            so_far = "" if self.review.finished else " so far"
            self.app.say(f"No {'later' if forward else 'earlier'} mistake{so_far}.")

    def _toggle_line(self) -> None:
        self._line_seconds, self._steered = None if self.playing_line else _LINE_STEP_SECONDS * 0.75, True

    def _finish(self, summary: Summary) -> None:
        if self.is_own:
            self.app.profile.records.note_review(
                Path(self._reader.playback.source).stem, summary.accuracy, len(self.verdicts)
            )
            self._read_trend()
        if summary.costliest and not self._steered:
            self.index = summary.costliest[0]

    def _read_trend(self) -> None:
        games = self.app.profile.records.recent(groups_of(self.review.replay.setup), _SEARCHED_GAMES)
        self.trend = [game.accuracy for game in games if game.accuracy is not None][:_TREND_GAMES][::-1]

    def _way_back(self) -> Callable[[], None]:
        return partial(self.app.show, self.app.current)

    def _take_over(self) -> None:
        placement, back = self.placement, ("Back to review", self._way_back())
        seconds = placement.observation.tick / TICKS_PER_SECOND
        self.app.go.start(plan_from(self.review.replay.setup, placement.position, seconds, back))

    def _retry(self) -> None:
        """From the move that is shown, round to the one before it."""
        if moves := sorted(self._mistakes(), key=lambda index: (index < self.index, index)):
            retry(self.app, self.review, moves, 0, self._way_back())
        else:
            self.app.say("There is no mistake to retry." if self.review.finished else "No mistake so far.")

    def _copy(self) -> None:
        self.app.copy_fumen(partial(position_fumen, self.review.book, self.placement.position))

    def _next_seat(self) -> None:
        self.app.go.review(
            self._reader.playback.afresh(), (self._reader.seat + 1) % len(self.review.replay.streams), self._back
        )


def _side(title: str, line: list[Outcome], step: int, marks: tuple[Cell, ...]) -> Side:
    at = min(step, len(line) - 1)
    outcome = line[at]
    clear = title_of(outcome) if outcome.rows else ""
    parts = [f"+{at}" * bool(at), "After hold" * outcome.move.held, clear[:1].upper() + clear[1:]]
    return Side(title, outcome, marks, "  ·  ".join(filter(None, parts)))
