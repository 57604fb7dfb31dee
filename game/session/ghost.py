"""An earlier run that is played beside a game against the clock."""

from contextlib import suppress

from components.ruleset import Ruleset
from game.base.errors import ConfigError
from game.formats.replay.file import read_replay
from game.formats.replay.model import Replay
from game.formats.replay.playback import Playback
from game.profile.records import Record
from game.profile.replays import replay_path

_MOST_STEPS_A_FRAME = 240


class Ghost:
    """Raises ConfigError."""

    def __init__(self, replay: Replay, title: str) -> None:
        self.title, self._playback = title, Playback(replay, title)
        self.match = self._playback.match
        self._lost = False

    def keep_up(self, tick: int) -> None:
        """A replay that does not play as it was recorded stops where it is, and spoils no game."""
        try:
            for _ in self._playback.play(0 if self._lost else min(tick - self.match.tick, _MOST_STEPS_A_FRAME)):
                pass
        except ConfigError:
            self._lost = True


def can_be_raced(rules: Ruleset) -> bool:
    return rules.records.rank_by == "fastest" and rules.versus.seats == 1 and not (rules.puzzle or rules.practice.type)


def ghost_of(chosen: Replay | None, best: Record | None) -> Ghost | None:
    """None if the best run's replay is gone or broken."""
    with suppress(ConfigError):
        if chosen:
            return Ghost(chosen, "Replay")
        if best:
            return Ghost(read_replay(replay_path(best.id)), "Your best")
    return None
