"""Sound effects, and the music under them. Whatever goes wrong with the device, the game goes on quietly."""

import contextlib
import sys
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path

import arcade
from pyglet.media import Player, load

from components import events
from components.commands import Ending
from components.lock import Spin
from game.base.folders import ASSETS
from game.profile.profile import Profile
from game.profile.sound_files import SoundName, read_sound
from game.window import on_windows
from game.window.music import Music
from systems.mechanics.rulebook import entry_at

# OpenAL raises at its 257th voice, and a device that has gone never finishes one.
_MOST_VOICES = 16
# A combo climbs the scale that the sounds are in, by these semitones.
_COMBO_STEPS = (0, 2, 4, 7, 9, 12, 14, 16, 19)
# An attack goes down it, for every two rows.
_ATTACK_STEPS = (7, 2, 0, -3, -5)
_GIVES_WAY_TO: dict[SoundName, tuple[SoundName, ...]] = {
    "game_over": ("win",),
    "lock": ("drop",),
    "level": ("game_over", "win"),
}
_BY_EVENT: dict[type[events.Event], SoundName] = {
    events.Shifted: "move",
    events.Turned: "turn",
    events.Held: "hold",
    events.Locked: "lock",
    events.HardDropped: "drop",
    events.GarbageRose: "garbage",
    events.BoardWiped: "big_clear",
    events.LevelChanged: "level",
    events.Said: "level",
}


def sound_for(event: events.Event) -> SoundName | None:
    if isinstance(event, events.Cleared):
        if event.perfect:
            return "perfect"
        return "spin" if event.spin is not Spin.NONE else "big_clear" if len(event.rows) >= 4 else "clear"
    if isinstance(event, events.Attacked):
        return "attack" if event.sent else None
    if isinstance(event, events.Ended):
        return "win" if event.ending in (Ending.GOAL, Ending.WON) else "game_over"
    if isinstance(event, events.LevelChanged) and not event.milestone:
        return None
    return _BY_EVENT.get(type(event))


def pitch_of(event: events.Event) -> float:
    if isinstance(event, events.Attacked):
        return 2 ** (entry_at(_ATTACK_STEPS, event.sent // 2) / 12)
    combo = event.combo + event.cascade if isinstance(event, events.Cleared) else 0
    return 2 ** (entry_at(_COMBO_STEPS, max(0, combo - 1)) / 12)


class _ThemeSound(arcade.Sound):
    """Decoded by us, so that it plays the same wherever `check` accepts it."""

    def __init__(self, path: Path) -> None:
        self.source = load("sound.wav", read_sound(path), streaming=False)


class Sounds:
    def __init__(self, profile: Profile) -> None:
        self._profile, self._theme = profile, profile.theme
        self.music = Music(profile)
        self._loaded: dict[str, arcade.Sound] = {}
        self._voices: deque[tuple[arcade.Sound, Player]] = deque()
        self._failed = False
        self._report_thread_error = threading.excepthook
        threading.excepthook = self._on_thread_error
        if sys.platform == "win32":
            on_windows.allow_high_pitches()

    def follow(self, happened: Iterable[events.Event], people: Sequence[int] = (0,)) -> None:
        """Each sound at most once a frame: a slide to the wall is one click, not nine.

        People hear only their own seats. With none playing, they hear the bots' clears.
        """
        heard = [event for event in happened if (event.seat in people if people else isinstance(event, events.Cleared))]
        pitches = {sound_for(event): pitch_of(event) for event in heard}
        for name, pitch in pitches.items():
            if name and pitches.keys().isdisjoint(_GIVES_WAY_TO.get(name, ())):
                self.play(name, pitch)

    def play(self, name: SoundName, pitch: float = 1) -> None:
        volume = self._profile.settings.sound.volume / 100
        if self._failed or self._profile.muted or not volume:
            return
        try:
            sound = self._load(name)
            if len(self._voices) >= _MOST_VOICES:
                self._stop_oldest()
            # The ear hears the square as even steps.
            self._voices.append((sound, sound.play(volume**2, speed=pitch)))
        except Exception:  # each audio driver raises errors of its own
            self._failed = True

    def _load(self, name: SoundName) -> arcade.Sound:
        if self._theme is not self._profile.theme:
            self._theme, self._loaded = self._profile.theme, {}
        if name not in self._loaded and name in self._theme.sounds:
            try:
                self._loaded[name] = _ThemeSound(Path(self._theme.sounds[name]))
            except ValueError as error:
                self._profile.notify(f"Playing the usual sound: {error}")
        if name not in self._loaded:
            self._loaded[name] = arcade.Sound(ASSETS / "sounds" / f"{name}.wav")
        return self._loaded[name]

    def close(self) -> None:
        self.music.close()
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
