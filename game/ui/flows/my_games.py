"""The page that leads to the records and the imported games, and to importing more."""

import os

from game.base.errors import refuse
from game.profile.library import has_imports
from game.ui.flows.entry import EntryFlow, Field, typed_path
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.menu import Action
from game.ui.shell import Shell

_IMPORT = "Import from TETR.IO"
_HOW = "Type or paste the path of a .ttrm or .ttr replay, or of a folder of them. You can also drop them on the window."


def show_my_games(app: Shell, first: str = "") -> None:
    """The focus starts on the row named `first`."""
    go = app.go

    def start_import(text: str) -> None:
        from game.ui.flows.importing import ImportFlow

        if not text.strip("'\""):
            raise refuse("The path", "it is empty.")
        if not os.path.lexists(path := typed_path(text)):
            raise refuse(path, "there is no such file or folder.")
        go.wait(ImportFlow(app, [path]))

    def ask_for_path() -> None:
        go.enter(EntryFlow(app, Field(_IMPORT, _HOW), start_import, lambda: show_my_games(app, _IMPORT)))

    rows = [
        Action("Records", go.show_records, about="Best results, progress and replays."),
        *[Action("Imported games", go.show_imported, about="Rounds from TETR.IO's replays.")] * has_imports(),
        Action(_IMPORT, ask_for_path, about="Watch and review the games that you played there."),
    ]
    go.show_menu_page(MenuPageFlow(app, "My games", rows, go.show_home, first))
