"""Where shipped files and the user's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries config/ and assets/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "config").is_dir() else _PACKAGE.parent
SHIPPED = _ROOT / "config"
ASSETS = _ROOT / "assets"


def user_config() -> Path:
    """Holds settings.toml, rules/, modes/ and the like."""
    return _home() or platformdirs.user_config_path("stackwright", appauthor=False)


def user_data() -> Path:
    """Holds the records and replays."""
    return _home() or platformdirs.user_data_path("stackwright", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("STACKWRIGHT_HOME")
    return Path(os.path.expanduser(home)) if home else None  # noqa: PTH111 (Path's raises for an unknown user)


def cache_folders() -> list[Path]:
    """Where compiled code may be kept, in order of choice."""
    chosen = [Path(os.environ["NUMBA_CACHE_DIR"])] if os.environ.get("NUMBA_CACHE_DIR") else []
    return [*chosen, platformdirs.user_cache_path("stackwright", appauthor=False), user_data() / "cache"]
