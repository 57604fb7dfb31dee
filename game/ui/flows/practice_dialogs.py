"""The dialogs of practice: choosing the pieces, typing a queue, asking for garbage, and saving a puzzle."""

from collections.abc import Callable
from functools import partial

from components.position import Position
from game.base.text import printable
from game.coach.positions import LONGEST_QUEUE, queue_of, read_queue, with_queue
from game.coach.training.practice import PracticeSession
from game.coach.training.puzzle_file import fewest_pieces, goals_under, save_puzzle
from game.input.key_names import key_label
from game.ui.menu import Action, BaseMenu, Choice, Dialog, Tone
from game.ui.shell import Shell

_QUEUE_ROWS = 7
_HOLD_SLOT = -1
_NO_PIECE = "–"
_MOST_PUZZLE_PIECES = 30
_TYPED_SHOWN = 16
_MOST_TYPED = 10 * LONGEST_QUEUE
_MOST_ATTACK_ROWS = 20
_RATES = (0, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200)


class PiecesEditor:
    """For a session with a piece in play, which is slot 0."""

    def __init__(
        self,
        session: PracticeSession,
        change: Callable[[Position], None],
        type_queue: Callable[[], None],
        close: Callable[[], None],
    ) -> None:
        self._session, self._book, self._change = session, session.seat.book, change
        length = len(queue_of(self._book, self._position, _QUEUE_ROWS)[0])
        self._slots = [*range(length), *[_HOLD_SLOT] * self._book.rules.queue.hold]
        labels = {_HOLD_SLOT: "Hold", 0: "Now"}
        rows = [
            Choice(labels.get(slot, f"Next {slot}"), partial(self._piece_in, slot), partial(self._step, slot))
            for slot in self._slots
        ]
        last_rows = [Action("Type a queue", type_queue), Action("Done", close, "Esc")]
        self.dialog = Dialog("Pieces", [*rows, *last_rows], [("Choose them, or type their letters.", Tone.QUIET)])

    def type_piece(self, name: str, menu: BaseMenu) -> None:
        if menu.focus < len(self._slots):
            self._set(self._slots[menu.focus], name)
            menu.jump(1)

    @property
    def _position(self) -> Position:
        position = self._session.position
        assert position
        return position

    def _piece_in(self, slot: int) -> str:
        if slot == _HOLD_SLOT:
            return self._position.held or _NO_PIECE
        return queue_of(self._book, self._position, slot + 1)[0][slot]

    def _step(self, slot: int, step: int) -> None:
        names = [*self._book.pieces, *[_NO_PIECE] * (slot == _HOLD_SLOT)]
        self._set(slot, names[(names.index(self._piece_in(slot)) + step) % len(names)])

    def _set(self, slot: int, name: str) -> None:
        if slot == _HOLD_SLOT:
            self._change(self._position._replace(held=None if name == _NO_PIECE else name, hold_used=False))
        else:
            queue, position = queue_of(self._book, self._position, slot + 1)
            self._change(with_queue(self._book, position, [*queue[:slot], name]))


class QueueField:
    """A queue that is typed or pasted, for a session with a piece in play. `show` is given each new dialog."""

    def __init__(self, session: PracticeSession, show: Callable[[Dialog], None], close: Callable[[], None]) -> None:
        self._session, self._show, self._close = session, show, close
        self._text = ""
        self.dialog = self._dialog()

    def key(self, key: str) -> bool:
        """Returns whether the key typed or erased."""
        mark = " " if key == "Space" else key_label(key).removeprefix("Num")
        if key in ("Backspace", "Delete"):
            self._text = self._text[:-1] if key == "Backspace" else ""
            self.add("")
        elif len(mark) == 1 and key not in ("Left", "Right", "Up", "Down"):
            self.add(mark)
        else:
            return False
        return True

    def add(self, text: str) -> None:
        if len(self._text) + len(text) > _MOST_TYPED:
            self._refresh(f"That is longer than the limit of {_MOST_TYPED:,} characters")
        else:
            self._text += text.upper()
            self._refresh()

    def _refresh(self, problem: str = "") -> None:
        self.dialog = self._dialog(problem)
        self._show(self.dialog)

    def _dialog(self, problem: str = "") -> Dialog:
        text = printable(" ".join(self._text.splitlines())[-_TYPED_SHOWN:])[-_TYPED_SHOWN:]
        prompt = f"The first is the piece in play.\nThere are {' '.join(self._session.book.pieces)}."
        note = (f"{problem[0].upper()}{problem[1:]}.", Tone.DANGER) if problem else (prompt, Tone.QUIET)
        rows = [Action("Deal them", self._deal, "Enter"), Action("Cancel", self._close, "Esc")]
        return Dialog("Queue", rows, [("…" * (len(self._text) > _TYPED_SHOWN) + text + "_", Tone.SCORE), note])

    def _deal(self) -> None:
        session, position = self._session, self._session.position
        assert position
        try:
            names = read_queue(session.book, self._text)
            if not 1 <= len(names) <= LONGEST_QUEUE:
                raise ValueError(f"a queue has from 1 to {LONGEST_QUEUE:,} pieces")
            session.change(with_queue(session.book, position._replace(hold_used=False), names))
        except ValueError as error:
            self._refresh(str(error))
        else:
            self._close()


def garbage_dialog(session: PracticeSession, send: Callable[[], None], close: Callable[[], None]) -> Dialog:
    def step_rows(step: int) -> None:
        session.barrage = session.barrage._replace(rows=(session.barrage.rows - 1 + step) % _MOST_ATTACK_ROWS + 1)

    def step_rate(step: int) -> None:
        rate = _RATES[(_RATES.index(session.barrage.rate) + step) % len(_RATES)]
        session.barrage = session.barrage._replace(rate=rate)

    rows: list[Action | Choice] = [
        Action("Send one now", send),
        Choice("Rows each", lambda: str(session.barrage.rows), step_rows),
        Choice("A minute", lambda: str(session.barrage.rate or "Off"), step_rate),
        Action("Done", close, "Esc"),
    ]
    cancels = session.seat.book.rules.garbage.cancel
    words = "Your own attacks cancel it." if cancels else "Under these rules it cannot be cancelled."
    return Dialog("Garbage", rows, [(f"It comes in attacks, at so many rows a minute. {words}", Tone.QUIET)])


def puzzle_dialog(app: Shell, session: PracticeSession, position: Position, close: Callable[[], None]) -> Dialog:
    goals = goals_under(session.book.rules)
    goal, wanted = goals[0], 1

    def pieces() -> int:
        return max(wanted, fewest_pieces(session.book, position, goal))

    def step_goal(step: int) -> None:
        nonlocal goal
        goal = goals[(goals.index(goal) + step) % len(goals)]

    def step_pieces(step: int) -> None:
        nonlocal wanted
        wanted = min(pieces() + step, _MOST_PUZZLE_PIECES)

    def save() -> None:
        close()
        path = save_puzzle(session.book, session.plan.setup.rules_name, position, goal, pieces())
        app.say(f"Saved as {path.name}. It is under Puzzles.")

    rows: list[Action | Choice] = [
        Choice("Goal", lambda: goal, step_goal),
        Choice("Pieces", lambda: str(pieces()), step_pieces),
        Action("Save", partial(app.guarded, save)),
        Action("Cancel", close, "Esc"),
    ]
    return Dialog("Save as puzzle", rows)
