"""A game in play, with its countdown and pause. Its subclasses add a scene and a result."""

from typing import TYPE_CHECKING

from game.loading.keys import Bindings, with_pad
from game.loading.setup import Setup, plays_alike
from game.play.keeper import can_continue
from game.play.live_rules import LiveRules
from game.play.plan import GamePlan, Series, usual_plan
from game.play.session import COUNTDOWN_BEAT, SavedGame, Session
from game.play.wording import first_key, for_device
from game.replay.playback import Playback
from game.window.menu import Action, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.effects import in_danger
from game.window.paint.scene import Scene
from game.window.paint.style import BODY, GIANT
from game.window.screens.base import Screen
from game.window.screens.overlay import Line, Overlay
from game.window.screens.results import Results
from systems.mechanics.pieces import build_pieces

if TYPE_CHECKING:
    from game.window.app import App

_FADE_SECONDS = 0.15
# A player still hammering at a lost game must not dismiss its result.
_DEAF_SECONDS = 0.5
_PROGRAM_ACTIONS = ("quit", "restart", "mute", "theme", "fullscreen")


class GameScreen(Screen):
    scene: Scene

    def __init__(self, app: "App", plan: GamePlan, series: Series, saved: SavedGame | None = None) -> None:
        self.session = Session(plan, app.profile, app.inputs.held, series, saved)
        self.people = len(plan.people)
        bindings = self.session.bindings
        for person in range(max(1, self.people)):
            bindings = with_pad(bindings, self.session.pad_bindings, person)
        super().__init__(app, bindings)
        self._in_danger = False
        self.overlay_age = 0.0
        self.in_play = True
        self._overlay: Overlay | Results | None = None
        self._asking_to_quit = False
        self._beat = 0
        self._live_rules = LiveRules(plan.setup, app.profile)

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        raise NotImplementedError

    def result(self) -> Overlay | Results:
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        match = self.session.match
        self.overlay_age += seconds
        if (setup := self._live_rules.poll(seconds)) and self._take_up(setup):
            return
        if self.session.paused:
            return
        events = self.session.advance(seconds)
        self.scene.follow(events, seconds)
        self.app.sounds.follow(events, self.session.plan.people)
        was_in_danger, self._in_danger = (
            self._in_danger,
            any(in_danger(match.seats[seat]) for seat in self.session.plan.people),
        )
        if self._in_danger and not was_in_danger:
            self.app.sounds.play("danger")
        beat = max(0, -(match.tick // COUNTDOWN_BEAT))
        if beat != self._beat:
            self._beat = beat
            self.app.sounds.play("count" if beat else "go")
        if match.over and not self._overlay:
            self._show(self.result())

    def paint(self, canvas: Canvas) -> None:
        self.paint_scene(canvas, "Sound off" if self.app.profile.muted else "")
        if self._overlay:
            self._overlay.paint(canvas, 1 if canvas.still else min(1, self.overlay_age / _FADE_SECONDS))
        elif self._beat:
            for well in self.scene.wells(canvas):
                canvas.text(
                    str(self._beat), well.rect.center_x, well.rect.center_y, GIANT, canvas.colors.text, "center"
                )

    def key_down(self, key: str) -> None:
        action, over = self.action_of(key), self.session.match.over
        if not self._overlay:
            self.session.key_down(key)
            self.act(action)
        elif over and self.overlay_age < _DEAF_SECONDS:
            self.act(action if action in _PROGRAM_ACTIONS else None)
        else:
            super().key_down(key)

    def act(self, action: str | None) -> None:
        over = self.session.match.over
        if action == "pause" and not over:
            self._resume() if self.session.paused else self._pause()
        elif action == "restart" and self.session.can_restart:
            self.session.close(abandoned=True)
            self.app.start(self.session.plan)
        elif action == "quit" and not (self._asking_to_quit or over):
            self._ask_to_quit()
        else:
            super().act(action)

    def key_repeat(self, key: str) -> None:
        """A soft drop held into a pause or a top-out must not spin the menu."""

    def key_up(self, key: str) -> None:
        self.session.key_up(key)

    def back(self) -> None:
        self.app.show_home() if self.session.match.over else self._resume()

    def interrupt(self, reason: str = "") -> None:
        if not self._overlay:
            self._pause(reason)

    def close(self) -> None:
        self.session.close()
        self._live_rules.close()

    def _take_up(self, setup: Setup) -> bool:
        """Applies an edited mod. Returns whether that restarted the game."""
        plan = self.session.plan = self.session.plan._replace(setup=setup)
        if plays_alike(setup.rules, self.session.match.rules):
            self.scene.retitle(setup)
            self.app.easel.recolor({name: piece.color for name, piece in build_pieces(setup.rules).items()})
            return False
        self.session.close(abandoned=True)
        level = plan.level if (plan.level or 0) >= setup.rules.levels.first else None
        fits = len(plan.bots) == setup.rules.versus.seats
        self.app.start(plan._replace(level=level) if fits else usual_plan(setup, level))
        return True

    @property
    def shown_keys(self) -> Bindings:
        """Those of the device that was last used."""
        return for_device(self.bindings, self.app.inputs.by_pad)

    def bound(self, label: str, action: str) -> Action:
        """A menu row for an action that has a key."""
        return Action(label, lambda: self.act(action), first_key(self.shown_keys, action))

    def watch(self) -> Action:
        return Action("Watch replay", lambda: self.app.watch(Playback(self.session.recorder.replay(), "This game")))

    def ways_out(self) -> list[Action]:
        return [Action("Menu", self.app.show_home), self.bound("Quit", "quit")]

    def _show(self, overlay: Overlay | Results | None) -> None:
        self._overlay, self.overlay_age = overlay, 0
        self.menu = overlay.menu if overlay else None
        self.in_play = overlay is None

    def _pause(self, reason: str = "") -> None:
        self.session.pause()
        restart = [self.bound("Restart", "restart")] if self.session.can_restart else []
        self._show(
            Overlay(
                "Paused",
                [Line(reason, BODY)] * bool(reason),
                Menu([self.bound("Resume", "pause"), *restart, *self.ways_out()]),
            )
        )

    def _resume(self) -> None:
        self._asking_to_quit = False
        self._show(None)
        self.session.resume(self.app.inputs.held)

    def _ask_to_quit(self) -> None:
        self.session.pause()
        self._asking_to_quit = True
        kept = (
            "You can continue this game later."
            if can_continue(self.session.match.rules)
            else "Its replay will be kept."
        )
        lines = [Line(kept, BODY)]
        self._show(Overlay("Quit?", lines, Menu([self.bound("Keep playing", "pause"), self.bound("Quit", "quit")])))
