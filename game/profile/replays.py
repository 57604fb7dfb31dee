"""The replay files of the records."""

import contextlib
import os
import re
import secrets
from datetime import UTC, datetime
from pathlib import Path

from game.base.errors import ConfigError, refuse
from game.base.files import write_atomically, writing
from game.base.folders import user_data
from game.base.sharing import locked
from game.formats.replay.file import SUFFIX, encode, read_replay
from game.formats.replay.model import Replay

_GAME_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}")


def new_game_id() -> str:
    """It also names the replay's file, so it sorts by time and holds nothing that a mod chose."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


def date_of(path: Path) -> str:
    """When a game of the player's began, from its file's name: UTC, in ISO 8601, or else empty."""
    try:
        began = datetime.strptime(path.stem[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
    except ValueError:
        return ""
    return began.isoformat(timespec="seconds") if _GAME_ID.fullmatch(path.stem) else ""


def replay_path(game_id: str) -> Path:
    return user_data() / "replays" / (re.sub(r"[^\w-]", "_", game_id) + SUFFIX)


def find_replay(reference: str) -> Path:
    """A path, or else the name of a file in the player's replays."""
    path = Path(reference)
    own = replay_path(reference.removesuffix(SUFFIX))
    return own if not os.path.lexists(path) and os.path.lexists(own) else path


def own_replays() -> list[Path]:
    """Not those that a player has put beside them under other names."""
    return sorted(path for path in (user_data() / "replays").glob(f"*{SUFFIX}") if _GAME_ID.fullmatch(path.stem))


def make_folder(folder: Path) -> None:
    """Before a long game, so that it is not played in vain. Raises ConfigError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refuse(folder, f"replays cannot be saved here: {error.strerror}.") from None


def write_replay(path: Path, replay: Replay) -> None:
    """Raises ConfigError, and leaves any earlier file as it was."""
    try:
        with writing(path):
            write_atomically(path, encode(replay))
    except ValueError as error:
        raise refuse(path, str(error)) from None


def remove_replay(game_id: str) -> None:
    with contextlib.suppress(OSError):
        replay_path(game_id).unlink()


class GameFile:
    """One game's replay. If another copy of the program has saved the game meanwhile, this one takes a new id."""

    def __init__(self, game_id: str | None = None, stored: Replay | None = None) -> None:
        self.id, self._stored = game_id or new_game_id(), stored
        self.unsaved: Replay | None = None
        self.outgrown = False
        """Whether the game is past the limits of a replay."""

    @property
    def is_stored(self) -> bool:
        return self._stored is not None

    def save(self) -> None:
        """Raises ConfigError. The replay then stays in `unsaved`, if another try could help."""
        if not self.unsaved:
            return
        try:
            with writing(replay_path(self.id)), locked(replay_path(self.id).parent):
                if self._was_changed():
                    self.id, self._stored = new_game_id(), None
                write_atomically(replay_path(self.id), encode(self.unsaved))
        except ValueError as error:
            self.unsaved, self.outgrown = None, True
            raise refuse(replay_path(self.id), str(error)) from None
        self._stored, self.unsaved = self.unsaved, None

    def _was_changed(self) -> bool:
        if not self._stored:
            return False
        try:
            found = read_replay(replay_path(self.id))
        except ConfigError:  # it may have been played to its end, and pruned
            return True
        return (found.header.steps, found.streams) != (self._stored.header.steps, self._stored.streams)
