"""The set-up: keys, handling and a board to try them on. A newcomer sees it once."""

from collections.abc import Callable
from functools import partial

from components.commands import Button
from components.events import Event
from game.input.controller import Controller
from game.input.key_names import key_label
from game.input.pad import pad_button
from game.ui.flows.entry import EntryFlow, Field, typed_path
from game.ui.menu import Action, Choice, Item, index_of
from game.ui.settings.handling_options import HANDLING
from game.ui.settings.option_kinds import Option
from game.ui.settings.options import KEYS
from game.ui.settings.rebinding import Owner, bind, bindings_of, rival_for
from game.ui.settings.trial import Trial
from game.ui.shell import Flow, Shell
from game.ui.wording import ACTION_TITLES

TRY, IMPORT = "Try it on the board", "Use a TETR.IO settings file"
# DAS and ARR in milliseconds, and the soft drop's factor, where 0 is instant. None is the default.
_FEELS: dict[str, tuple[int | None, int | None, int | None]] = {
    "Relaxed": (250, 67, 10),
    "Standard": (None, None, None),
    "Quick": (133, 17, 40),
    "Instant": (100, 0, 0),
}
_FEEL_ABOUT = "How soon and how fast a held key slides or drops the piece. The next three rows tune it."
_FILE_ABOUT = "Type or paste the path of a .ttc file, which TETR.IO exports from its settings."


class WelcomeFlow(Flow):
    """With `is_first`, Enter starts a game, as it would in the menu. The focus starts on the row named `first`."""

    def __init__(self, app: Shell, is_first: bool = False, first: str = "") -> None:
        super().__init__(app)
        self.is_first, self.title = is_first, "Welcome" if is_first else "Set-up"
        self.trial = Trial(app.profile)
        self.follow: Callable[[list[Event], float], None] = lambda *_: None
        """Set by the screen, to hear the board's events."""
        self._controller: Controller | None = None
        self._unasked: list[str] = []
        self._given: list[str] = []
        self._texts: dict[str, str] = {}
        """Kept, since some take a file to work out."""
        self.rows = self._rows()
        self.focus = index_of(self.rows, first)

    @property
    def is_trying(self) -> bool:
        return bool(self._controller)

    @property
    def asked(self) -> str:
        """The action that waits for its key, if any."""
        return self._unasked[0] if self._unasked else ""

    @property
    def question(self) -> str:
        return f"Press the key for {ACTION_TITLES[self.asked]}." if self.asked else ""

    def _rows(self) -> list[Item]:
        tuning = [each for each in HANDLING if each.label in ("DAS", "ARR", "Soft drop")]
        play = Action("Play now", self._play, about="All of this can wait: the menu has it under Set-up.")
        return [
            *[play] * self.is_first,
            self._option_row(KEYS[0])._replace(label="Keys", about="A ready-made set of keys."),
            Action("Choose each key", self._ask_for_keys, about="Press a key or a pad's button for each move in turn."),
            Choice("Handling", self._feel, self._step_feel, _FEEL_ABOUT),
            *map(self._option_row, tuning),
            Action(TRY, self.try_out, about="Play with these keys and this handling. Nothing is recorded."),
            Action(IMPORT, self._ask_for_file, about="Takes over your handling and keys from a .ttc file."),
            Action("Go to the menu" if self.is_first else "Done", self.back, "Esc", "Your choices are kept."),
        ]

    def _option_row(self, option: Option) -> Choice:
        def text() -> str:
            if option.label not in self._texts:
                self._texts[option.label] = option.text(self.app.profile)
            return self._texts[option.label]

        def step(step: int) -> None:
            option.step(self.app.profile, step)
            self._take_settings()

        return Choice(option.label, text, step, option.about)

    def _take_settings(self) -> None:
        self._texts.clear()
        if self.app.current:
            self.app.current.bindings = self.app.profile.bindings()

    def _feel(self) -> str:
        now, usual = self.app.profile.settings.handling, self.app.profile.defaults.handling
        soft = 0 if now.soft_drop_ms == 0 else now.soft_drop_factor
        feels = _FEELS | {"Standard": (usual.das_ms, usual.arr_ms, usual.soft_drop_factor)}
        return next((name for name, feel in feels.items() if feel == (now.das_ms, now.arr_ms, soft)), "Your own")

    def _step_feel(self, step: int) -> None:
        names, now = list(_FEELS), self._feel()
        das, arr, soft = _FEELS[names[(names.index(now) + step) % len(names)] if now in names else "Standard"]
        values = {"das_ms": das, "arr_ms": arr, "soft_drop_ms": 0 if soft == 0 else None}
        for key, value in (values | {"soft_drop_factor": soft or None}).items():
            self.app.profile.change("handling", key, value)
        self._take_settings()

    def try_out(self) -> None:
        self._controller = self.trial.take_controls()

    def _ask_for_keys(self) -> None:
        self._unasked, self._given = list(Button), []

    def stop(self) -> None:
        """Back to the rows, from the board or from choosing keys."""
        if self._controller:
            self._controller.release_all()
        self._controller, self._unasked = None, []

    def advance(self, seconds: float) -> None:
        if self._controller:
            self.follow(self.trial.advance(seconds), seconds)

    def key_down(self, key: str, action: str | None) -> bool:
        if not (self._controller or self.asked):
            return False
        if key == "Esc" or pad_button(key) == "Start":
            self.stop()
        elif self._controller:
            self._controller.key_down(key, self.app.key_time)
        elif key in self._given:
            self.app.say(f"You have just used {key_label(key)}.")
        else:
            self._bind(key)
        return True

    def _bind(self, key: str) -> None:
        profile, button = self.app.profile, pad_button(key)
        owner = Owner("gamepad" if button else "keys", self._unasked.pop(0))
        rival = rival_for(profile, owner, button or key)
        bind(profile, owner, 0, button or key)
        if rival and rival.action not in self._unasked and not bindings_of(profile, rival.table)[rival.action]:
            self.app.say(f"{rival.title} has no key now. Settings can give it one.")
        self._given.append(key)
        self._take_settings()

    def key_up(self, key: str) -> None:
        if self._controller:
            self._controller.key_up(key, self.app.key_time)

    def close(self) -> None:
        self.app.profile.save()

    def show_again(self) -> None:
        self.app.go.show_welcome(self.is_first, IMPORT)

    def _ask_for_file(self) -> None:
        self.app.go.enter(EntryFlow(self.app, Field("Settings file", _FILE_ABOUT), self._import, self.show_again))

    def _import(self, text: str) -> None:
        """Raises ConfigError."""
        from game.ui.flows.settings_offer import offer_settings

        offer_settings(self.app, typed_path(text), partial(self.app.go.show_welcome, self.is_first, TRY))

    def _play(self) -> None:
        plan = self.app.choices.solo.plan
        self.app.go.start(plan) if plan else self.app.go.show_home()
