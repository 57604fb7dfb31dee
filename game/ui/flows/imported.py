"""The records of imported games, by player and opponent."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.base.errors import ConfigError
from game.base.text import clock_time, counted, local_date, printable
from game.formats.replay.playback import Playback, read_playback
from game.profile.library import ImportedGame, Library, keep_own_name, own_name
from game.ui.flows.waiting import Progress
from game.ui.menu import Action, Choice, Dialog, Tone
from game.ui.shell import Flow, Shell

_MOST_NAMES = 6
_PAGE = 10
_RESULTS = {True: "Won", False: "Lost", None: "–"}


class Line(NamedTuple):
    """A round, as one of its seats had it."""

    game: ImportedGame
    seat: int
    is_own: bool

    @property
    def label(self) -> str:
        """The mark comes first, where no long name can push it out of sight."""
        own, others = self.game.names[self.seat], ", ".join(self.game.opponents(self.seat))
        who = (others or "Solo") if self.is_own else f"{own} v {others}" if others else f"{own}, solo"
        return "~ " * (not self.game.origin.exact) + who

    @property
    def cells(self) -> dict[str, str]:
        """By the titles of their columns."""
        game, side = self.game, self.game.sides[self.seat]
        return {
            "Result": _RESULTS[game.won(self.seat)],
            "Round": str(game.origin.round),
            "Time": clock_time(side.seconds),
            "PPS": f"{side.pps:.2f}",
            "APM": f"{side.apm:.1f}",
            "VS": f"{side.vs:.1f}",
            "Date": printable(local_date(game.origin.date), 16) or "–",
        }


class ImportedFlow(Flow):
    def __init__(self, app: Shell, library: Library, first_id: str = "") -> None:
        """The focus starts on the game with `first_id`, or else on the latest."""
        super().__init__(app)
        self._games, self._names = library.games(), library.names()
        self.name, self.opponent = own_name() or "", ""
        choices = [
            Choice("Opponent", lambda: self.opponent or "All", self._step_opponent),
            Choice("You are", lambda: self.name or "None of these", self._step_name),
        ]
        self.choices: list[Action | Choice] = [Action("My report", self._report), *choices]
        """The rows above the rounds."""
        self.lines: list[Line] = []
        """It is replaced whenever a choice changes."""
        self.tallies: dict[str, list[int]] = {}
        """The rounds that the player won and lost, by opponent, the latest first."""
        self._read()
        ids = [line.game.origin.id for line in self.lines]
        self.first_focus = len(self.choices) + (ids.index(first_id) if first_id in ids else 0) if ids else 0

    @property
    def outlasts_replay(self) -> bool:
        return True

    @property
    def focused(self) -> Line | None:
        menu = self.app.current and self.app.current.menu
        row = menu.focus - len(self.choices) if menu else -1
        return self.lines[row] if 0 <= row < len(self.lines) else None

    @property
    def tally(self) -> str:
        """Of the rounds that are listed."""
        results = [line.game.won(line.seat) for line in self.lines if line.is_own]
        score = f": won {results.count(True)}, lost {results.count(False)}" * bool(results)
        return counted(len(self.lines), "round") + score

    @property
    def note(self) -> str:
        """What the mark on a round means, or what else there is to say of the focused one."""
        line = self.focused
        if line and line.game.origin.problem:
            return "~ Not exact: " * (not line.game.origin.exact) + line.game.origin.problem
        return "~ marks a round that is not exact." * self._has_inexact

    def key_down(self, key: str, action: str | None) -> bool:
        menu, everything = self.app.current and self.app.current.menu, len(self.lines) + len(self.choices)
        jumps = {"PageUp": -_PAGE, "PageDown": _PAGE, "Home": -everything, "End": everything}
        if menu and key in jumps:
            menu.jump(jumps[key])
        elif key in ("Left", "Right") and self.focused:
            self._step_opponent(1 if key == "Right" else -1)
            if menu:
                menu.focus = len(self.choices)
        else:
            return False
        return True

    def act(self, action: str | None) -> bool:
        if action == "review" and (line := self.focused):
            self._open(line, partial(self.app.go.review, seat=line.seat))
        return action == "review"

    def _report(self) -> None:
        from game.ui.flows.report import IMPORTED, ReportOrder

        ReportOrder(self.app, partial(self.app.show, self.app.current), IMPORTED).ask()

    def watch(self, line: Line) -> None:
        self._open(line, self.app.go.watch)

    def _open(self, line: Line, show: Callable[[Playback], None]) -> None:
        self.app.guarded(lambda: show(read_playback(line.game.path)))

    def _read(self) -> None:
        lines = [Line(game, game.seat_of(self.name), self.name in game.names) for game in self._games]
        self.tallies = {}
        for game, seat, is_own in lines:
            for name in game.opponents(seat) if is_own else ():
                tally = self.tallies.setdefault(name, [0, 0])
                tally[0] += game.winner == seat
                tally[1] += game.won(seat) is False
        self.lines = [line for line in lines if not self.opponent or self.opponent in line.game.names]
        self._has_inexact = not all(line.game.origin.exact for line in self.lines)

    def _step_opponent(self, step: int) -> None:
        names = dict.fromkeys(["", *self.tallies, *(name for name in self._names if name != self.name)])
        self.choose_opponent(_stepped(list(names), self.opponent, step))

    def choose_opponent(self, name: str) -> None:
        """The empty name stands for all of them."""
        self.opponent = name
        self._read()

    def _step_name(self, step: int) -> None:
        self.name, self.opponent = _stepped(["", *self._names], self.name, step), ""
        self.app.guarded(partial(keep_own_name, self.name))
        self._read()


def _stepped(names: list[str], name: str, step: int) -> str:
    return names[((names.index(name) if name in names else 0) + step) % len(names)]


def list_the_rest(library: Library, problems: list[str]) -> Iterator[Progress]:
    """Plays through the replays that the index lacks."""
    for done, path in enumerate(library.unlisted, start=1):
        try:
            library.add(path)
        except ConfigError as error:
            problems.append(str(error))
        yield Progress("Listing imported games", done / len(library.unlisted))


def name_dialog(app: Shell, library: Library, then: Callable[[], None]) -> Dialog:
    def answer(name: str) -> None:
        app.guarded(partial(keep_own_name, name))
        then()

    rows = [Action(name, partial(answer, name)) for name in library.names()[:_MOST_NAMES]]
    words = "Reviews start with your side. You can change this on the next page."
    return Dialog("Which is you?", [*rows, Action("None of these", partial(answer, ""))], [(words, Tone.PLAIN)])
