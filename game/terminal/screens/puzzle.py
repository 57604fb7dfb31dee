"""Solving a puzzle."""

from game.session.plan import GamePlan
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.solo_scene import Figure, SoloScene
from game.terminal.paint.style import PLAIN
from game.terminal.screens.base import Host
from game.terminal.screens.game import GameScreen
from game.ui.flows.puzzle import PuzzleFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.puzzles import goal_text

_HINT = "Hint"


class _HintInDialog(PuzzleFlow):
    """There is no room for the hint beside the board."""

    def act(self, action: str | None) -> bool:
        puzzle = self.session.plan.setup.rules.puzzle
        if action != "hint" or not puzzle or self.session.match.over:
            return super().act(action)
        if self.dialog and self.dialog.title == _HINT:
            self.back()
        else:
            self.session.pause()
            self.show(
                Dialog(_HINT, [Action("Back", self.back, "Esc")], [(puzzle.hint or "There is none.", Tone.PLAIN)])
            )
        return True

    def ways_out(self) -> list[Action]:
        hint = [] if self.session.match.over else [self.bound(_HINT, "hint")]
        return [*hint, *super().ways_out()]


class PuzzleScreen(GameScreen):
    scene: SoloScene

    def __init__(self, app: Host, plan: GamePlan) -> None:
        super().__init__(app, _HintInDialog(app, self, plan))
        self.scene = SoloScene(self.session.match)
        self.smallest = self.scene.smallest

    def paint_scene(self, canvas: Canvas) -> None:
        rules, key = self.session.plan.setup.rules, self.key_for("hint")
        notes = [Figure("Goal", goal_text(rules.goal), PLAIN), *[Figure(_HINT, f"Press {key}", PLAIN)] * bool(key)]
        self.scene.paint(canvas, rules.name, notes, self.legend())
