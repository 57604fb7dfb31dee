"""Sound effects. Whatever goes wrong with the device, the game goes on quietly."""

import contextlib
import threading
from collections import deque
from collections.abc import Iterable, Sequence

import arcade
from pyglet.media import Player

from components import events
from components.player import Ending, Spin
from game.folders import ASSETS
from game.play.profile import Profile

# OpenAL raises at its 257th voice, and a device that has gone never finishes one.
_MOST_VOICES = 16
_BY_EVENT: dict[type[events.Event], str] = {
    events.Shifted: "move",
    events.Turned: "turn",
    events.Held: "hold",
    events.Locked: "lock",
    events.GarbageRose: "garbage",
    events.BoardWiped: "big_clear",
    events.LevelChanged: "level",
}


def sound_for(event: events.Event) -> str | None:
    if isinstance(event, events.Cleared):
        return "big_clear" if len(event.rows) >= 4 or event.spin is not Spin.NONE or event.perfect else "clear"
    if isinstance(event, events.Ended):
        return "win" if event.ending in (Ending.GOAL, Ending.WON) else "game_over"
    if isinstance(event, events.LevelChanged) and not event.milestone:
        return None
    return _BY_EVENT.get(type(event))


class Sounds:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._loaded: dict[str, arcade.Sound] = {}
        self._voices: deque[tuple[arcade.Sound, Player]] = deque()
        self._failed = False
        self._report_thread_error = threading.excepthook
        threading.excepthook = self._on_thread_error

    def follow(self, happened: Iterable[events.Event], people: Sequence[int] = (0,)) -> None:
        """Each sound at most once a frame: a slide to the wall is one click, not nine.

        People hear only their own seats. With none playing, they hear the bots' clears.
        """
        heard = [event for event in happened if (event.seat in people if people else isinstance(event, events.Cleared))]
        names = dict.fromkeys(map(sound_for, heard))
        if "win" in names:
            names.pop("game_over", None)
        for name in names:
            if name:
                self.play(name)

    def play(self, name: str) -> None:
        if self._failed or self._profile.muted:
            return
        try:
            if name not in self._loaded:
                self._loaded[name] = arcade.Sound(ASSETS / "sounds" / f"{name}.wav")
            if len(self._voices) >= _MOST_VOICES:
                self._stop_oldest()
            self._voices.append((self._loaded[name], self._loaded[name].play()))
        except Exception:  # each audio driver raises errors of its own
            self._failed = True

    def close(self) -> None:
        while self._voices:
            with contextlib.suppress(Exception):
                self._stop_oldest()
        threading.excepthook = self._report_thread_error

    def _stop_oldest(self) -> None:
        sound, player = self._voices.popleft()
        sound.stop(player)

    def _on_thread_error(self, failure: threading.ExceptHookArgs) -> None:
        if type(failure.thread).__module__.startswith("pyglet.media"):
            self._failed = True
        else:
            self._report_thread_error(failure)
