"""One sitting of drills: the tally, the level, and the next drills, which are made ahead on a thread."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import TYPE_CHECKING

from components.ruleset import Ruleset
from game.coach.training.generated.drill import LEVELS, Drill, Topic

if TYPE_CHECKING:
    from game.coach.training.generated.generator import Generator

_IN_A_ROW = 2


class Course:
    """Two drills solved in a row raise the level, and two missed lower it. Only a drill's first try counts."""

    def __init__(self, topic: Topic, rules: Ruleset, seed: int | None = None) -> None:
        self.topic, self.rules = topic, rules
        self.level = self.solved = self.tried = self.streak = 0
        self.levels = len(LEVELS[topic])
        self._run = 0
        """Drills solved in a row at this level, or below 0, missed."""
        self._counted = False
        self._random = Random(secrets.randbits(32) if seed is None else seed)
        self._ahead: dict[int, Future[Drill | None]] = {}
        self._generator: Generator | None = None
        # At the usual priority: it runs Python, and would keep the GIL from a frame while it waited its turn.
        self._thread = ThreadPoolExecutor(1, "drills")

    def count(self, solved: bool) -> None:
        if self._counted:
            return
        self._counted = True
        self.tried += 1
        self.solved += solved
        self.streak = self.streak + 1 if solved else 0
        self._run = max(self._run, 0) + 1 if solved else min(self._run, 0) - 1
        if abs(self._run) == _IN_A_ROW:
            self.step_level(1 if solved else -1)

    def step_level(self, step: int) -> None:
        self.level, self._run = max(0, min(self.level + step, self.levels - 1)), 0

    @property
    def ready(self) -> bool:
        """Whether `take` would not wait. The search must be loaded."""
        return self._order(self.level).done()

    def take(self) -> Drill | None:
        """The next drill, or None if these rules yield none."""
        drill = self._order(self.level).result()
        del self._ahead[self.level]
        self._counted = False
        for level in (self.level, self.level + 1, self.level - 1) if drill else ():
            if 0 <= level < self.levels:
                self._order(level)
        return drill

    def _order(self, level: int) -> Future[Drill | None]:
        if level not in self._ahead:
            self._ahead[level] = self._thread.submit(self._make, level, self._random.getrandbits(32))
        return self._ahead[level]

    def _make(self, level: int, seed: int) -> Drill | None:
        from game.coach.training.generated.generator import Generator

        self._generator = self._generator or Generator(self.topic, self.rules)
        return self._generator.make(level, seed)
