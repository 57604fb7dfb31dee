"""What the search says is what the match does."""

import random
from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from components.bot import Pace
from components.commands import ButtonEvent, SendGarbage, SetBoard
from game import events, load_rules
from game.bots.entrant import load_bot
from game.bots.planner import BotPlanner
from game.engine.match import Match
from systems.bot.router import Router
from systems.bot.tables import SPINS, Tables
from systems.bot.thinker import Thinker
from systems.mechanics.awards import clear_points
from systems.mechanics.rulebook import Rulebook
from tests.support.games import rubble
from tests.support.rulesets import rulesets, seeds

MAX = load_bot("max")


class WanderingPolicy:
    """Takes any move that the search offers, the odd ones most often."""

    choice = None

    def __init__(self, tables, chance):
        self.thinker, self.chance = Thinker(tables, MAX, MAX.weights.default), chance

    def choose(self, observation, live):
        choices = self.thinker.think(observation, nodes=200, most=4096).choices
        odd = [choice for choice in choices if choice.clear.lines or choice.clear.spin != "none"]
        lowest = sorted(choices, key=lambda choice: choice.target.pose.y)[:3]
        self.choice = self.chance.choice(self.chance.choice([odd or lowest, lowest, choices]))
        return [self.choice.target]


class Presses(Counter):
    """A listener that counts them by tick."""

    now = 0

    def hear(self, seat, command, at):
        self[self.now] += isinstance(command, ButtonEvent) and command.pressed

    def before_tick(self):
        self.now += 1

    def __bool__(self):
        return True


@settings(max_examples=200)
@given(rulesets, seeds, st.sampled_from([1, 1, 3]), st.sampled_from([1, 4, 60]))
def test_every_planned_path_locks_where_and_scores_what_the_search_said(rules, seed, spacing, pace):
    chance, tables = random.Random(seed), Tables(Rulebook(rules), "attack")
    policy, router = WanderingPolicy(tables, chance), Router(tables)
    planner = BotPlanner(policy, router, Pace(pieces_per_second=pace, ticks_per_press=spacing), live=False)
    match = Match(rules, seed, planners={0: planner}, countdown=1)
    match.send(SetBoard(rubble(rules, chance)))
    view, checked, match.listener = match.seats[0], 0, Presses()
    while not match.over and view.pieces < 14:
        if chance.random() < 0.004:
            match.send(SendGarbage(1, chance.randrange(rules.board.width)))
        choice, level, attack = policy.choice, view.level, view.attack
        happened = match.step()
        for lock in (event for event in happened if isinstance(event, events.Locked)):
            clear, checked = choice.clear, checked + 1
            assert (sorted(lock.cells), view.last_clear) == (sorted(router.cells(choice.target)), clear)
            points = sum(event.points for event in happened if isinstance(event, events.Cleared) and not event.cascade)
            assert points == clear_points(rules, clear, level, view.level) or rules.scoring.system == "arcade"
            index = (SPINS.index(clear.spin), clear.lines, int(clear.back_to_back), int(clear.perfect), clear.combo)
            assert view.attack - attack == tables.rules["attack"][index] + rules.attack.cascade * clear.cascaded * (
                not clear.perfect
            )
    assume(view.pieces)  # a game that ends before its first lock shows nothing
    assert (checked, max(match.listener.values(), default=0) <= 1) == (view.pieces, True)


def test_at_twenty_rows_a_tick_a_wall_cuts_the_board_in_two():
    def columns(level):
        match = Match(load_rules(), queue="O", level=level, countdown=1)
        match.send(SetBoard(("..#.......",) * 6))
        match.step()
        seat = match.seats[0]
        return set(Router(Tables(seat.book, "attack")).landings(seat.observation(), hold=False)["x"].tolist())

    assert (columns(1), columns(19)) == (set(range(9)), set(range(3, 9)))


def test_an_observation_hides_what_a_player_cannot_see():
    def observation(seed, hole):
        match = Match(load_rules(), seed, "T I O L J S")
        match.send(SendGarbage(2, hole))
        return match.seats[0].observation()

    assert repr(observation(1, 0)) == repr(observation(2, 9))
