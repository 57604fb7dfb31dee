"""A game in play, with its countdown and pause.

A subclass adds a scene and a result. For keys of its own it extends `act` and `legend`.
"""

from typing import TYPE_CHECKING

from game.loading.setup import Setup, plays_alike
from game.play.captions import after_quitting
from game.play.live_rules import LiveRules
from game.play.plan import GamePlan, Series, usual_plan
from game.play.session import COUNTDOWN_BEAT, SavedGame, Session
from game.play.wording import legend
from game.replay.playback import Playback
from game.terminal.key_hints import stand_ins, usable
from game.terminal.menu import Action, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import SoloScene
from game.terminal.paint.style import FOCUS, PLAIN
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.base import Screen
from game.terminal.screens.dialog import Dialog
from systems.mechanics.pieces import build_pieces

if TYPE_CHECKING:
    from game.terminal.app import App

# A player still hammering at a lost game must not dismiss its result.
_DEAF_SECONDS = 0.5
_PROGRAM_ACTIONS = ("quit", "restart", "theme")


class GameScreen(Screen):
    scene: SoloScene | VersusScene

    def __init__(self, app: "App", plan: GamePlan, series: Series, saved: SavedGame | None = None) -> None:
        self.session = Session(plan, app.profile, app.held_keys, series, saved)
        super().__init__(app, self.session.bindings)
        self.in_play = True
        self.dialog: Dialog | None = None
        self.dialog_age = 0.0
        self.stand_ins = stand_ins(self.session.seat_keys.values())
        self._asking_to_quit = False
        self._live_rules = LiveRules(plan.setup, app.profile)

    def paint_scene(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def result(self) -> Dialog:
        raise NotImplementedError

    def legend(self) -> list[tuple[str, str]]:
        """Each action, with its keys."""
        bindings = usable(self.bindings, self.app.reports_releases, self.stand_ins)
        return [(title, " ".join(keys[:2])) for title, keys in legend(self.session.match.rules, bindings)]

    def advance(self, seconds: float) -> None:
        self.dialog_age += seconds
        if (setup := self._live_rules.poll(seconds)) and self._take_up(setup):
            return
        for event in self.session.advance(seconds):
            self.scene.wells[event.seat].observe(event)
        if self.session.match.over and not self.dialog:
            self.show_dialog(self.result())

    def paint(self, canvas: Canvas) -> None:
        self.paint_scene(canvas)
        match = self.session.match
        if self.dialog:
            self.paint_dialog(canvas, self.dialog)
        elif match.tick < 0 and not match.rules.puzzle:
            for frame in self.scene.frames(canvas):
                canvas.text(f"  {-(match.tick // COUNTDOWN_BEAT)}  ", frame.center_x, frame.center_y, FOCUS, "center")

    def paint_dialog(self, canvas: Canvas, dialog: Dialog) -> None:
        frames = self.scene.frames(canvas)
        canvas.fade()
        dialog.paint(canvas, frames[0] if len(frames) == 1 else canvas.area)

    def key_down(self, key: str) -> None:
        action = self.action_of(key)
        if not self.dialog:
            self.session.key_down(self.stand_ins.get(key, key))
            self.act(action)
        elif self.session.match.over and self.dialog_age < _DEAF_SECONDS:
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
        """The engine repeats a held direction, and a soft drop held into a top-out must not spin the menu."""

    def key_up(self, key: str) -> None:
        self.session.key_up(self.stand_ins.get(key, key))

    def back(self) -> None:
        self.app.show_home() if self.session.match.over else self._resume()

    def interrupt(self) -> None:
        if not self.dialog:
            self._pause()

    def close(self) -> None:
        self.session.close()
        self._live_rules.close()

    def bound(self, label: str, action: str) -> Action:
        """A menu row for an action that has a key."""
        return Action(label, lambda: self.act(action), self.key_for(action))

    def watch(self) -> Action:
        return Action("Watch replay", lambda: self.app.watch(Playback(self.session.recorder.replay(), "This game")))

    def ways_out(self) -> list[Action]:
        return [Action("Menu", self.app.show_home), self.bound("Quit", "quit")]

    def show_dialog(self, dialog: Dialog | None) -> None:
        self.dialog, self.dialog_age = dialog, 0
        self.menu = dialog.menu if dialog else None
        self.in_play = dialog is None

    def _take_up(self, setup: Setup) -> bool:
        """Applies an edited mod. Returns whether that restarted the game."""
        plan = self.session.plan = self.session.plan._replace(setup=setup)
        if plays_alike(setup.rules, self.session.match.rules):
            for well in self.scene.wells:
                well.colors |= {name: piece.color for name, piece in build_pieces(setup.rules).items()}
            return False
        self.session.close(abandoned=True)
        level = plan.level if (plan.level or 0) >= setup.rules.levels.first else None
        fits = len(plan.bots) == setup.rules.versus.seats
        self.app.start(plan._replace(level=level) if fits else usual_plan(setup, level))
        return True

    def _pause(self) -> None:
        self.session.pause()
        restart = [self.bound("Restart", "restart")] if self.session.can_restart else []
        menu = Menu([self.bound("Resume", "pause"), *restart, *self.ways_out()])
        keys = [row for row in self.legend() if row[0] not in ("Pause", "Restart", "Quit")]
        self.show_dialog(Dialog("Paused", menu, table=keys if len(self.session.plan.people) == 1 else ()))

    def _resume(self) -> None:
        self._asking_to_quit = False
        self.show_dialog(None)
        self.session.resume(self.app.held_keys)

    def _ask_to_quit(self) -> None:
        self.session.pause()
        self._asking_to_quit = True
        menu = Menu([self.bound("Keep playing", "pause"), self.bound("Quit", "quit")])
        self.show_dialog(Dialog("Quit?", menu, [(after_quitting(self.session.match.rules), PLAIN)]))
