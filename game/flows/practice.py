"""Free practice: undo, gravity, painting, choosing the pieces, fumen, and saving a puzzle."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from components.piece import Cell
from components.position import Position
from game.flows.dialog import Dialog, Tone
from game.flows.finesse import FinesseFlow
from game.flows.game import GameView
from game.flows.menu import Action, Choice
from game.flows.training import TrainingFlow
from game.loading.key_names import key_label
from game.play.plan import GamePlan
from game.practice import positions
from game.practice.puzzle_file import GOALS, save_puzzle
from systems.mechanics.grid import is_blocked

if TYPE_CHECKING:
    from game.flows.navigator import Navigator

_QUEUE_ROWS = 7
_MOST_PUZZLE_PIECES = 30
_PIECES_TITLE = "Pieces"


def training_flow(app: "Navigator", plan: GamePlan, view: GameView) -> TrainingFlow:
    return (FinesseFlow if plan.setup.rules.practice.type == "finesse" else PracticeFlow)(app, view, plan)


class PracticeFlow(TrainingFlow):
    legend_actions = ("undo", "redo", "hint", "gravity", "pieces", "pause")

    def __init__(self, app: "Navigator", view: GameView, plan: GamePlan) -> None:
        super().__init__(app, view, plan)
        self._edited = False
        """Whether the stroke or the dialog in hand has changed anything yet."""
        self._filling = True
        self._goal, self._within = 0, 1

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        keys: dict[str, Callable[[], None]] = {"S": self._ask_for_puzzle}
        keys |= {"Z": partial(self.view.act, "undo"), "Y": partial(self.view.act, "redo")}
        return keys | ({"C": self._copy, "V": self._paste} if self.app.has_clipboard else {})

    def notes(self) -> dict[str, str]:
        session, seat = self.session, self.session.match.seats[0]
        gravity = "Off" if not session.gravity else "On, from your next press" if session.waiting else "On"
        return {"Gravity": gravity, "Placed": f"Pieces {seat.pieces}\nLines {seat.lines}"} | super().notes()

    def tools(self) -> list[Action]:
        fumen = [Action("Copy fumen", self._copy, "Ctrl+C"), Action("Paste fumen", self._paste, "Ctrl+V")]
        return [
            self.bound("Gravity off" if self.session.gravity else "Gravity on", "gravity"),
            self.bound("Pieces", "pieces"),
            Action("Clear the board", partial(self._edit, lambda position: position._replace(rows=()))),
            Action("Save as puzzle", self._ask_for_puzzle, "Ctrl+S" * self.app.has_clipboard),
            *fumen * self.app.has_clipboard,
        ]

    def key_down(self, key: str, action: str | None) -> bool:
        typed = key_label(key)
        if self.dialog and self.dialog.title == _PIECES_TITLE and typed in self.session.book.pieces:
            self._type_piece(typed)
            return True
        return super().key_down(key, action)

    def act(self, action: str | None) -> bool:
        session = self.session
        if session.match.over or action not in ("undo", "redo", "gravity", "pieces"):
            return super().act(action)
        self.resume()
        if action == "gravity":
            session.set_gravity(not session.gravity)
        elif action == "pieces":
            self._ask_for_pieces()
        elif not (session.undo() if action == "undo" else session.redo()):
            self.app.say(f"Nothing to {action}.")
        return True

    def paint(self, cell: Cell, starting: bool) -> None:
        """A stroke fills if it starts on an empty cell, and empties if not. It is one step to undo."""
        position, grid = self.session.settled(), self.session.seat.board.grid
        if starting:
            self._filling, self._edited = not is_blocked(grid, *cell), False
        if position and is_blocked(grid, *cell) != self._filling:
            self._change(positions.painted(position, grid.width, cell, self._filling))

    def load_fumen(self, text: str) -> None:
        self._edit(lambda position: positions.from_fumen(self.session.book, position, text))

    def _edit(self, change: Callable[[Position], Position]) -> None:
        if position := self.session.settled():
            self.resume()
            try:
                self.session.change(change(position))
            except ValueError as error:
                self.app.profile.notify(f"The board stays as it is: {str(error).rstrip('.')}.")

    def _change(self, position: Position) -> None:
        try:
            self.session.change(position, same_step=self._edited)
        except ValueError as error:
            self.app.say(f"That cannot be: {error}.")
        else:
            self._edited = True

    def _copy(self) -> None:
        if position := self.session.settled():
            self.resume()
            self.app.copy_fumen(partial(positions.position_fumen, self.session.book, position))

    def _paste(self) -> None:
        self.load_fumen(self.app.pasted_text())

    def _ask_for_pieces(self) -> None:
        """Slot 0 is the piece in play, and -1 is hold."""
        if position := self.session.settled():
            length = len(positions.queue_of(self.session.book, position, _QUEUE_ROWS)[0])
            self._slots = [*range(length), *[-1] * self.session.match.rules.queue.hold]
            labels = {-1: "Hold", 0: "Now"}
            rows = [
                Choice(labels.get(slot, f"Next {slot}"), partial(self._piece_in, slot), partial(self._step_piece, slot))
                for slot in self._slots
            ]
            self._edited = False
            self.session.pause()
            self.show(
                Dialog(_PIECES_TITLE, [*rows, Action("Done", self.resume, "Esc")], [("Or type them.", Tone.QUIET)])
            )

    def _piece_in(self, slot: int) -> str:
        position = self.session.position
        assert position
        return (
            (position.held or "–") if slot < 0 else positions.queue_of(self.session.book, position, slot + 1)[0][slot]
        )

    def _step_piece(self, slot: int, step: int) -> None:
        names = [*self.session.book.pieces, *["–"] * (slot < 0)]
        self._set_piece(slot, names[(names.index(self._piece_in(slot)) + step) % len(names)])

    def _type_piece(self, name: str) -> None:
        menu = self.view.menu
        if menu and menu.focus < len(self._slots):
            self._set_piece(self._slots[menu.focus], name)
            menu.jump(1)

    def _set_piece(self, slot: int, name: str) -> None:
        book, position = self.session.book, self.session.position
        assert position
        if slot < 0:
            self._change(position._replace(held=name if name in book.pieces else None, hold_used=False))
        else:
            queue, position = positions.queue_of(book, position, slot + 1)
            self._change(positions.with_queue(book, position, [*queue[:slot], name]))

    def _ask_for_puzzle(self) -> None:
        goals = list(GOALS)

        def step_goal(step: int) -> None:
            self._goal = (self._goal + step) % len(goals)

        def step_within(step: int) -> None:
            self._within = (self._within - 1 + step) % _MOST_PUZZLE_PIECES + 1

        def save(position: Position) -> None:
            self.resume()
            name = self.session.plan.setup.rules_name
            path = save_puzzle(self.session.book, name, position, goals[self._goal], self._within)
            self.app.say(f"Saved as {path.name}. It is under Puzzles.")

        if position := self.session.settled():
            rows: list[Action | Choice] = [
                Choice("Goal", lambda: goals[self._goal], step_goal),
                Choice("Pieces", lambda: str(self._within), step_within),
                Action("Save", partial(self.app.guarded, partial(save, position))),
                Action("Cancel", self.resume, "Esc"),
            ]
            self.session.pause()
            self.show(Dialog("Save as puzzle", rows))
