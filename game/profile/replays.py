"""The replay files of the records."""

import contextlib
import re
import secrets
from datetime import UTC, datetime
from pathlib import Path

from game.base.errors import refuse
from game.base.files import write_atomically
from game.base.folders import user_data
from game.formats.replay.file import SUFFIX, encode
from game.formats.replay.model import Replay


def new_game_id() -> str:
    """It also names the replay's file, so it sorts by time and holds nothing that a mod chose."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


def replay_path(game_id: str) -> Path:
    return user_data() / "replays" / (re.sub(r"[^\w-]", "_", game_id) + SUFFIX)


def write_replay(path: Path, replay: Replay) -> None:
    """Raises ConfigError, and leaves any earlier file as it was."""
    try:
        write_atomically(path, encode(replay))
    except ValueError as error:
        raise refuse(path, str(error)) from None
    except OSError as error:
        raise refuse(path, f"cannot be written: {error.strerror or error}.") from None


def remove_replay(game_id: str) -> None:
    with contextlib.suppress(OSError):
        replay_path(game_id).unlink()
