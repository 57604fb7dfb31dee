"""The frame that every front end fills in: a shell shows one screen, and a screen leaves what it does to its flow."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from game.base.errors import ConfigError
from game.formats.replay.playback import Playback
from game.input.bindings import Bindings, is_rebound
from game.input.key_names import key_label
from game.profile.profile import Profile
from game.session.plan import GamePlan
from game.session.rounds import FIRST_ROUND, Series
from game.ui.catalog import MenuChoices
from game.ui.menu import BaseMenu, Dialog

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader

NOTICE_SECONDS = {True: 12, False: 40}  # by whether a game is in play
_MESSAGE_SECONDS = 3.0
CTRL_KEYS = frozenset({"LCtrl", "RCtrl"})
_STEERING_KEYS = ("Left", "Right", "Up", "Down", "Enter", "Space")
_WATCHERS_ACTIONS = ("pause", "restart", "review", "take_over", "mute", "theme", "quit", "fullscreen")


def binding_comes_first(key: str, action: str | None) -> bool:
    """In a replay or a review, the digits and other extra keys give way to an action that works there."""
    return action in _WATCHERS_ACTIONS and key not in _STEERING_KEYS


class Routes(Protocol):
    """Where a flow can lead. `Navigator` knows every flow, so no flow may know it."""

    def show_home(self) -> None: ...
    def show_first(self) -> None: ...
    def show_welcome(self, is_first: bool = False, row: str = "") -> None: ...
    def show_versus_menu(self) -> None: ...
    def show_online(self) -> None: ...
    def show_lobby(self, flow: Any) -> None: ...
    def enter(self, flow: Any) -> None: ...
    def wait(self, flow: Any, cancel: Callable[[], None] | None = None) -> None: ...
    def play_versus(self, make_flow: Callable[[Any], Any]) -> None: ...
    def show_learn(self, row: str = "") -> None: ...
    def show_puzzles(self) -> None: ...
    def show_records(self) -> None: ...
    def show_settings(self) -> None: ...
    def show_imported(self, first_id: str = "") -> None: ...
    def ask(self, dialog: Dialog) -> None: ...
    def show_menu_page(self, flow: Any) -> None: ...
    def show_report(self, flow: Any) -> None: ...
    def work(self, title: str, steps: Iterator[Any], then: Callable[[], None], cancel: Callable[[], None]) -> None: ...
    def start(self, plan: GamePlan, series: Series = FIRST_ROUND) -> None: ...
    def train(self, make_flow: Callable[[Any], Any]) -> None: ...
    def continue_game(self, game_id: str) -> None: ...
    def is_loadable(self, game_id: str) -> bool: ...
    def watch(self, playback: Playback, back: Callable[[], None] | None = None) -> None: ...
    def review(
        self,
        playback: Playback,
        seat: int | None = None,
        back: Callable[[], None] | None = None,
        move: int | None = None,
    ) -> None: ...
    def with_search(self, then: Callable[[], None], cancel: Callable[[], None]) -> None: ...


class Clipboard(Protocol):
    def copy(self, text: str) -> None: ...
    def paste(self) -> str: ...


class Shell:
    """The base of each front end's app: the screen that is shown, and what outlasts it."""

    go: Routes
    clipboard: Clipboard | None = None

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.choices = MenuChoices()
        self.current: BaseScreen | None = None
        self.room: Flow | None = None
        """The online room that the player is in. It runs behind every screen."""
        self._covered: BaseScreen | None = None
        self.leaving = False
        self.frame_began: float | None = None
        """By `time.perf_counter`, of the last frame to have advanced the screen. The front end's loop sets it."""
        self._key_age = 0.0
        """How long ago the key in hand was pressed, for a front end that is told."""
        self._message, self._message_left = "", 0.0

    @property
    def held_keys(self) -> Sequence[str]:
        raise NotImplementedError

    @property
    def key_time(self) -> float | None:
        """When the key in hand went down or up, in seconds after the last frame began."""
        return None if self.frame_began is None else time.perf_counter() - self._key_age - self.frame_began

    @cached_property
    def search_loader(self) -> "SearchLoader":
        from game.bots.compiler import SearchLoader

        return SearchLoader(self.profile.notify)

    def show(self, screen: "BaseScreen | None") -> None:
        covered, self._covered = self._covered, None
        for left in filter(None, (self.current, covered)):
            left.close()
        self.current = screen

    def cover(self, screen: "BaseScreen") -> None:
        """Shows it, and keeps the current one open behind it until `uncover` or the next `show`."""
        covered, self.current = self.current, None
        self.show(screen)
        self._covered = covered

    def uncover(self) -> None:
        covered, self._covered = self._covered, None
        self.show(covered)

    def leave_room(self) -> None:
        room, self.room = self.room, None
        if room:
            room.close()

    def leave(self) -> None:
        self.leaving = True

    def wind_up(self) -> None:
        """The program is ending, so everything gets to save."""
        self.leave()
        self.show(None)
        self.leave_room()
        self.profile.save()
        self.profile.records.flush()

    @property
    def message(self) -> str:
        return self._message if self._message_left > 0 else ""

    def say(self, message: str) -> None:
        """A passing word on what has just been done. Unlike a notice, it is not kept."""
        self._message, self._message_left = message, _MESSAGE_SECONDS

    def age_message(self, seconds: float) -> None:
        self._message_left -= seconds

    def guarded(self, action: Callable[[], None]) -> None:
        """A bad file becomes a notice."""
        try:
            action()
        except ConfigError as error:
            self.profile.notify(str(error))

    def copy_fumen(self, make: Callable[[], str]) -> None:
        assert self.clipboard
        try:
            self.clipboard.copy(make())
        except ValueError as error:
            self.profile.notify(f"Nothing was copied: {error}")
        else:
            self.say("Copied as a fumen.")


Opening = Callable[[Shell], None]
"""Shows the first screen."""


class Flow:
    """The behaviour of one screen. This one has none, but that Esc leads to the menu."""

    takes_text = False
    """Whether typed characters should come to `paste`."""

    def __init__(self, app: Shell) -> None:
        self.app = app

    @property
    def outlasts_replay(self) -> bool:
        """Whether leaving a replay that was opened from here returns here."""
        return False

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        """What Ctrl does with each letter."""
        return {}

    @property
    def pasting(self) -> Mapping[str, Callable[[], None]]:
        """The shortcut that hands the clipboard to `paste`, where there is a clipboard."""
        clipboard = self.app.clipboard
        return {"V": lambda: self.paste(clipboard.paste())} if clipboard else {}

    def advance(self, seconds: float) -> None:
        """Called once a frame."""

    def key_down(self, key: str, action: str | None) -> bool:
        """Sees a key, and the action bound to it, before the menu does. Returns whether it took the key."""
        return False

    def act(self, action: str | None) -> bool:
        """Returns whether the action was its own."""
        return False

    def paste(self, text: str) -> None:
        """The player has pasted this into a terminal, or typed it."""

    def key_up(self, key: str) -> None:
        """Also called for every held key when the focus is lost."""

    def back(self) -> None:
        """Esc was pressed."""
        self.app.go.show_home()

    def interrupt(self, reason: str = "") -> None:
        """The player cannot play just now."""

    def close(self) -> None:
        """The screen is being left, or the program is ending."""


class BaseScreen:
    """A front end adds the painting, and extends any of these methods for what is its own."""

    in_play = False
    """Whether the player is busy with a game, so that notices should keep out of the way."""

    def __init__(self, app: Shell, flow: Flow | None = None, bindings: Bindings | None = None) -> None:
        self.app = app
        self.flow = flow or Flow(app)
        self.bindings = bindings or app.profile.bindings()
        self.menu: BaseMenu | None = None
        self._ctrl_held_back: str | None = None

    def advance(self, seconds: float) -> None:
        """Called once a frame, before it is painted."""
        self.flow.advance(seconds)

    def action_of(self, key: str) -> str | None:
        return next((action for action, keys in self.bindings.items() if key in keys), None)

    def key_down(self, key: str) -> None:
        """Where there are shortcuts, Ctrl's default action waits until it is clear that none is meant."""
        ctrls = CTRL_KEYS.intersection(self.app.held_keys)
        if key in CTRL_KEYS and self.flow.shortcuts and not self._is_players_own(key):
            self._let_ctrl_act()
            self._ctrl_held_back = key
        elif not ctrls or self.plays_together(ctrls, key) or not self.shortcut(key_label(key)):
            self._let_ctrl_act()
            self._press(key)

    def plays_together(self, ctrls: Iterable[str], key: str) -> bool:
        """Whether a shortcut gives way: both keys are bound, and the player chose one of them."""
        bound = [ctrl for ctrl in ctrls if self.action_of(ctrl)]
        return bool(bound and self.action_of(key)) and any(map(self._is_players_own, [*bound, key]))

    def _is_players_own(self, key: str) -> bool:
        action = self.action_of(key)
        return self.in_play and action is not None and is_rebound(self.bindings, action)

    def shortcut(self, letter: str) -> bool:
        """Returns whether Ctrl does anything with that letter here."""
        if run := self.flow.shortcuts.get(letter):
            self._ctrl_held_back = None
            run()
        return bool(run)

    def _let_ctrl_act(self) -> None:
        key, self._ctrl_held_back = self._ctrl_held_back, None
        if key:
            self._press(key)

    def _press(self, key: str) -> None:
        action = self.action_of(key)
        if not (self.flow.key_down(key, action) or self.offer_to_menu(key)):
            self.flow.back() if key == "Esc" else self.act(action)

    def offer_to_menu(self, key: str) -> bool:
        """Returns whether the key was the menu's."""
        return bool(self.menu and self.menu.key(key))

    def act(self, action: str | None) -> None:
        """The flow's own actions, and those that work on every screen."""
        if self.flow.act(action):
            return
        if action == "theme":
            self.app.profile.next_theme()
        elif action == "quit":
            self.app.leave()

    def key_up(self, key: str) -> None:
        if key == self._ctrl_held_back:
            self._let_ctrl_act()
        self.flow.key_up(key)

    def interrupt(self, reason: str = "") -> None:
        self.flow.interrupt(reason)

    def close(self) -> None:
        self.flow.close()
