import threading

import pytest

from game.loading.document import Document
from game.loading.setup import load_setup
from game.session.plan import GamePlan
from tests.support.desktop import wait_for
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player, in_tmux

END = "\x1b[F"


def test_practice_fits_the_smallest_terminal_and_has_its_tools():
    player = Player().start(mode="practice")
    player.send("eti" + ESC + " ")
    player.frames(2)
    assert (player.seat.board, player.seat.piece) == (["....#.....", "...###...."], "I")
    player.send("uh")
    wait_for(lambda: player.frames(1) or player.text.count("()") == 4)
    assert (player.seat.board, "…" in player.text) == ([], False)


def test_the_trainer_counts_taps_where_no_key_can_be_held():
    player = Player().start(mode="finesse")
    assert not any(press.to_wall for way in player.session._ways().values() for press in way)
    player.send((LEFT + RIGHT) * 5 + " ")
    player.frames(2)
    assert all(text in player.text for text in ("AGAIN", "()", "Drop"))


def test_a_review_from_the_results():
    player = reviewing()
    player.send("2" + DOWN)
    assert all(text in player.text for text in ("Your move", "Better move", "Costliest habit"))
    player.send("r ")
    player.frames(2)
    assert "Try again" in player.text and "KEYS" not in player.text


def test_ctrl_z_undoes_in_practice_and_does_not_suspend():
    with in_tmux(80, 24) as tmux:
        tmux.play("--terminal", "--mode", "practice")
        tmux.see("GRAVITY")
        tmux.keys("Space")
        tmux.see("Pieces 1")
        tmux.keys("C-z")
        tmux.see("Pieces 0")


def wait_for_flow(player, name):
    wait_for(lambda: player.frames(1) or type(player.app.current.flow).__name__ == name)


def reviewing():
    player = Player((80, 24)).start()
    player.top_out()
    player.send("v")
    wait_for(lambda: player.frames(1) or ("Accuracy" in player.text and "judged" not in player.text))
    return player


@pytest.mark.parametrize(("row", "flow"), [(1, "ReviewFlow"), (2, "ViewerFlow")])
def test_play_from_the_end_of_a_game_in_which_garbage_blocked_the_entry(row, flow):
    player = Player((80, 24))
    changes = {"feed.interval_ms": 100, "feed.shortest_ms": 100, "gravity.frames_per_row": [600]}
    settings = [Document.from_setting(*change) for change in changes.items()]
    player.app.go.start(GamePlan(load_setup("modern", "survival", settings), seed=1))
    player.frames(100)
    player.send(" " + LEFT * 4)
    while not player.session.match.over:
        player.send(" " * (len(player.seat.board) > 21))
    player.frames(40)
    player.send(DOWN * row + ENTER)
    wait_for_flow(player, flow)
    player.send(END + "f")
    assert (len(player.seat.board) > 20, len(player.seat.cells)) == (True, 4)


def test_the_grade_of_a_retry_comes_back_after_the_question_whether_to_quit():
    player = reviewing()
    player.send("r ")
    player.frames(2)
    player.send("q")
    assert "Try again" not in player.text
    player.send(ENTER)
    assert "Try again" in player.text


@pytest.mark.parametrize(("keys", "flow"), [("v", "ReviewFlow"), (DOWN * 2 + ENTER, "ViewerFlow")])
def test_esc_returns_to_the_results_from_a_screen_that_does_not_fit(keys, flow):
    player = Player().start()
    player.top_out()
    player.frames(40)
    player.send(keys)
    wait_for_flow(player, flow)
    player.app.size = (39, 22)
    player.frames(1)
    assert "Esc goes back" in player.text
    player.send(ESC)
    player.app.size = (40, 22)
    player.frames(1)
    assert "Game over" in player.text


def test_leaving_a_review_does_not_wait_for_its_thread(monkeypatch):
    from game.coach.grading.judge import Judge

    began, released, judge = threading.Event(), threading.Event(), Judge.judge
    monkeypatch.setattr(Judge, "judge", lambda *given: (began.set(), released.wait(20), judge(*given))[2])
    player = Player((80, 24)).start()
    player.top_out()
    player.send("v")
    wait_for(lambda: player.frames(1) or began.is_set())
    review = player.app.current.flow.review
    player.send(ESC)
    assert ("Game over" in player.text, review.verdicts) == (True, [])
    released.set()
    review._job.result()
    assert len(review.verdicts) == 1


def test_the_records_open_a_review_and_then_show_its_accuracy():
    player = Player((80, 24)).start()
    player.top_out()
    player.app.go.show_records()
    player.send(DOWN * 3 + "v")
    wait_for(lambda: player.frames(1) or ("Costliest" in player.text and "judged" not in player.text))
    player.send(ESC)
    assert "Records" in player.text and "%" in player.text


def test_esc_while_a_replay_loads_returns_to_the_results():
    player = Player((80, 24)).start()
    player.top_out()
    player.frames(40)
    player.send(DOWN * 2 + ENTER + ESC)
    assert "Game over" in player.text


def test_a_restart_in_practice_can_be_undone():
    player = Player().start(mode="practice")
    player.send(" ")
    board = player.seat.board
    player.send("r")
    assert player.seat.board == []
    player.send("u")
    assert player.seat.board == board != []


def test_the_end_of_a_practice_game_can_be_undone():
    player = Player((80, 24))
    settings = [Document.from_setting("goal.lines", 1), Document.from_setting("goal.within_pieces", 2)]
    player.app.go.start(GamePlan(load_setup("modern", "practice", settings), seed=1))
    assert "GOAL" in player.text
    player.send(" ")
    board = player.seat.board
    player.send(" ")
    player.frames(40)
    assert player.session.match.over
    player.send("u")
    assert (player.session.match.over, player.seat.board) == (False, board)
    player.send("u")
    assert player.seat.board == []


def test_a_top_out_in_practice_is_announced():
    player = Player((80, 24)).start(mode="practice")
    player.send(" ")
    while player.seat.board:
        player.send(" ")
    assert "Topped out" in player.text


def test_the_other_side_is_not_called_yours():
    player = Player((80, 24)).start(mode="versus", seats=2)
    player.top_out(UP)
    player.app.go.review(player.app.current.flow._playback(), seat=1)
    wait_for_flow(player, "ReviewFlow")
    assert "Their move" in player.text and "Your move" not in player.text
