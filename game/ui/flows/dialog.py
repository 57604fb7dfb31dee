"""A dialog that is a screen of its own."""

from game.ui.menu import Action, Dialog
from game.ui.shell import Flow, Shell


class DialogFlow(Flow):
    def __init__(self, app: Shell, dialog: Dialog) -> None:
        super().__init__(app)
        self.dialog = dialog

    def back(self) -> None:
        rows = (row.run for row in self.dialog.rows if isinstance(row, Action) and row.key == "Esc")
        next(rows, super().back)()
