"""A game in play, with its countdown, pause and end."""

from typing import TYPE_CHECKING

from components.player import Ending
from game.play.session import COUNTDOWN_BEAT, GamePlan, Session
from game.play.wording import first_key, legend
from game.text import clock_time
from game.window.menu import Action, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.solo_scene import SoloScene
from game.window.paint.style import BODY, GIANT, HERO, STRONG
from game.window.screens.base import Screen
from game.window.screens.overlay import Line, Overlay

if TYPE_CHECKING:
    from game.window.app import App

_FADE_SECONDS = 0.15
# A player still hammering at a lost game must not dismiss its result.
_DEAF_SECONDS = 0.5


class GameScreen(Screen):
    def __init__(self, app: "App", plan: GamePlan) -> None:
        self.session = session = Session(plan, app.profile, app.held_keys)
        super().__init__(app, session.bindings)
        rules = plan.setup.rules
        self._scene = SoloScene(session.match, rules.name, plan.setup.mode_title, legend(rules, self.bindings))
        self.page = self._scene.page
        self._overlay: Overlay | None = None
        self._overlay_age = 0.0
        self._asking_to_quit = False
        self._beat = 0
        self.in_play = True

    def advance(self, seconds: float) -> None:
        match = self.session.match
        self._overlay_age += seconds
        if self.session.paused:
            return
        events = self.session.advance(seconds)
        for effects in self._scene.effects:
            effects.advance(seconds)
        for event in events:
            self._scene.effects[event.seat].observe(event)
        self.app.sounds.follow(events)
        beat = max(0, -(match.tick // COUNTDOWN_BEAT))
        if beat != self._beat:
            self._beat = beat
            self.app.sounds.play("count" if beat else "go")
        if match.over and not self._overlay:
            self._show(self._result())

    def paint(self, canvas: Canvas) -> None:
        self._scene.paint(canvas, self.session.best, "Sound off" if self.app.profile.muted else "")
        if self._overlay:
            self._overlay.paint(canvas, min(1, self._overlay_age / _FADE_SECONDS))
        elif self._beat:
            for well in self._scene.wells(canvas):
                canvas.text(
                    str(self._beat), well.rect.center_x, well.rect.center_y, GIANT, canvas.colors.text, "center"
                )

    def key_down(self, key: str) -> None:
        action = self.action_of(key)
        deaf = self.session.match.over and self._overlay_age < _DEAF_SECONDS
        if action == "pause" and not self.session.match.over:
            self._resume() if self.session.paused else self._pause()
        elif action in ("quit", "restart", "mute", "theme") or not (self._overlay or deaf):
            self.session.key_down(key)
            self.act(action)
        elif not deaf:
            super().key_down(key)

    def act(self, action: str | None) -> None:
        if action == "restart":
            self._restart()
        elif action == "quit" and not (self._asking_to_quit or self.session.match.over):
            self._ask_to_quit()
        else:
            super().act(action)

    def key_repeat(self, key: str) -> None:
        """A soft drop held into a pause or a top-out must not spin the menu."""

    def key_up(self, key: str) -> None:
        self.session.key_up(key)

    def back(self) -> None:
        self.app.show_home() if self.session.match.over else self._resume()

    def focus_lost(self) -> None:
        if not self._overlay:
            self._pause()

    def close(self) -> None:
        self.session.close()

    def _show(self, overlay: Overlay | None) -> None:
        self._overlay, self._overlay_age = overlay, 0
        self.menu = overlay.menu if overlay else None
        self.in_play = overlay is None

    def _action(self, label: str, action: str) -> Action:
        return Action(label, lambda: self.act(action), first_key(self.bindings, action))

    def _pause(self) -> None:
        self.session.pause()
        items = [Action("Resume", self._resume, first_key(self.bindings, "pause"))]
        items += [self._action("Restart", "restart")] if self.session.can_restart else []
        items += [Action("Menu", self.app.show_home), self._action("Quit", "quit")]
        self._show(Overlay("Paused", [], Menu(items)))

    def _resume(self) -> None:
        self._asking_to_quit = False
        self._show(None)
        self.session.resume(self.app.held_keys)

    def _ask_to_quit(self) -> None:
        self.session.pause()
        self._asking_to_quit = True
        items = [Action("Keep playing", self._resume, first_key(self.bindings, "pause")), self._action("Quit", "quit")]
        self._show(Overlay("Quit?", [Line("Your score will be kept.", BODY)], Menu(items)))

    def _restart(self) -> None:
        if self.session.can_restart:
            self.close()  # first, so that the new game sees this one's score as a record
            self.app.show(GameScreen(self.app, self.session.plan), close=False)

    def _result(self) -> Overlay:
        session = self.session
        seat = session.match.seats[0]
        record = seat.score > session.previous_best
        lines = [
            Line(f"{seat.score:,}", HERO, "good" if record else "text"),
            Line("New best!", STRONG, "good") if record else Line(f"Best {session.best:,}", BODY),
            Line(f"Level {seat.level}  ·  Lines {seat.lines}  ·  {clock_time(session.match.seconds, 1)}", BODY),
        ]
        items = [
            self._action("Play again", "restart"),
            Action("Menu", self.app.show_home),
            self._action("Quit", "quit"),
        ]
        return Overlay("Finished" if seat.ending is Ending.GOAL else "Game over", lines, Menu(items))
