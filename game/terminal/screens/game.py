"""How a game in play looks, solo or versus."""

from collections.abc import Callable, Sequence
from functools import partial

from components.events import Event
from game.loading.setup import Setup
from game.profile.figures import choices_text
from game.session.plan import GamePlan
from game.session.session import SavedGame
from game.terminal.key_codes import stand_ins, usable
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import FOCUS, GOOD, STRONG
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.base import Host, Screen
from game.terminal.screens.overlay import Overlay
from game.terminal.screens.settings import SettingsScreen
from game.ui.captions import subtitle
from game.ui.flows.game import GameFlow, GameView, SoloFlow
from game.ui.flows.versus import VersusFlow
from game.ui.menu import Dialog, Tone
from game.ui.panel import Reading
from game.ui.staging import edited_colors
from game.ui.statistics import ghost_reading
from game.ui.wording import LEGEND_ACTIONS, legend, short_legend


class GameScreen(Screen):
    """The `GameView` of its flow. A subclass gives it that flow and a scene."""

    flow: GameFlow
    scene: SoloScene | VersusScene

    def __init__(self, app: Host, flow: GameFlow) -> None:
        self.session = flow.session
        super().__init__(app, flow, self.session.bindings)
        self.in_play = True
        self.stand_ins = flow.stand_ins = stand_ins(self.session.seat_keys.values())
        self._overlay: Overlay | None = None
        flow.open_settings = self._open_settings

    def _open_settings(self) -> None:
        self.app.cover(SettingsScreen(self.app, partial(self._leave_settings, self.menu.focus if self.menu else 0)))

    def _leave_settings(self, focus: int) -> None:
        self.app.uncover()
        self.session.take_settings(self.app.profile)
        self.bindings = self.session.bindings
        self.stand_ins = self.flow.stand_ins = stand_ins(self.session.seat_keys.values())
        self.flow.pause()  # afresh, since its rows name keys
        if self.menu:
            self.menu.jump(focus)

    def paint_scene(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def overlay_for(self, dialog: Dialog) -> Overlay:
        if dialog.recalls_keys and len(self.session.plan.people) == 1:
            return Overlay.of(dialog, [row for row in self.legend() if row[0] not in ("Pause", "Restart", "Quit")])
        return Overlay.of(dialog)

    @property
    def other_actions(self) -> Sequence[str]:
        """Those that the legend lists after the buttons."""
        return LEGEND_ACTIONS

    @property
    def retreat(self) -> Callable[[], None] | None:
        return self.app.go.show_home if self.flow.countdown else None

    def advance(self, seconds: float) -> None:
        for seat in self.session.plan.people:
            finesse = self.session.tallies[seat].finesse
            finesse.hands = finesse.hands._replace(slide=self.app.reports_releases)  # else a held key is a row of taps
        super().advance(seconds)

    def legend(self) -> list[tuple[str, str]]:
        """Each action, with its keys."""
        bindings = usable(self.bindings, self.app.reports_releases, self.stand_ins)
        return [
            (title, " ".join(keys[:2]))
            for title, keys in legend(self.session.match.rules, bindings, self.other_actions)
        ]

    def follow(self, events: list[Event], seconds: float) -> None:
        for event in events:
            self.scene.wells[event.seat].observe(event)

    def paint(self, canvas: Canvas) -> None:
        self.paint_scene(canvas)
        if self._overlay:
            self.paint_overlay(canvas, self._overlay)
        elif self.flow.countdown and not self.session.match.rules.puzzle:
            for frame in self.scene.frames(canvas):
                canvas.text(f"  {self.flow.countdown}  ", frame.center_x, frame.center_y, FOCUS, "center")

    def paint_overlay(self, canvas: Canvas, overlay: Overlay) -> None:
        frames = self.scene.frames(canvas)
        over = frames[0] if len(frames) == 1 and not (overlay.block or overlay.duel) else canvas.area
        if self.flow.dialog and self.flow.dialog.spares_board and canvas.width >= over.right + over.width:
            over = over._replace(x=over.right)
            canvas.fill(over._replace(width=canvas.width - over.x))  # or halves of the panels would stick out
        else:
            canvas.fade()
        overlay.paint(canvas, over)

    def key_repeat(self, key: str) -> None:
        """The engine repeats a held direction, and a soft drop held into a top-out must not spin the menu."""

    def show_dialog(self, dialog: Dialog | None) -> None:
        self._overlay = self.overlay_for(dialog) if dialog else None
        self.menu = self._overlay.menu if self._overlay else None
        self.in_play = dialog is None

    def restyle(self, setup: Setup) -> None:
        for well in self.scene.wells:
            well.edited_colors = edited_colors(self.session.match.book, setup.rules)


class SoloScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: Host, plan: GamePlan, saved: SavedGame | None = None) -> None:
        super().__init__(app, SoloFlow(app, self, plan, saved=saved))
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest

    def paint_scene(self, canvas: Canvas) -> None:
        session, setup = self.session, self.session.plan.setup
        best, lit = Reading("", "Best", session.best), GOOD if session.leads else STRONG
        figures = [Figure(*each[1:], lit if each is best else STRONG) for each in self.scene.panel.in_play(best)]
        if session.ghost:
            reading, lead = ghost_reading(session.ghost, session.match.seats[0])
            figures.insert(2, Figure("Ghost", reading.text, GOOD if lead >= 0 else STRONG))
        self.scene.paint(canvas, f"{subtitle(setup)} · {setup.rules.name}", figures, self.legend(), self.in_play)

    def paint_overlay(self, canvas: Canvas, overlay: Overlay) -> None:
        """Where there is room, the result leaves the last board in sight."""
        if self.session.match.over and (aside := self.scene.aside(canvas)):
            canvas.fill(aside)
            overlay.paint(canvas, aside)
        else:
            super().paint_overlay(canvas, overlay)

    def overlay_for(self, dialog: Dialog) -> Overlay:
        session = self.session
        if not session.match.over:
            return super().overlay_for(dialog)
        results = self.scene.panel.results(session.tally, session.recorder.replay())
        choices = [(text, Tone.QUIET)] if (text := choices_text(session.match.rules.options)) else []
        return Overlay.of(dialog._replace(lines=[*choices, *dialog.lines]), [each[1:] for each in results])


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: Host, make_flow: Callable[[GameView], VersusFlow]) -> None:
        super().__init__(app, flow := make_flow(self))
        self.scene = VersusScene(self.session.match, self.session.plan.names, flow.large_seats)
        self.smallest = self.scene.smallest

    def paint_scene(self, canvas: Canvas) -> None:
        self.scene.paint(canvas, self.session.series, {seat: self._hints(seat) for seat in self.session.seat_keys})

    def _hints(self, seat: int) -> list[tuple[str, str]]:
        """Those that are hardest to guess come first, since not all may fit."""
        own = usable(self.session.seat_keys[seat], self.app.reports_releases, self.stand_ins)
        keys = {title: key.replace("  ", " ") for key, title in short_legend(self.session.match.rules, own)}
        return [(keys[title], title) for title in ("Hold", "Turn", "Drop", "Move", "Soft") if title in keys]
