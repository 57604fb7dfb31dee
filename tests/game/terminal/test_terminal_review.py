"""What the review shows of verdicts that are made up."""

import pytest

from components.lock import Spin
from components.piece import Pose
from components.pilot import Target
from game.bots.compiler import SearchLoader
from game.coach.grades import Kind, Reason, Verdict
from game.coach.outcome import Outcome
from game.coach.store import stored_review
from game.engine.match import Match
from game.loading.document import Document
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.ui.flows.records import cells_of
from game.ui.review_boards import diagram_of, line_of
from tests.support.desktop import wait_for
from tests.support.learning import LONGEST_REASON, blunder, lose, open_review, wait_for_flow, wordy
from tests.support.terminal import ENTER, ESC, LEFT, RIGHT, UP, Player


@pytest.fixture
def player():
    return Player((80, 24))


def test_a_stored_review_needs_the_bot_only_for_a_retry_or_a_line(player, monkeypatch):
    reader = lose(player)
    monkeypatch.setattr(SearchLoader, "ready", False)
    flow = open_review(player, reader, {3: blunder(reader.placements[3])})
    assert all(text in player.text for text in ("Move 4 of", "Blunder", "30% to win", "A fault: hole."))
    for key in "r ":
        player.send(key)
        assert "Preparing the bot" in player.text
        player.send(ESC)
        assert (player.app.current.flow, flow.playing_line) == (flow, False)


def test_a_review_is_stored_as_it_finishes(player):
    reader = lose(player)
    player.app.go.review(reader.playback.afresh())
    flow = wait_for_flow(player, "ReviewFlow")
    wait_for(lambda: player.frames(1) or len(flow.verdicts) == len(reader.placements))
    assert list(stored_review(reader.playback.replay, 0).verdicts) == flow.verdicts


def test_keys_go_round_praise_and_misdrops(player):
    reader = lose(player)
    praised = Verdict(0, 70, praise="A hard find.", book="DT cannon")
    flow = open_review(player, reader, {1: praised, 5: praised, 3: blunder(reader.placements[3], misdrop=True)})
    assert "Misdrop " in player.lines[2] and "Blunder" not in player.text
    visited = [player.send("4") or flow.index for _ in range(3)]
    assert visited == [5, 1, 5]
    assert all(text in player.text for text in ("Well played", "DT cannon. A hard find.", "4 Well played 2"))
    player.send("5")
    assert flow.index == 3
    player.send("7")
    assert (flow.index, player.app.message) == (3, "Finesse faults: none.")


def test_a_pause_and_extra_presses_are_shown_and_one_key_away(player):
    player.start()
    for number in range(6):
        player.frames(120 if number == 2 else 6)
        player.send((LEFT + RIGHT) * (number == 4) + " ")
    while not player.session.match.over:
        player.frames(6)
        player.send(" ")
    player.frames(40)
    player.send("v")
    flow = wait_for_flow(player, "ReviewFlow")
    wait_for(lambda: player.frames(1) or flow.review.finished)
    player.frames(1)
    player.send("6")
    assert (flow.index, "2.0 s" in player.lines[0]) == (2, True)
    player.send("7")
    assert (flow.index, "2 extra" in player.lines[0]) == (4, True)


def test_a_reason_down_the_line_is_marked_there(player):
    reader = lose(player)
    placement = reader.placements[0]
    onward = Target(placement.observation.previews[0], False, Pose(0, 0, 5), Spin.NONE)
    reason = Reason("Later.", Kind.PLAN, ((9, 9),), on_better=True, later=1)
    flow = open_review(player, reader, {0: blunder(placement)._replace(reason=reason, lines=((), (onward,)))})
    own, better = flow.sides()
    assert (own.marks, better.marks, len(better.followers)) == ((), ((9, 9),), 1)
    assert "".join(line[24:44] for line in player.lines[2:22]).count(" 1") == 4 and "()" in player.text
    player.send(" ")
    assert flow.sides()[1].marks == ()
    player.frames(20)
    assert (flow.sides()[1].outcome.move, flow.sides()[1].marks) == (onward, ((9, 9),))


@pytest.mark.parametrize("is_bots", [True, False])
def test_the_lines_that_a_reason_counts_are_those_that_are_played_out(player, is_bots):
    reader = lose(player)
    placement = reader.placements[0]
    own, onward = (Target(placement.observation.previews[0], False, Pose(0, x, 5), Spin.NONE) for x in (0, 1))
    flow = open_review(player, reader, {0: blunder(placement)._replace(lines=((own,) * is_bots, (onward,)))})
    player.send(" ")
    player.frames(20)
    assert [side.outcome.move for side in flow.sides()] == [own if is_bots else reader.placements[1].move, onward]
    assert (flow.sides()[0].title == "The bot goes on") == is_bots


def test_a_diagram_leaves_cleared_rows_in_place():
    changes = {"start.board": ["##########"[:6] + "....", "#########."], "start.queue": ["I", "O", "O"]}
    match = Match(load_setup(settings=[Document.from_setting(*each) for each in changes.items()]).rules)
    match.step()
    first = Outcome(match.book, match.seats[0].observation(), Target("I", False, Pose(0, 6, 1), Spin.NONE))
    line = line_of(match.book, first, [Target("O", False, Pose(0, 0, 1), Spin.NONE)])
    side = diagram_of("", line, 1, ((9, 0), (5, 1)))
    assert (first.rows, side.outcome) == ((1,), first)
    assert (sorted(side.followers[0].cells), side.marks) == ([(0, 2), (0, 3), (1, 2), (1, 3)], ((9, 0), (5, 2)))


def test_versus_shows_the_other_board_and_the_turn(player):
    reader = lose(player, mode="versus", seats=2, key=UP)
    loser = 1 - reader.playback.match.winner
    reader = type(reader)(reader.playback.afresh(), loser)
    reader.load(10**6)
    chances = {index: Verdict(0, 95 if index < 4 else 5) for index in range(len(reader.placements))}
    flow = open_review(player, reader, chances)
    player.send("0")
    assert (flow.index, flow.opponent.seen) == (4, reader.placements[4].rival)
    assert "0 Turning point" in player.text and flow.opponent.name in player.lines[8]
    top, _, bottom, _ = (line[46:].rstrip() for line in player.lines[19:23])
    assert top.split() == ["Win", "100%", "⎺" * 4] and bottom.startswith("      0%     ⎽")


def test_an_accuracy_from_an_earlier_grading_is_kept_out_of_the_trend(player):
    lose(player)
    records = player.app.profile.records
    (old,) = records.results()
    records.add(old._replace(accuracy=12.0))
    flow = open_review(player, lose(player, seed=2), {})
    assert flow.trend == [100]
    assert sorted(cells_of(game)["Accuracy"] for game in Profile().records.results()) == ["(12%)", "100%"]
    for game in records.results():
        records.add(game._replace(accuracy=None, accuracy_scale=0))  # as another copy saves it, knowing no review
    assert sorted(cells_of(game)["Accuracy"] for game in Profile().records.results()) == ["(12%)", "100%"]


def shown_words(player, left=0):
    return " ".join(" ".join(line[left:] for line in player.lines).replace("│", " ").split())


@pytest.mark.parametrize("seats", [1, 2])
def test_the_longest_reason_is_shown_whole(player, seats):
    reader = lose(player, mode="versus" if seats > 1 else "marathon", seats=seats, key="w" if seats > 1 else " ")
    open_review(player, reader, {3: wordy(reader.placements[3])})
    assert LONGEST_REASON in shown_words(player, 46)
    assert "1 Move 4 blunder" in player.text
    player.send(RIGHT)
    assert "Win 100%" in player.text


def test_the_longest_reason_is_shown_whole_in_the_report_and_after_a_retry(player):
    reader = lose(player)
    open_review(player, reader, {0: wordy(reader.placements[0])})
    player.send("r")
    wait_for_flow(player, "RetryFlow")
    player.send(" ")
    player.frames(20)
    assert LONGEST_REASON in shown_words(player, 44)
    player.app.go.show_learn()
    player.send(ENTER + ENTER)
    wait_for_flow(player, "ReportFlow")
    assert LONGEST_REASON in shown_words(player)
