"""All that settings.toml holds, in pages, with a small board on which to try it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from components.events import Event
from game.input.controller import Controller
from game.input.key_names import key_label
from game.input.pad import pad_button, pad_key
from game.profile.settings import undo_path
from game.ui.menu import Action, BaseMenu, Choice, Dialog, Item, Strip
from game.ui.settings import options, rebinding
from game.ui.settings.handling_options import HANDLING
from game.ui.settings.key_capture import KeyCapture
from game.ui.settings.number_entry import NumberEntry, character_of
from game.ui.settings.option_kinds import Option, Typed
from game.ui.settings.rebinding import Owner, actions_of
from game.ui.settings.trial import Trial
from game.ui.shell import Flow, Shell
from game.ui.wording import ACTION_TITLES, COACH_ACTIONS

_SLOTS = 3
_SAVE_AFTER_SECONDS = 1.0


class Page(NamedTuple):
    title: str
    options: Sequence[Option]
    table: str = ""
    """The one that it can reset."""
    actions: Sequence[str] = ()


def _keys_page(*left_out: str) -> Page:
    actions = [each for each in actions_of("keys") if each not in (*COACH_ACTIONS, *left_out)]
    return Page("Keys", options.KEYS, "keys", actions)


_HANDLING = Page("Handling", HANDLING, "handling")
_COACH = Page("Coach keys", (), "keys", COACH_ACTIONS)
_PLAYERS = [Page(f"Player {number}", (), f"player{number}", actions_of(f"player{number}")) for number in (1, 2)]
WINDOW_PAGES = (
    Page("Display", options.DISPLAY),
    Page("General", options.GENERAL),
    _HANDLING,
    _keys_page(),
    _COACH,
    Page("Gamepad", options.GAMEPAD, "gamepad", actions_of("gamepad")),
    *_PLAYERS,
)
TERMINAL_PAGES = (
    Page("General", options.IN_A_TERMINAL),
    _HANDLING,
    _keys_page("mute", "fullscreen"),
    _COACH,
    *_PLAYERS,
)


class SettingsView(Protocol):
    """What the settings ask of the screen that shows them."""

    @property
    def rows(self) -> BaseMenu:
        """The first is a strip of the pages."""

    def show_dialog(self, dialog: Dialog | None) -> None:
        """Called after every change, since one may have been to the keys."""

    def follow(self, events: list[Event], seconds: float) -> None:
        """Called in every frame in which the board is played."""


class SettingsFlow(Flow):
    """With `back`, it lies over a game: it opens at the handling, and Esc calls that. `refresh` fills the rows."""

    def __init__(self, app: Shell, view: SettingsView, pages: Sequence[Page], back: Callable[[], None] | None) -> None:
        super().__init__(app)
        self.trial = Trial(app.profile)
        self._view, self._pages, self._back = view, pages, back
        self._controller: Controller | None = None
        self._prompt: KeyCapture | NumberEntry | None = None
        self._typed: dict[int, Typed] = {}
        """The options whose values can be typed, by row."""
        self._shown = pages.index(_HANDLING) if back else 0
        self._slot = 0
        self._quiet_seconds = 0.0

    @property
    def is_trying(self) -> bool:
        """Whether the keys play on the board."""
        return self._controller is not None

    @property
    def awaits_key(self) -> bool:
        return isinstance(self._prompt, KeyCapture) and not self._prompt.dialog.rows

    @property
    def keys(self) -> list[tuple[str, str]]:
        """Those that work on the row in focus."""
        item = self._view.rows.focused
        if isinstance(item, Strip) and item.clear:
            return [("Enter", "Rebind"), ("Delete", "Unbind")]
        if isinstance(item, Action):
            return [("Enter", "Select")]
        return [("← →", "Change"), *[("0–9", "Type")] * (self._view.rows.focus in self._typed)]

    def advance(self, seconds: float) -> None:
        if self._controller:
            self._view.follow(self.trial.advance(seconds), seconds)
        elif self._prompt:
            self._prompt.advance(seconds)
        self._quiet_seconds += seconds
        if self._quiet_seconds > _SAVE_AFTER_SECONDS:
            self._quiet_seconds = 0
            self.app.profile.save()

    def key_down(self, key: str, action: str | None) -> bool:
        rows = self._view.rows
        if self._prompt and self._prompt.dialog.rows:
            return False
        if self._prompt:
            self._answer(self._prompt, key)
        elif self._controller:
            leaves = key == "Esc" or pad_button(key) == "Start"
            self.stop_trying() if leaves else self._controller.key_down(key, self.app.key_time)
        elif key in ("PageUp", "PageDown"):
            self.turn_to((self._shown + (1 if key == "PageDown" else -1)) % len(self._pages))
        elif key in ("Delete", "Backspace") and isinstance(rows.focused, Strip) and rows.focused.clear:
            rows.focused.clear()
        elif (option := self._typed.get(rows.focus)) and character_of(key) in set("0123456789."):
            self._prompt = NumberEntry(self.app.profile, option, self.refresh)
            self._answer(self._prompt, key)
        else:
            return False
        return True

    def key_up(self, key: str) -> None:
        if self._controller:
            self._controller.key_up(key, self.app.key_time)

    def back(self) -> None:
        if self._prompt:
            self.refresh()
        else:
            (self._back or super().back)()

    def close(self) -> None:
        self.app.profile.save()

    def turn_to(self, page: int) -> None:
        self._shown, self._slot, self._view.rows.focus = page, 0, 0
        self.refresh()

    def refresh(self) -> None:
        """After any change; it ends any prompt. The rows hold their texts, since some take a file to work out."""
        profile, page = self.app.profile, self._pages[self._shown]
        self._prompt, self._quiet_seconds = None, 0
        rows: list[Item] = [Strip("", tuple(each.title for each in self._pages), self._shown, self.turn_to)]
        if page is _HANDLING:
            rows.append(Action("Try it on the board", self.try_out, about="A ruleset's own handling wins over yours."))
        self._typed = {row: each for row, each in enumerate(page.options, len(rows)) if isinstance(each, Typed)}
        for option in page.options:
            rows.append(Choice(option.label, option.text(profile).__str__, partial(self._step, option), option.about))
        if page.actions:
            bound = rebinding.bindings_of(profile, page.table)
            rows += [self._binding_row(Owner(page.table, action), bound.get(action, ())) for action in page.actions]
        if page.title == "General" and undo_path().exists():
            about = "Brings back the handling and keys that the last imported settings file changed."
            rows.append(Action("Undo imported settings", self._undo_import, about=about))
        if page.table:
            rows.append(Action("Reset this page", self._reset, about="Takes back your own values and bindings."))
        self._view.rows.refill(rows)
        self._view.show_dialog(None)

    def try_out(self) -> None:
        self._controller = self.trial.take_controls()

    def stop_trying(self) -> None:
        for key in self.app.held_keys:
            self.key_up(key)
        self._controller = None
        self.refresh()

    def _answer(self, prompt: KeyCapture | NumberEntry, key: str) -> None:
        prompt.key_down(key)
        if prompt is self._prompt:
            self._view.show_dialog(prompt.dialog)

    def _undo_import(self) -> None:
        from game.ui.flows.settings_offer import undo_settings

        self.app.guarded(partial(undo_settings, self.app))
        self.turn_to(self._shown)

    def _binding_row(self, owner: Owner, keys: tuple[str, ...]) -> Strip:
        labels = [key_label(pad_key(key, 0) if owner.table == "gamepad" else key) for key in keys]
        cells = (*labels, *["–"] * _SLOTS)[:_SLOTS]
        about = (
            f"Also {', '.join(labels[_SLOTS:])}." if labels[_SLOTS:] else "" if keys else "Nothing is bound to this."
        )
        capture, clear = partial(self._listen, owner), partial(self._unbind, owner)
        return Strip(ACTION_TITLES[owner.action], cells, self._slot, self._choose_slot, capture, clear, about, not keys)

    def _choose_slot(self, slot: int) -> None:
        self._slot = slot
        self.refresh()

    def _listen(self, owner: Owner) -> None:
        self._prompt = KeyCapture(self.app.profile, owner, self._slot, self.refresh)
        self._view.show_dialog(self._prompt.dialog)

    def _unbind(self, owner: Owner) -> None:
        rebinding.bind(self.app.profile, owner, self._slot, None)
        self.refresh()

    def _step(self, option: Option, step: int) -> None:
        option.step(self.app.profile, step)
        self.refresh()

    def _reset(self) -> None:
        page = self._pages[self._shown]
        rebinding.reset(self.app.profile, page.table, page.actions if page.table == "keys" else None)
        self.refresh()
