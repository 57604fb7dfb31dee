"""Follows the files of the game in play."""

from game.base.errors import ConfigError
from game.loading.setup import Setup, files_of, reload_setup
from game.loading.watch import Watcher
from game.profile.profile import Profile


class LiveRules:
    def __init__(self, setup: Setup, profile: Profile) -> None:
        self._setup, self._profile = setup, profile
        self._watcher = Watcher(files_of(setup))

    def poll(self, seconds: float) -> Setup | None:
        """The new version, once a good one is saved. A bad one stays on screen until it is mended."""
        if not self._watcher.changed(seconds):
            return None
        self._watcher = Watcher(files_of(self._setup))
        try:
            self._setup = reload_setup(self._setup)
        except ConfigError as error:
            self._profile.show_fault("rules", f"Playing on with the last good rules.\n{error}")
            return None
        self.close()
        return self._setup

    def close(self) -> None:
        self._profile.faults.pop("rules", None)
