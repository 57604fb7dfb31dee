"""A game in play: its pause, the question before quitting, restarts, edited rules and a solo result."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Protocol

from components.events import Event
from game.formats.replay.playback import Playback
from game.loading.setup import Setup, as_corrected, plays_alike
from game.profile.replays import replay_path
from game.session.live_rules import LiveRules
from game.session.plan import GamePlan, usual_plan
from game.session.session import COUNTDOWN_BEAT, SavedGame, Session
from game.ui.captions import after_quitting, end_title, last_words
from game.ui.menu import Action, BaseMenu, Choice, Dialog, Tone
from game.ui.panel import Panel
from game.ui.shell import Flow, Shell

# A player still hammering at a lost game must not dismiss its result.
_DEAF_SECONDS = 0.5
_PROGRAM_ACTIONS = ("quit", "restart", "mute", "theme", "fullscreen", "review")


class GameView(Protocol):
    """What a game asks of the screen that shows it."""

    @property
    def menu(self) -> BaseMenu | None: ...

    def act(self, action: str | None) -> None: ...

    def key_for(self, action: str) -> str:
        """What is printed on the action's key; empty if it has none that works here."""

    def follow(self, events: list[Event], seconds: float) -> None:
        """Called in every frame that is not paused."""

    def show_dialog(self, dialog: Dialog | None) -> None: ...

    def restyle(self, setup: Setup) -> None:
        """The game's files were edited, but only in names and colours."""


class GameFlow(Flow):
    """A subclass adds a result. It may not call `view` while it is being built."""

    def __init__(self, app: Shell, view: GameView, session: Session) -> None:
        super().__init__(app)
        self.view = view
        self.session = session
        self.dialog: Dialog | None = None
        self.dialog_age = 0.0
        self.stand_ins: Mapping[str, str] = {}
        """Keys that play as others, which the front end cannot report."""
        self.open_settings: Callable[[], None] | None = None
        """Set by the screen, which has to take up the new keys afterwards."""
        self._asking_to_quit = False
        self._live_rules = LiveRules(session.plan.setup, app.profile)

    def result(self) -> Dialog:
        raise NotImplementedError

    @property
    def outlasts_replay(self) -> bool:
        return self.session.match.over

    @property
    def countdown(self) -> int:
        """The number to show; 0 once play has begun."""
        return max(0, -(self.session.match.tick // COUNTDOWN_BEAT))

    def advance(self, seconds: float) -> None:
        self.dialog_age += seconds
        if (setup := self._live_rules.poll(seconds)) and self._take_up(setup):
            return
        if self.session.paused:
            return
        self.view.follow(self.session.advance(seconds), seconds)
        if self.session.match.over and not self.dialog:
            self.show(self.result())

    def key_down(self, key: str, action: str | None) -> bool:
        if not self.dialog:
            self.session.key_down(self.stand_ins.get(key, key), self.app.key_time)
            self.view.act(action)
        elif (
            not self.session.paused
            and (self.session.match.over or self.session.people_are_out)
            and self.dialog_age < _DEAF_SECONDS
        ):
            self.view.act(action if action in _PROGRAM_ACTIONS else None)
        else:
            return False
        return True

    def act(self, action: str | None) -> bool:
        over = self.session.match.over
        if action == "pause" and not over:
            self.resume() if self.session.paused else self.pause()
        elif action == "review" and over:
            self.app.go.review(self._playback())
        elif action == "restart" and self.session.can_restart:
            self.restart(self.session.plan)
        elif action == "quit" and not (self._asking_to_quit or over):
            self._ask_to_quit()
        else:
            return False
        return True

    def key_up(self, key: str) -> None:
        self.session.key_up(self.stand_ins.get(key, key), self.app.key_time)

    def back(self) -> None:
        self.app.go.show_home() if self.session.match.over else self.resume()

    def interrupt(self, reason: str = "") -> None:
        if not self.dialog:
            self.pause(reason)

    def close(self) -> None:
        self.session.close()
        self._live_rules.close()

    def reopen(self) -> None:
        """The screen is shown again after it was closed."""
        self._live_rules = LiveRules(self.session.plan.setup, self.app.profile)
        self.view.restyle(self.session.plan.setup)

    def restart(self, plan: GamePlan) -> None:
        self.session.close(abandoned=True)
        self.app.go.start(plan._replace(setup=as_corrected(plan.setup)))

    def show(self, dialog: Dialog | None) -> None:
        self.dialog, self.dialog_age = dialog, 0
        self.view.show_dialog(dialog)

    def bound(self, label: str, action: str) -> Action:
        """A menu row for an action that has a key."""
        return Action(label, lambda: self.view.act(action), self.view.key_for(action))

    def looks_back(self) -> list[Action]:
        return [self.bound("Review", "review"), Action("Watch replay", lambda: self.app.go.watch(self._playback()))]

    def tools(self) -> Sequence[Action | Choice]:
        """Rows for the pause menu."""
        return []

    def ways_out(self) -> list[Action]:
        return [Action("Menu", self.app.go.show_home), self.bound("Quit", "quit")]

    def _playback(self) -> Playback:
        return Playback(self.session.replay(), str(replay_path(self.session.game_id)))

    def _take_up(self, setup: Setup) -> bool:
        """Applies an edited mod. Returns whether that restarted the game."""
        plan = self.session.plan = self.session.plan._replace(setup=setup)
        if plays_alike(setup.rules, self.session.match.rules):
            self.view.restyle(setup)
            return False
        level = plan.level if (plan.level or 0) >= setup.rules.levels.first else None
        fits = len(plan.bots) == setup.rules.versus.seats
        self.restart(plan._replace(level=level) if fits else usual_plan(setup, level))
        return True

    def pause(self, reason: str = "") -> None:
        self.session.pause()
        restart = [self.bound("Restart", "restart")] if self.session.can_restart else []
        settings = [Action("Settings", self.open_settings)] if self.open_settings else []
        rows = [self.bound("Resume", "pause"), *self.tools(), *restart, *settings, *self.ways_out()]
        self.show(Dialog("Paused", rows, [(reason, Tone.PLAIN)] * bool(reason), recalls_keys=True))

    def resume(self) -> None:
        self._asking_to_quit = False
        self.show(None)
        self.session.resume(self.app.held_keys)

    def _after_quitting(self) -> str:
        return after_quitting(self.session.match.rules)

    def _ask_to_quit(self) -> None:
        self.session.pause()
        self._asking_to_quit = True
        rows = [self.bound("Keep playing", "pause"), self.bound("Quit", "quit")]
        self.show(Dialog("Quit?", rows, [(self._after_quitting(), Tone.PLAIN)]))


class SoloFlow(GameFlow):
    session_type: ClassVar[type[Session]] = Session

    def __init__(self, app: Shell, view: GameView, plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, view, self.session_type(plan, app.profile, app.held_keys, saved=saved))

    def result(self) -> Dialog:
        """The result itself is in the tone of a score, and any reason for the end in the plain one."""
        session, match = self.session, self.session.match
        lines = [(words, Tone.PLAIN)] if (words := last_words(match, session.tally)) else []
        lines += [(f"{title} {text}".strip(), Tone.SCORE) for _, title, text in Panel(match).headline()]
        lines += [("New best!", Tone.TRIUMPH)] * session.leads
        if best := session.previous_best:
            lines.append((f"{'Was' if session.leads else 'Best'} {best.result_text}", Tone.QUIET))
        return Dialog(
            end_title(match), [self.bound("Play again", "restart"), *self.looks_back(), *self.ways_out()], lines
        )
