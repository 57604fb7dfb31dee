"""Generated drills: their menu rows, the wait for the first, and playing one."""

from collections.abc import Callable, Sequence
from functools import partial

from components.commands import Ending
from components.lock import Spin
from components.piece import Cell
from game.coach.training.generated.course import Course
from game.coach.training.generated.drill import Drill, Step, Topic, drill_rules, obstacle
from game.coach.training.practice import PracticeSession
from game.loading.rules import DEFAULT_RULES, PRACTICE_MODE
from game.loading.setup import Setup, load_setup
from game.session.plan import GamePlan
from game.ui.choices import with_chosen
from game.ui.flows.game import GameView
from game.ui.flows.training import TrainingFlow
from game.ui.menu import Action, Choice, Dialog, Tone
from game.ui.puzzles import goal_text
from game.ui.shell import Shell

_ABOUT = {
    Topic.PERFECT_CLEARS: "Finish a perfect clear, with two to six pieces.",
    Topic.DIGGING: "Clear rows of garbage with few pieces.",
    Topic.SPINS: "Make a spin, and then build its slot first.",
}


def drill_rows(app: Shell, back: Callable[[], None]) -> list[Action]:
    """A row for each kind of drill, under the rules that the menu shows."""
    return [
        Action(topic, partial(app.guarded, partial(_begin, app, topic, back)), about=_ABOUT[topic]) for topic in Topic
    ]


def _begin(app: Shell, topic: Topic, back: Callable[[], None]) -> None:
    catalog = app.choices.solo
    source = catalog.setup.recipe.rules if catalog.setup and catalog.setup.recipe else catalog.rules or DEFAULT_RULES
    chosen = with_chosen(load_setup(source, PRACTICE_MODE, seats=1), catalog.chosen)
    rules = drill_rules(chosen.rules)
    if reason := obstacle(topic, rules):
        _refuse(app, topic, reason, back)
    else:
        setup = chosen._replace(rules=rules, mode_title=topic.value, recipe=None)
        Sitting(app, Course(topic, rules), setup, back).go_on()


def _refuse(app: Shell, topic: Topic, reason: str, back: Callable[[], None]) -> None:
    app.go.ask(Dialog(topic.value, [Action("Back", back)], [(reason, Tone.PLAIN)]))


class Sitting:
    """Leads from one drill to the next."""

    def __init__(self, app: Shell, course: Course, setup: Setup, back: Callable[[], None]) -> None:
        self.app, self.course, self.setup, self.back = app, course, setup, back

    @property
    def ready(self) -> bool:
        return self.app.search_loader.ready and self.course.ready

    def go_on(self) -> None:
        course = self.course
        if not self.ready:
            self.app.go.train(partial(DrillWaitFlow, self))
        elif drill := course.take():
            self.app.go.train(partial(DrillFlow, self, drill, course.level, False))
        else:
            _refuse(self.app, course.topic, f"No such drill could be found under {course.rules.name} rules.", self.back)


class DrillSession(PracticeSession):
    def close(self, abandoned: bool = False) -> None:
        """A few pieces are not worth a replay."""


class DrillWaitFlow(TrainingFlow):
    """An empty board, until the search is loaded and has made a drill."""

    session_type = DrillSession
    legend_actions = ()

    def __init__(self, sitting: Sitting, view: GameView) -> None:
        super().__init__(sitting.app, view, GamePlan(sitting.setup))
        self._sitting = sitting

    def advance(self, seconds: float) -> None:
        sitting, loader = self._sitting, self.app.search_loader
        self.dialog_age += seconds
        if sitting.ready:
            sitting.go_on()
        elif loader.error:
            _refuse(self.app, sitting.course.topic, f"The bot cannot be started: {loader.error}", sitting.back)
        elif not self.dialog or self.dialog.lines[0][0] != self._progress:
            cancel = Action("Cancel", sitting.back, "Esc")
            self.dialog = Dialog(sitting.course.topic.value, [cancel], [(self._progress, Tone.PLAIN)])
            self.view.show_dialog(self.dialog)

    @property
    def _progress(self) -> str:
        compilation = self.app.search_loader.compilation
        return f"Preparing the bot… {compilation.progress:.0%}" if compilation else "Dealing…"

    def key_down(self, key: str, action: str | None) -> bool:
        return False

    def act(self, action: str | None) -> bool:
        return False

    def back(self) -> None:
        self._sitting.back()

    def interrupt(self, reason: str = "") -> None:
        """There is nothing to pause."""


class DrillFlow(TrainingFlow):
    """While it is `guided`, the marks show the solution piece by piece."""

    session_type = DrillSession

    def __init__(self, sitting: Sitting, drill: Drill, level: int, guided: bool, view: GameView) -> None:
        plan = GamePlan(sitting.setup._replace(rules=drill.rules), position=drill.position, back=("Back", sitting.back))
        super().__init__(sitting.app, view, plan)
        self.drill, self.course, self._sitting = drill, sitting.course, sitting
        self._level, self._guided = level, guided

    def notes(self) -> dict[str, str]:
        course = self.course
        notes = {f"Level {self._level + 1}": goal_text(self.drill.rules.goal)}
        if self._guided and (advice := self._advice()):
            return notes | {"Solution": advice}
        return notes | {"Solved": f"{course.solved} of {course.tried}", "Streak": str(course.streak)}

    def marks(self) -> Sequence[Cell]:
        return step.cells if self._guided and (step := self._next_step()) else ()

    def act(self, action: str | None) -> bool:
        if action == "hint":
            self._show_solution()
        return action in ("hint", "review") or super().act(action)

    def back(self) -> None:
        self._sitting.back() if self.session.match.over else super().back()

    def restart(self, plan: GamePlan) -> None:
        self._again(guided=False)

    def tools(self) -> list[Action | Choice]:
        level = Choice("Next level", lambda: str(self.course.level + 1), self.course.step_level)
        return [self.bound("Solution", "hint"), Action("Next drill", self._skip), level]

    def ways_out(self) -> list[Action]:
        return [Action("Back", self._sitting.back), self.bound("Quit", "quit")]

    def result(self) -> Dialog:
        course, solved = self.course, self.session.seat.ending is Ending.GOAL
        course.count(solved)
        again, onward = self.bound("Try again", "restart"), Action("Next drill", self._sitting.go_on)
        rows = [onward, again] if solved else [again, self.bound("Solution", "hint"), onward]
        lines = [(f"On to level {course.level + 1}", Tone.TRIUMPH)] * (solved and course.level > self._level)
        leave = Action("Back", self._sitting.back, "Esc")
        return Dialog("Solved!" if solved else "Not yet", [*rows, leave], lines, spares_board=True)

    def _next_step(self) -> Step | None:
        """None once the player has left the solution."""
        seat, steps = self.session.seat, self.drill.solution
        if seat.pieces >= len(steps) or not (position := seat.position()):
            return None
        step, swap = steps[seat.pieces], position.held or next(iter(position.previews), None)
        at_hand = (position.piece, swap if seat.observation().can_hold else None)
        return step if step.grid.bits == seat.grid.bits and step.move.piece in at_hand else None

    def _advice(self) -> str:
        if not self.session.position:
            return ""
        if not (step := self._next_step()):
            return f"You have left it. {self.view.key_for('hint') or 'The pause menu'} starts it again."
        text = f"{'Put' if step.move.spin is Spin.NONE else 'Spin'} the {step.move.piece} onto the marks."
        return text if step.move.piece == self.session.seat.piece else f"Hold first. {text}"

    def _show_solution(self) -> None:
        self.course.count(False)
        if self.session.match.over or not (self.session.settled() and self._next_step()):
            self._again(guided=True)
        else:
            self._guided = bool(self.dialog) or not self._guided
            self.resume()

    def _again(self, guided: bool) -> None:
        self._give_up()
        self.app.go.train(partial(DrillFlow, self._sitting, self.drill, self._level, guided))

    def _skip(self) -> None:
        self._give_up()
        self._sitting.go_on()

    def _give_up(self) -> None:
        """Before any piece is placed, it costs nothing."""
        if self.session.seat.pieces:
            self.course.count(False)
