"""Generated drills, from their menu rows."""

import pytest

from game.coach.training.generated.course import Course
from game.coach.training.generated.generator import Generator
from game.ui.flows.drills import DrillFlow, DrillWaitFlow, drill_rows
from tests.support.desktop import wait_for
from tests.support.generated import play_steps
from tests.support.terminal import ENTER, ESC, Player


def opened(label, rules="modern"):
    player = Player((80, 24))
    catalog = player.app.choices.solo
    while catalog.rules != rules:
        catalog.step_rules(1)
    next(row for row in drill_rows(player.app, player.app.go.show_puzzles) if row.label == label).run()
    return player


def waited(player):
    wait_for(lambda: player.frames(1) or not isinstance(player.app.current.flow, DrillWaitFlow), 30)
    return player.app.current.flow


def solve(player):
    play_steps(player.session.match, player.app.current.flow.drill.solution)
    player.frames(40)


def miss(player):
    player.top_out()
    assert "Not yet" in player.text


@pytest.mark.parametrize("label", ["Perfect clears", "Digging", "Spins"])
def test_two_solved_lead_to_the_next_level(label, home):
    player = opened(label)
    for number in (1, 2):
        waited(player)
        assert "LEVEL 1" in player.text
        solve(player)
        assert "Solved!" in player.text
        assert player.app.current.flow.notes()["Solved"] == f"{number} of {number}"
        player.send(ENTER)
    assert waited(player).notes()["Streak"] == "2"
    assert "LEVEL 2" in player.text
    assert not list(home.rglob("*.swr"))


def test_a_miss_can_be_retried_but_counts_once():
    player = opened("Spins")
    drill = waited(player).drill
    miss(player)
    player.send(ENTER)
    assert player.session.position == drill.position
    solve(player)
    assert player.app.current.flow.notes()["Solved"] == "0 of 1"
    player.send(ESC)
    assert "solved" in player.text, "the list of puzzles, which was the way back"


def test_the_hint_key_shows_the_solution_step_by_step_and_starts_again_if_it_was_left():
    player = opened("Digging")
    flow = waited(player)
    steps = flow.drill.solution
    assert not flow.marks()
    player.send("h")
    assert flow.marks() == steps[0].cells
    play_steps(player.session.match, steps[:1])
    assert flow.marks() == steps[1].cells
    flow.session.change(flow.session.position._replace(rows=()))
    assert not flow.marks()
    assert flow.notes()["Solution"] == "You have left it. H starts it again."
    player.send("h")
    assert player.app.current.flow.marks() == steps[0].cells
    assert (flow.course.solved, flow.course.tried) == (0, 1)


def test_they_follow_the_rules_of_the_menu():
    player = opened("Perfect clears", "four-wide")
    assert isinstance(waited(player), DrillFlow)
    assert player.seat.grid.width == 4
    refusal = opened("Spins", "classic").app.current.flow.dialog.lines[0][0]
    assert refusal == "Nothing counts as a spin under Classic rules."


def test_rules_that_yield_no_drill_are_told_so(monkeypatch):
    monkeypatch.setattr(Generator, "make", lambda *_: None)
    assert waited(opened("Digging")).dialog.lines[0][0] == "No such drill could be found under Modern rules."


def test_the_wait_can_be_left(monkeypatch):
    monkeypatch.setattr(Course, "ready", False)
    player = opened("Digging")
    player.frames(1)
    assert "Dealing" in player.text
    player.send(ESC)
    assert "solved" in player.text
