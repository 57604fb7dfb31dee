from tests.support.desktop import wait_for
from tests.support.terminal import DOWN, ESC, LEFT, RIGHT, Player, in_tmux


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
    player = Player((80, 24)).start()
    player.top_out()
    player.send("v")
    wait_for(lambda: player.frames(1) or ("Accuracy" in player.text and "judged" not in player.text))
    player.send("2" + DOWN)
    assert all(text in player.text for text in ("Your move", "Better move", "Costliest habit"))
    player.send("r ")
    player.frames(2)
    assert "Try again" in player.text


def test_ctrl_z_undoes_in_practice_and_does_not_suspend():
    with in_tmux(80, 24) as tmux:
        tmux.play("--terminal", "--mode", "practice")
        tmux.see("GRAVITY")
        tmux.keys("Space")
        tmux.see("Pieces 1")
        tmux.keys("C-z")
        tmux.see("Pieces 0")
