"""Free practice: undo, gravity, painting, choosing the pieces, garbage, fumen, a review, and saving a puzzle."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from components.piece import Cell
from components.position import Position
from game.base.text import counted, printable
from game.coach import positions
from game.coach.training.hints import Hinter
from game.coach.training.pages import Pages
from game.input.key_names import key_label
from game.session.plan import GamePlan
from game.ui.flows.brush import Brush
from game.ui.flows.game import GameView
from game.ui.flows.practice_dialogs import PiecesEditor, QueueField, garbage_dialog, puzzle_dialog
from game.ui.flows.training import FinesseFlow, TrainingFlow
from game.ui.menu import Action, Choice, Dialog, Tone
from game.ui.panel import Panel
from game.ui.puzzles import goal_text
from game.ui.shell import Shell
from systems.mechanics.grid import is_blocked

_MOST_FIGURES = 2
_PAGE_KEYS = {"PageUp": -1, "PageDown": 1, "BracketLeft": -1, "BracketRight": 1}


def training_flow(app: Shell, plan: GamePlan, view: GameView) -> TrainingFlow:
    return (FinesseFlow if plan.setup.rules.practice.type == "finesse" else PracticeFlow)(app, view, plan)


class PracticeFlow(TrainingFlow):
    legend_actions = ("undo", "redo", "hint", "gravity", "pieces", "review", "restart", "pause")

    def __init__(self, app: Shell, view: GameView, plan: GamePlan) -> None:
        super().__init__(app, view, plan)
        self._panel = Panel(self.session.match)
        self._edited = False
        """Whether the stroke or the dialog in hand has changed anything yet."""
        self._filling = True
        self._brush = Brush(app, plan.setup.rules, self.paint, self.resume)
        self._pieces: PiecesEditor | None = None
        self._queue: QueueField | None = None
        self._pages: Pages | None = None
        self._followed = self.session.seat.grid
        """The board that the pages last followed."""

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        keys: dict[str, Callable[[], None]] = {"S": self._ask_for_puzzle}
        keys |= {"Z": partial(self.view.act, "undo"), "Y": partial(self.view.act, "redo")}
        return keys | ({"C": self._copy, "V": self._paste} if self.app.clipboard else {})

    @property
    def cursor(self) -> Cell | None:
        return self._brush.cell if self.dialog is self._brush.dialog else None

    def notes(self) -> dict[str, str]:
        session, seat = self.session, self.session.match.seats[0]
        gravity = "Off" if not session.gravity else "On, from your next press" if session.waiting else "On"
        aim = goal_text(session.match.rules.goal)
        own, hint = {title: text for _, title, text in self._panel.own(seat)[:_MOST_FIGURES]}, super().notes()
        placed = "" if own and hint else f"Pieces {seat.pieces}\nLines {seat.lines}"  # there is no room for all three
        notes = {"Goal": aim, **own, "Gravity": gravity, "Placed": placed}
        if asked_for := self._garbage_note() | self._page_note(brief=bool(hint)):
            notes = {"Goal": aim, **asked_for, "Gravity": "" if hint or len(asked_for) > 1 else gravity}
        return {title: text for title, text in notes.items() if text} | hint

    def _page_note(self, brief: bool) -> dict[str, str]:
        pages = self._pages
        if not (pages and (len(pages.all) > 1 or pages.page.comment)):
            return {}
        comment = "" if brief else printable(pages.page.comment)
        return {"Page": f"{pages.index + 1} of {len(pages.all)}\n{comment}".strip()}

    def _garbage_note(self) -> dict[str, str]:
        incoming, rate = self.session.seat.incoming, self.session.barrage.rate
        text = counted(incoming, "row") + f"\n{rate} a minute" * bool(rate)
        return {"Incoming": text} if incoming or rate else {}

    def marks(self) -> Sequence[Cell]:
        return super().marks() or (self._pages.marks(self.session.seat.grid) if self._pages else ())

    def tools(self) -> list[Action]:
        return [
            self.bound("Gravity off" if self.session.gravity else "Gravity on", "gravity"),
            self.bound("Pieces", "pieces"),
            Action("Garbage", self._ask_for_garbage),
            Action("Board and fumen", self._offer_board_tools),
            self.bound("Review", "review"),
        ]

    def _offer_board_tools(self) -> None:
        pages, clipboard = self._pages, bool(self.app.clipboard)
        page = [Choice("Page", lambda: str(pages.index + 1), self._turn_page)] if pages and pages.all[1:] else []
        fumen = [Action("Copy fumen", self._copy, "Ctrl+C"), Action("Paste fumen", self._paste, "Ctrl+V")]
        rows: list[Action | Choice] = [
            *page,
            Action("Paint cells", partial(self.show, self._brush.dialog)),
            Action("Clear the board", self._clear),
            Action("Save as puzzle", self._ask_for_puzzle, "Ctrl+S" * clipboard),
            *fumen * clipboard,
            Action("Done", self.resume, "Esc"),
        ]
        lines = [("To open a fumen, paste it at any time.", Tone.QUIET)] * (not clipboard)
        self.show(Dialog("Board", rows, lines, spares_board=True))

    def key_down(self, key: str, action: str | None) -> bool:
        editor, menu, typed = self._pieces, self.view.menu, key_label(key)
        if editor and menu and self.dialog is editor.dialog and typed in self.session.book.pieces:
            editor.type_piece(typed, menu)
            return True
        if self._queue and self.dialog is self._queue.dialog:
            return self._queue.key(key)
        if self.cursor and self._brush.key(key):
            return True
        if self._pages and key in _PAGE_KEYS and not (action or self.dialog):
            self._turn_page(_PAGE_KEYS[key])
            return True
        return super().key_down(key, action)

    def key_up(self, key: str) -> None:
        self._brush.key_up(key)
        super().key_up(key)

    def paste(self, text: str) -> None:
        if self._queue and self.dialog is self._queue.dialog:
            self._queue.add(text)
        else:
            self.load_fumen(text)

    def act(self, action: str | None) -> bool:
        session = self.session
        if session.match.over and action == "undo":
            self.restart(session.plan)
            return bool(self.app.current and self.app.current.flow.act("undo"))
        if action == "review" and not session.match.over:
            self._review()
            return True
        if session.match.over or action not in ("undo", "redo", "gravity", "pieces"):
            return super().act(action)
        if not (self.cursor and action in ("undo", "redo")):
            self.resume()
        if action == "gravity":
            session.set_gravity(not session.gravity)
        elif action == "pieces":
            self._ask_for_pieces()
        elif not (session.undo() if action == "undo" else session.redo()):
            self.app.say(f"Nothing to {action}.")
        return True

    def restart(self, plan: GamePlan) -> None:
        """It can be undone, so that a slip of the finger costs no painted board."""
        super().restart(plan)
        flow = self.app.current and self.app.current.flow
        if isinstance(flow, PracticeFlow) and flow.session.match.rules == self.session.match.rules:
            flow.session.inherit(self.session)

    def reopen(self) -> None:
        super().reopen()
        self.session.reopen()
        self._hinter = Hinter(self.session, lambda: self.app.search_loader)
        self.resume()

    def _review(self) -> None:
        screen = self.app.current

        def come_back() -> None:
            self.app.show(screen)
            self.reopen()

        self.session.settled()
        if self.session.tally.locks:
            self.app.go.review(self._playback(), back=come_back)
        else:
            self.app.say("There is nothing to review yet.")

    def result(self) -> Dialog:
        dialog = super().result()
        reasons = [(text, tone) for text, tone in dialog.lines if tone is Tone.PLAIN]
        return Dialog(dialog.title, [self.bound("Undo", "undo"), *dialog.rows], reasons)

    def advance(self, seconds: float) -> None:
        wipes = self.session.wipes
        super().advance(seconds)
        if self.session.wipes != wipes:
            self.app.say("Topped out. Undo brings the board back.")
        if self._pages and self.session.seat.grid is not self._followed:
            self._followed = self.session.seat.grid
            self._pages.follow(self._followed)

    def paint(self, cell: Cell, starting: bool) -> None:
        """A stroke fills if it starts on an empty cell, and empties if not. It is one step to undo."""
        position, grid = self.session.settled(), self.session.seat.grid
        self._brush.cell = cell
        if starting:
            self._filling, self._edited = not is_blocked(grid, *cell), False
        if position and is_blocked(grid, *cell) != self._filling:
            self._change(positions.painted(position, grid.width, cell, self._filling))

    def load_fumen(self, text: str) -> None:
        def load(position: Position) -> None:
            pages = Pages(text)
            self.session.change(positions.from_pages(self.session.book, position, pages.all))
            self._pages = pages
            if len(pages.all) > 1:
                self.app.say("[ and ] turn the pages.")

        if self.session.settled():
            self.resume()
            self._try(load)

    def _turn_page(self, step: int) -> None:
        """A page that cannot be set up can still be passed."""
        pages, session = self._pages, self.session
        if pages and pages.turn(step):
            self._try(lambda at: session.change(positions.from_pages(session.book, at, pages.all[pages.index :])))
            self._followed = session.seat.grid

    def _clear(self) -> None:
        self._pages = None
        self._edit(lambda position: position._replace(rows=()))

    def _edit(self, change: Callable[[Position], Position]) -> None:
        if self.session.settled():
            self.resume()
            self._try(lambda position: self.session.change(change(position)))

    def _try(self, edit: Callable[[Position], None]) -> None:
        try:
            if position := self.session.settled():
                edit(position)
        except ValueError as error:
            self.app.profile.notify(f"The board stays as it is: {str(error).rstrip('.')}.")

    def _change(self, position: Position) -> None:
        try:
            self.session.change(position, same_step=self._edited)
        except ValueError as error:
            self.app.say(f"That is not allowed: {error}.")
        else:
            self._edited = True

    def _copy(self) -> None:
        if position := self.session.settled():
            self.resume()
            self.app.copy_fumen(partial(positions.position_fumen, self.session.book, position))

    def _paste(self) -> None:
        self.paste(self.app.clipboard.paste() if self.app.clipboard else "")

    def _ask_for_pieces(self) -> None:
        if self.session.settled():
            self._edited = False
            self._pieces = PiecesEditor(self.session, self._change, self._ask_for_queue, self.resume)
            self.session.pause()
            self.show(self._pieces.dialog)

    def _ask_for_queue(self) -> None:
        def replace(dialog: Dialog) -> None:
            self.dialog = dialog  # not by `show`, or it would fade in at every key
            self.view.show_dialog(dialog)

        self._queue = QueueField(self.session, replace, self.resume)
        self.show(self._queue.dialog)

    def _ask_for_garbage(self) -> None:
        self.show(garbage_dialog(self.session, partial(self._edit, self.session.attacked), self.resume))

    def _ask_for_puzzle(self) -> None:
        if position := self.session.settled():
            self.session.pause()
            self.show(puzzle_dialog(self.app, self.session, position, self.resume))
