"""How a game in play looks and sounds, solo or versus."""

from collections.abc import Callable
from functools import partial

from components.events import Event
from game.engine.view import FullView
from game.input.bindings import Bindings, with_pad
from game.loading.setup import Setup
from game.session.plan import GamePlan
from game.session.session import SavedGame
from game.ui.captions import subtitle
from game.ui.flows.game import GameFlow, GameView, SoloFlow
from game.ui.flows.versus import VersusFlow
from game.ui.menu import Dialog
from game.ui.staging import edited_colors, in_danger
from game.ui.wording import first_key, for_device, legend, short_legend
from game.window.paint.canvas import Canvas
from game.window.paint.scene import Scene
from game.window.paint.solo_scene import SoloScene, Standing
from game.window.paint.style import GIANT
from game.window.paint.versus_scene import VersusScene
from game.window.screens.base import Host, Screen
from game.window.screens.overlay import Overlay
from game.window.screens.results import Results
from game.window.screens.settings import SettingsScreen

_FADE_SECONDS = 0.15


class GameScreen(Screen):
    """The `GameView` of its flow. A subclass gives it that flow and a scene."""

    flow: GameFlow
    scene: Scene

    def __init__(self, app: Host, flow: GameFlow) -> None:
        self.session = flow.session
        self.people = len(self.session.plan.people)
        super().__init__(app, flow, self._all_bindings())
        flow.open_settings = self._open_settings
        self._in_danger = False
        self.in_play = True
        self._overlay: Overlay | Results | None = None
        self._beat = 0

    @property
    def followed(self) -> list[FullView]:
        return [self.session.match.seats[seat] for seat in self.session.plan.people or [0]]

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        raise NotImplementedError

    def show_keys(self) -> None:
        """Gives the scene its legend."""
        raise NotImplementedError

    def _all_bindings(self) -> Bindings:
        bindings = self.session.bindings
        for person in range(max(1, self.people)):
            bindings = with_pad(bindings, self.session.pad_bindings, person)
        return bindings

    def _open_settings(self) -> None:
        settings = SettingsScreen(self.app, partial(self._leave_settings, self.menu.focus if self.menu else 0))
        settings.people = self.people  # so that each pad keeps its seat
        self.app.cover(settings)

    def _leave_settings(self, focus: int) -> None:
        self.app.uncover()
        self.session.take_settings(self.app.profile)
        self.bindings = self._all_bindings()
        self.show_keys()
        # A change of screen drops the colours of an edited mod.
        self.app.easel.recolor(edited_colors(self.session.match.book, self.session.plan.setup.rules))
        self.flow.pause()  # afresh, since its rows name keys
        if self.menu:
            self.menu.jump(focus)

    def overlay_for(self, dialog: Dialog) -> Overlay | Results:
        return Overlay.of(dialog, self.scene.board_right)

    def follow(self, events: list[Event], seconds: float) -> None:
        match = self.session.match
        self.scene.follow(events, seconds)
        self.app.sounds.follow(events, self.session.plan.people)
        was_in_danger, self._in_danger = (
            self._in_danger,
            any(in_danger(match.seats[seat]) for seat in self.session.plan.people),
        )
        if self._in_danger and not was_in_danger:
            self.app.sounds.play("danger")
        beat = self.flow.countdown
        if beat != self._beat:
            self._beat = beat
            self.app.sounds.play("count" if beat else "go")

    def paint(self, canvas: Canvas) -> None:
        scene, session = self.scene, self.session
        scene.chosen, scene.is_paused = self.app.profile.settings.display.statistics, session.paused
        scene.has_dialog_beside = isinstance(self._overlay, Overlay) and bool(self._overlay.beside)
        scene.hands = {seat: session.tallies[seat] for seat in session.plan.people}
        self.paint_scene(canvas, "Sound off" if self.app.profile.muted else "")
        if self._overlay:
            self._overlay.paint(canvas, 1 if canvas.still else min(1, self.flow.dialog_age / _FADE_SECONDS))
        elif self._beat:
            for well in self.scene.large_wells(canvas).values():
                canvas.text(
                    str(self._beat), well.rect.center_x, well.rect.center_y, GIANT, canvas.colors.text, "center"
                )

    def key_repeat(self, key: str) -> None:
        """A soft drop held into a pause or a top-out must not spin the menu."""

    def show_dialog(self, dialog: Dialog | None) -> None:
        self._overlay = self.overlay_for(dialog) if dialog else None
        self.menu = self._overlay.menu if self._overlay else None
        self.in_play = dialog is None

    def restyle(self, setup: Setup) -> None:
        self.scene.retitle(setup)
        self.app.easel.recolor(edited_colors(self.session.match.book, setup.rules))

    @property
    def shown_keys(self) -> Bindings:
        """Those of the device that was last used."""
        return for_device(self.bindings, self.app.inputs.by_pad)

    def key_for(self, action: str) -> str:
        return first_key(self.shown_keys, action)


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: Host, plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, SoloFlow(app, self, plan, saved=saved))
        rules, best = plan.setup.rules, self.session.previous_best
        self.scene = SoloScene(self.session.match, rules.name, subtitle(plan.setup))
        self.show_keys()
        self.page = self.scene.page
        self._best_marks = best.mark_ticks if best else []

    def show_keys(self) -> None:
        self.scene.legend = legend(self.session.plan.setup.rules, self.shown_keys)

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        session = self.session
        standing = Standing(session.best, session.leads, session.tally.marks, self._best_marks, session.ghost)
        self.scene.paint(canvas, standing, status)

    def overlay_for(self, dialog: Dialog) -> Overlay | Results:
        return Results(self.session, dialog) if self.session.match.over else super().overlay_for(dialog)


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: Host, make_flow: Callable[[GameView], VersusFlow]) -> None:
        super().__init__(app, flow := make_flow(self))
        self.scene = VersusScene(self.session.match, self.session.plan.names, flow.large_seats, {})
        self.page = self.scene.page
        self.show_keys()

    def show_keys(self) -> None:
        plan = self.session.plan
        keys = {seat: short_legend(plan.setup.rules, own) for seat, own in self.session.seat_keys.items()}
        if self.app.inputs.by_pad and plan.people:
            keys[plan.people[0]] = short_legend(plan.setup.rules, with_pad({}, self.session.pad_bindings, 0))
        self.scene.keys = keys

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        self.scene.paint(canvas, self.session.series, status)
