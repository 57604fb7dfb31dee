"""Installing a pack, and offering to play it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.text import counted, printable
from game.loading.kinds import KIND_BY_FOLDER
from game.loading.lineage import byline
from game.mods.install import Installed, NameTakenError, install
from game.mods.pack_file import Pack
from game.ui.flows.dialog import DialogFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell

# The kinds that cannot be played or tried at once.
_WHERE_TO_FIND = {"keys": "Choose it under Settings.", "opener": "Train it under Learn."}


class PackFlow(DialogFlow):
    def __init__(self, app: Shell, pack: Pack, open_mod: Callable[[Path, str], None]) -> None:
        """`open_mod` takes a file and its kind. Raises ConfigError if the pack cannot be installed."""
        super().__init__(app, Dialog("", []))
        self._pack, self._open_mod = pack, open_mod
        try:
            self.dialog = self._offer(install(pack))
        except NameTakenError:
            # Keeping comes first, so that a stray Enter replaces nothing.
            rows = [
                Action("Keep mine", self.app.go.show_home, "Esc"),
                Action("Replace it", partial(app.guarded, self._replace)),
            ]
            words = f'You have another "{printable(pack.name)}". The pack can take its place; no file is deleted.'
            self.dialog = Dialog("This name is taken", rows, [(words, Tone.PLAIN)])

    def _replace(self) -> None:
        self.dialog = self._offer(install(self._pack, replace=True))

    def _offer(self, mod: Installed) -> Dialog:
        kind, left_out = KIND_BY_FOLDER[self._pack.folder], self._pack.left_out
        lines = [
            mod.header["description"],
            byline(mod.header),
            "It is installed." if mod.is_new else "It is installed already.",
            _WHERE_TO_FIND.get(kind, ""),
            f"What it replaced is in your folder, under replaced/{mod.backup.name}." if mod.backup else "",
            f"Left out: {counted(len(left_out), 'file')} that a pack has no place for." if left_out else "",
        ]
        use = Action("Try it" if kind == "theme" else "Play", partial(self.app.guarded, partial(self._use, mod, kind)))
        rows = (
            [Action("Done", self.app.go.show_home, "Esc")]
            if kind in _WHERE_TO_FIND
            else [use, Action("Not now", self.app.go.show_home, "Esc")]
        )
        return Dialog(printable(mod.header["name"]), rows, [(printable(line), Tone.PLAIN) for line in lines if line])

    def _use(self, mod: Installed, kind: str) -> None:
        self._open_mod(mod.path, kind)
        if kind == "theme":
            self.back()
