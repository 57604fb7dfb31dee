"""The order in which systems run, every tick."""

import esper

from systems.ai import AISystem, Planner
from systems.garbage import GarbageSystem
from systems.goal import GoalSystem
from systems.gravity import GravitySystem
from systems.input import InputSystem
from systems.lock_delay import LockDelaySystem
from systems.mechanics.rulebook import Rulebook
from systems.scoring import ScoringSystem
from systems.spawn import SpawnSystem
from systems.world import Seat


def install_systems(book: Rulebook, planners: dict[int, Planner]) -> None:
    """Adds the schedule to the current esper world."""
    schedule = (
        InputSystem(book),
        GravitySystem(book),
        LockDelaySystem(book),
        ScoringSystem(book),
        GarbageSystem(book),
        SpawnSystem(book),
        GoalSystem(book),
        AISystem(book, planners),
    )
    for position, system in enumerate(schedule):
        esper.add_processor(system, priority=-position)


def begin_at_once(book: Rulebook, seats: list[Seat]) -> None:
    """With no countdown, a game opens with its board fed and a piece in play, though no tick has passed."""
    for system in (GarbageSystem, SpawnSystem):
        system(book).process(seats, [])
    for seat in seats:
        seat.garbage.feed_elapsed = 0
