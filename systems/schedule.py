"""The order in which systems run, every tick."""

import esper

from systems.goal import GoalSystem
from systems.gravity import GravitySystem
from systems.input import InputSystem
from systems.lock_delay import LockDelaySystem
from systems.scoring import ScoringSystem
from systems.spawn import SpawnSystem
from systems.world import Rulebook, System

SCHEDULE: tuple[type[System], ...] = (
    InputSystem,
    GravitySystem,
    LockDelaySystem,
    ScoringSystem,
    SpawnSystem,
    GoalSystem,
)


def install_systems(book: Rulebook) -> None:
    """Adds the schedule to the current esper world."""
    for position, system in enumerate(SCHEDULE):
        esper.add_processor(system(book), priority=-position)
