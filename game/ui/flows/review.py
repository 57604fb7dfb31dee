"""Going through a game's review."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from components.pilot import Observation
from components.units import TICKS_PER_SECOND
from game.coach.grades import INACCURACY, MISTAKE, Verdict
from game.coach.outcome import Outcome
from game.coach.placements import Placement, PlacementReader
from game.coach.positions import position_fumen
from game.coach.store import keep_review
from game.coach.summary import Summary, turning_point
from game.coach.training.lessons import learn_from
from game.coach.training.practice import plan_from
from game.loading.setup import groups_of
from game.profile.library import own_name
from game.profile.results import accuracies
from game.ui.captions import inexact_mark, replay_titles
from game.ui.flows.retry import retry
from game.ui.menu import Action
from game.ui.review_boards import Side, diagram_of, line_of, step_of
from game.ui.review_words import Moments, comment_on, moments_of
from game.ui.shell import Flow, Shell, binding_comes_first

TURN_KEY = "0"
_LINE_STEP_SECONDS = 0.8
_TREND_GAMES = 20
_SEARCHED_GAMES = 500
_PAGE = 10


class Opponent(NamedTuple):
    name: str
    seen: Observation


class ReviewFlow(Flow):
    """The bot works while this is shown, and stops when it is left."""

    def __init__(
        self,
        app: Shell,
        reader: PlacementReader,
        back: Callable[[], None],
        known: Sequence[Verdict] = (),
        move: int | None = None,
    ) -> None:
        """Unless every verdict is `known`, the search must be loaded. Without `move`, it opens on the costliest."""
        from game.coach.review import Review

        super().__init__(app)
        self.review, self._reader, self._back = Review(reader, known=known), reader, back
        self.index = 0
        self.verdicts: list[Verdict] = []
        """Those that have come in, as of this frame."""
        self.summary: Summary | None = None
        self.moments: list[Moments] = []
        self.turn: int | None = None
        """The move at which the round turned, once all are judged."""
        self.trend: list[float] = []
        """The accuracy of the latest reviewed games like this one, oldest first."""
        self.is_versus = any(placement.rival for placement in reader.placements)
        self._is_stored = bool(known)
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
        if move is not None:
            self.go_to(move)
        self._take_verdicts()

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
        return comment_on(self.verdict)

    @property
    def opponent(self) -> Opponent | None:
        """As this move locked."""
        seats, seen = self.review.replay.header.seats, self.placement.rival
        name = seats[1 - self._reader.seat].name if len(seats) == 2 else ""
        return seen and Opponent(name or "Opponent", seen)

    @property
    def playing_line(self) -> bool:
        return self._line_seconds is not None

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        return {"C": self._copy} if self.app.clipboard else {}

    @property
    def boards_state(self) -> object:
        """It changes whenever `sides` does."""
        return self.index, bool(self.verdict), self._line_steps, self.playing_line, self._is_line_known

    @property
    def _line_steps(self) -> int:
        return int((self._line_seconds or 0) / _LINE_STEP_SECONDS)

    @property
    def _later(self) -> int:
        """How far down the bot's two lines the reason looks."""
        return reason.later if (reason := self.verdict and self.verdict.reason) else 0

    @property
    def _is_line_known(self) -> bool:
        return bool(self.verdict and self.verdict.lines[1]) or self.index in self.review.lines

    def sides(self) -> list[Side]:
        """The player's board, and the bot's once the move is judged."""
        verdict, placement, review = self.verdict, self.placement, self.review
        own, title = review.played_line(self.index, 1), f"{self._whose} move"
        if not verdict:
            return [step_of(title, own, 0)]
        bots, later = [Outcome(review.book, placement.observation, verdict.better or placement.move)], self._later
        is_bots_own = bool(later or verdict.lines[0])
        if later or self.playing_line:
            known = line_of(review.book, bots[0], verdict.lines[1])
            bots = known if verdict.lines[1] else review.lines.get(self.index, bots)
            own = (
                line_of(review.book, own[0], verdict.lines[0])
                if is_bots_own
                else review.played_line(self.index, len(bots))
            )
        reason, step = verdict.reason, self._line_steps % (max(len(own), len(bots)) + 1)
        marks = [reason.cells if reason and reason.on_better == better else () for better in (False, True)]
        title = "The bot goes on" if is_bots_own and step and self.playing_line else title
        titles = title, "Better move" if verdict.loss >= INACCURACY else "The bot's move"
        return [
            step_of(title, line, step, cells * (step == later))
            if self.playing_line
            else diagram_of(title, line, later, cells)
            for title, line, cells in zip(titles, (own, bots), marks, strict=True)
        ]

    def graph(self, most_points: int) -> list[int]:
        """The judged moves to draw. Of a long game, the worst of each stretch, or else one that is praised."""
        verdicts, stretch = self.verdicts, -(-len(self.review.placements) // most_points)

        def weight(index: int) -> tuple[float, bool]:
            return verdicts[index].loss * (verdicts[index].loss >= INACCURACY), bool(verdicts[index].praise)

        indexes = range(len(verdicts))
        return [max(indexes[at : at + stretch], key=weight) for at in indexes[::stretch]]

    def rows(self, key_for: Callable[[str], str]) -> list[Action]:
        """All that can be done from here."""
        rows = [
            Action("Play from here", self._take_over, key_for("take_over")),
            Action("Retry my mistakes", self._retry, key_for("restart")),
            Action("Play out the line", self._toggle_line, "Space"),
        ]
        rows += [Action(each.title, partial(self.visit, each), each.key) for each in self.moments if each.indexes]
        rows += [Action("Turning point", self.go_to_turn, TURN_KEY)] * (self.turn is not None)
        rows += [Action("Copy fumen", self._copy, "Ctrl+C")] * bool(self.app.clipboard)
        seats = len(self.review.replay.streams)
        label = "Review the other side" if seats == 2 else "Review the next seat"
        rows += [Action(label, self._next_seat, self.seat_key)] * (seats > 1)
        return [*rows, Action("Leave", self._back)]

    def advance(self, seconds: float) -> None:
        self.review.work()
        self._take_verdicts()
        if self._line_seconds is None or not self.verdict:
            return
        if self._is_line_known:
            self._line_seconds += seconds
        elif self.app.search_loader.ready:
            self.review.ask_for_line(self.index)

    def _take_verdicts(self) -> None:
        review = self.review
        if len(review.verdicts) > len(self.verdicts):
            self.verdicts = list(review.verdicts)
            self.summary = Summary.of(review.facts, self.verdicts)
            self.moments = moments_of(self.summary, review.facts, self.verdicts)
            if len(self.verdicts) == len(review.placements):
                self._finish(self.summary)

    def visit(self, moments: Moments) -> None:
        if moments.indexes:
            self.go_to(moments.after(self.index))
        else:
            self.app.say(f"{moments.title}: none{'' if self.review.finished else ' so far'}.")

    def go_to_turn(self) -> None:
        if self.turn is not None:
            self.go_to(self.turn)
        else:
            self.app.say("This round never turned." if self.review.finished else "Not every move is judged yet.")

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
        elif moments := next((each for each in self.moments if each.key == key), None):
            self.visit(moments)
        elif key == TURN_KEY and self.is_versus:
            self.go_to_turn()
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
        if self.playing_line and not self._is_line_known:
            back = self._way_back()
            self.app.go.with_search(back, partial(self._give_up_line, back))

    def _give_up_line(self, back: Callable[[], None]) -> None:
        self._line_seconds = None
        back()

    def _finish(self, summary: Summary) -> None:
        reader, winner = self._reader, self._reader.playback.match.winner
        if not self._is_stored:
            keep_review(reader, self.verdicts)
        learn_from(self.app.profile, reader, self.verdicts, time.time())
        if self.is_own:
            self._read_trend()
        if self.is_versus and winner is not None:
            self.turn = turning_point(self.verdicts, winner == reader.seat)
        if summary.costliest and not self._steered:
            self.index = summary.costliest[0]

    def _read_trend(self) -> None:
        games = self.app.profile.records.recent(groups_of(self.review.replay.setup), _SEARCHED_GAMES)
        self.trend = accuracies(games)[:_TREND_GAMES][::-1]

    def _way_back(self) -> Callable[[], None]:
        return partial(self.app.show, self.app.current)

    def _take_over(self) -> None:
        placement, back = self.placement, ("Back to review", self._way_back())
        seconds = placement.observation.tick / TICKS_PER_SECOND
        self.app.go.start(plan_from(self.review.replay.setup, placement.position, seconds, back))

    def _retry(self) -> None:
        """From the move that is shown, round to the one before it."""
        if moves := sorted(self._mistakes(), key=lambda index: (index < self.index, index)):
            back = self._way_back()
            self.app.go.with_search(partial(retry, self.app, self.review, moves, 0, back), back)
        else:
            self.app.say("There is no mistake to retry." if self.review.finished else "No mistake so far.")

    def _copy(self) -> None:
        self.app.copy_fumen(partial(position_fumen, self.review.book, self.placement.position))

    def _next_seat(self) -> None:
        self.app.go.review(
            self._reader.playback.afresh(), (self._reader.seat + 1) % len(self.review.replay.streams), self._back
        )
