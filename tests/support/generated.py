"""Plays a generated drill's solution with real presses."""

from dataclasses import replace

from components.commands import Button
from game.api.pressing import press_through
from game.coach.training.generated.drill import drill_rules
from game.loading.document import Document
from game.loading.setup import load_setup
from systems.bot.router import Router
from systems.bot.tables import Tables


def rules_for_drills(name="modern", changes=()):
    settings = [Document.from_setting(*each) for each in dict(changes).items()]
    return drill_rules(load_setup(name, "practice", settings, seats=1).rules)


def play_steps(match, steps):
    """In a match that has no gravity."""
    router, seat = Router(Tables(match.book, "survival")), match.seats[0]
    for step in steps:
        assert not match.over
        if seat.piece != step.move.piece:
            match.tap(Button.HOLD)
            match.step()
        seen = seat.observation()
        presses = router.presses(seen._replace(stage=replace(seen.stage, gravity=0)), step.move)
        assert presses
        rules = match.rules
        assert presses[-1] is Button.HARD_DROP or rules.drop.soft_locks or not rules.drop.hard, "it would never lock"
        press_through(match, 0, [*presses, Button.SOFT_DROP])  # which locks it, where there is no hard drop
