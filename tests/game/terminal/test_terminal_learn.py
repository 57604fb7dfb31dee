"""The Learn menu, the drill of the player's mistakes and the report."""

import shutil
import threading
import time

import pytest

from game.bots.compiler import SearchLoader
from game.coach.grades import BLUNDER, Kind, Reason, Verdict
from game.coach.grading.judge import Judge
from game.coach.outcome import Outcome
from game.coach.training.deck import DECK, INTERVALS, read_deck
from game.coach.training.lessons import learn_from
from game.profile.library import keep_own_name
from game.profile.results import accuracies
from game.ui.flows.mistakes import drill_mistakes
from game.ui.flows.report import ALL, IMPORTED, OWN, games_of
from tests.support import ROOT
from tests.support.desktop import wait_for
from tests.support.learning import blunder, lose, open_review, verdicts_for, wait_for_flow
from tests.support.menus import open_row
from tests.support.reports import stored
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player

NOW = 1000
TO_THE_WALL = LEFT * 5 + " "


@pytest.fixture
def player():
    return Player((80, 24))


@pytest.fixture
def drill(player, home):
    """Of two mistakes, whose replay is gone. Returns the placement of the first."""
    reader = lose(player)
    chosen = {at: blunder(reader.placements[at], loss=BLUNDER + 9 - at) for at in (1, 2)}
    learn_from(player.app.profile, reader, verdicts_for(reader, chosen), 0)
    shutil.rmtree(home / "replays")
    begin(player)
    return reader.placements[1]


def begin(player, now=NOW):
    drill_mistakes(player.app, player.app.go.show_learn, lambda: now)
    return wait_for_flow(player, "MistakeFlow")


def play(player, keys):
    player.send(keys)
    player.frames(3)


def schedule():
    return [(card.step, card.due - NOW) for card in read_deck(pytest.fail).cards]


def test_a_finished_review_fills_the_deck_that_the_menu_counts(player):
    reader = lose(player)
    open_row(player.app, "Learn")
    player.send(DOWN)
    assert "Review a game of yours" in player.text
    open_review(player, reader, {2: blunder(reader.placements[2])})
    player.app.go.show_learn("My mistakes")
    assert "1 due" in player.text
    player.send(ENTER)
    assert wait_for_flow(player, "MistakeFlow").session.position == reader.placements[2].position


def test_a_wrong_answer_shows_the_better_move_and_only_the_first_counts(player, drill):
    assert (player.session.position, "()" in player.text) == (drill.position, False)
    play(player, "h ")
    better = Outcome(player.session.book, drill.observation, blunder(drill).better)
    assert (player.app.current.flow.marks(), player.text.count("()")) == (better.cells, 4)
    assert player.seat.grid.rows == drill.position.rows and "10 minutes" in player.text
    player.send("r")
    play(player, TO_THE_WALL)
    assert "Solved" in player.text and schedule() == [(0, INTERVALS[0]), (0, -NOW)]


def test_solved_mistakes_wait_longer(player, drill):
    for _ in range(2):
        play(player, TO_THE_WALL)
        assert "Solved" in player.text
        player.send(ENTER)
    assert (player.app.message, schedule()) == ("You solved 2 of 2.", [(1, INTERVALS[1])] * 2)
    drill_mistakes(player.app, pytest.fail, lambda: NOW + 3600)
    assert player.app.message == "None is due. The next of 2 comes in 23 hours."


@pytest.mark.parametrize(
    ("verdict", "step"), [(Verdict(0.01, 50), 1), (Verdict(BLUNDER, 9, None, Reason("No.", Kind.GAP)), 0)]
)
def test_the_judge_grades_any_other_answer(player, drill, monkeypatch, verdict, step):
    monkeypatch.setattr(Judge, "judge", lambda *_: verdict)
    play(player, RIGHT * 5 + " ")
    assert schedule()[0] == (step, INTERVALS[step])


def test_a_mistake_can_be_dropped_and_one_that_cannot_be_set_up_is_passed_over(player, drill):
    with DECK.changing(pytest.fail) as deck:
        deck.cards[0] = deck.cards[0]._replace(position=drill.position._replace(piece="Q"))
    assert "2 OF 2" in (begin(player) and player.text)
    assert "cannot be set up" in player.app.profile.notices[0]
    player.send("p" + DOWN * 2 + ENTER)
    assert [card.position.piece for card in read_deck(pytest.fail).cards] == ["Q"]


def test_a_stored_deck_and_records_with_a_scale_open(home):
    shutil.copytree(ROOT / "tests/fixtures/drilled-home", home, dirs_exist_ok=True)
    player, deck = Player((80, 24)), read_deck(pytest.fail)
    assert [(card.position.pieces, card.step) for card in deck.cards] == [(1, 1), (2, 0)]
    assert len(deck.retired) == 1
    assert [(game.accuracy is not None, game.accuracy_scale) for game in player.app.profile.records.results()] == [
        (True, 1)
    ]
    begin(player)
    play(player, RIGHT * 5 + " ")
    assert read_deck(pytest.fail).cards[1].tries == 1 and player.app.profile.notices == []


@pytest.mark.parametrize(
    ("row", "flow"), [("Openers", "OpenerList"), ("Digging", "DrillWait"), ("Puzzles", "PuzzlePicker")]
)
def test_learn_leads_to_each_trainer_and_back_to_its_row(player, monkeypatch, row, flow):
    monkeypatch.setattr(SearchLoader, "ready", False)
    player.app.go.show_learn(row)
    player.send(ENTER)
    assert type(player.app.current.flow).__name__ == f"{flow}Flow"
    player.send(ESC)
    assert (player.app.current.flow.title, player.app.current.menu.focused.label) == ("Learn", row)
    player.send(ESC)
    assert player.app.current.menu.focused.label == "Learn"


def report(player):
    player.app.go.show_learn("My report")
    player.send(ENTER + ENTER)


def test_an_example_opens_its_review_at_that_move_and_comes_back(player):
    reader = lose(player)
    stored(reader.playback.replay, lambda at: {2: blunder(at[2], loss=BLUNDER + 1), 6: blunder(at[6])})
    report(player)
    flow = wait_for_flow(player, "ReportFlow")
    assert "Covering holes" in player.text
    player.send(RIGHT + DOWN + ENTER)
    assert wait_for_flow(player, "ReviewFlow").index == 6
    player.send(ESC)
    assert (player.app.current.flow, flow.row) == (flow, 1)
    for _ in flow.pages:
        player.send(RIGHT)
        assert "…" not in player.text
    player.send(ESC + ESC)
    assert "My mistakes" in player.text


def test_games_are_reviewed_for_the_report_and_that_can_be_stopped(player, monkeypatch):
    stored(lose(player).playback.replay)
    lose(player, seed=2)
    began, released, judge = threading.Event(), threading.Event(), Judge.judge
    monkeypatch.setattr(Judge, "judge", lambda *given: (began.set(), released.wait(20), judge(*given))[2])
    report(player)
    wait_for(lambda: player.frames(1) or began.is_set())
    assert "Reviewing game 1 of 1" in player.text
    work = player.app.current.flow
    player.send(ESC)
    released.set()
    work._job.result()
    assert "left out: 1 game." in " ".join(player.text.split())
    assert accuracies(player.app.profile.records.results()) == []
    report(player)
    assert len(wait_for_flow(player, "ReportFlow").report.games) == 2
    assert len(accuracies(player.app.profile.records.results())) == 1
    assert read_deck(pytest.fail).due(time.time())


def test_a_report_of_no_games_says_why(player):
    report(player)
    wait_for(lambda: player.frames(1) or "no game to report on" in player.text)
    assert type(player.app.current.flow).__name__ == "MenuPageFlow"


def test_the_sets_of_games_and_the_way_from_the_imported_page(player, cli, matches):
    lose(player)
    cli("import", *matches)
    assert games_of(IMPORTED, 9) == []
    keep_own_name("ada")
    assert [len(games_of(chosen, 9)) for chosen in (ALL, OWN, IMPORTED)] == [4, 1, 3]
    assert len(games_of(IMPORTED, 2)) == 2
    player.app.go.show_imported()
    player.send(UP * 3 + ENTER)
    assert "Imported" in player.text and "Latest" in player.text
    player.send(ESC)
    assert "3 rounds" in player.text
