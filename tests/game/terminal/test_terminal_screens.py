import pytest

from game.profile.records import Records
from game.profile.replays import replay_path
from tests.support.games import steps_to
from tests.support.menus import open_row
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player

LEFT_DOWN, LEFT_REPEAT, LEFT_UP = "\x1b[1;1:1D", "\x1b[1;1:2D", "\x1b[1;1:3D"
# The keyboard learns from this that releases are reported.
ANY_RELEASE = "\x1b[13;1:3u"


def column(player):
    return min(x for x, _ in player.seat.cells)


def test_the_menu_starts_the_chosen_game_after_a_countdown():
    player = Player()
    player.send(DOWN + RIGHT + LEFT + DOWN + RIGHT * steps_to("candy") + DOWN + RIGHT + UP * 3 + ENTER)
    setup = player.session.plan.setup
    assert (setup.mode_name, setup.rules_name) == ("marathon", "candy")
    assert player.seat.level > setup.rules.levels.first
    assert "  3  " in player.lines[11]


def test_presses_of_one_frame_act_in_order_and_none_is_lost():
    keys = [LEFT, LEFT, "x", " ", RIGHT, RIGHT, RIGHT, " ", "c", "z", LEFT, " "]
    hasty, calm = Player().start(), Player().start()
    hasty.send("".join(keys))
    hasty.frames(5)
    for key in keys:
        calm.send(key)
    assert (hasty.seat.pieces, hasty.seat.board) == (3, calm.seat.board)


def test_a_tap_moves_once_and_a_held_key_slides_until_its_release():
    player = Player().start()
    start = column(player)
    player.send(LEFT)
    player.frames(30)
    assert column(player) == start - 1
    player.send(ANY_RELEASE + LEFT_DOWN + LEFT_REPEAT * 3 + LEFT_UP)
    player.frames(30)
    assert column(player) == start - 2
    player.send(LEFT_DOWN)
    player.frames(30)
    assert column(player) == 0


def test_losing_the_focus_pauses_and_lets_go_of_the_keys():
    player = Player().start()
    player.send(ANY_RELEASE + LEFT_DOWN)
    moved = column(player)
    player.app.set_focus(False)
    assert "Paused" in player.text
    player.send("p")
    player.frames(30)
    assert (player.session.paused, column(player)) == (False, moved)


def test_continue_offers_what_a_full_disk_has_not_yet_taken(full_disk):
    player = Player().start()
    with full_disk():
        player.send("   ")
        player.app.go.show_home()
        player.send(ENTER)
        while not hasattr(player.app.current.flow, "session"):
            player.frames(1)
        assert player.seat.pieces == 3
    player.app.wind_up()
    (record,) = Records(print).results()
    assert (record.pieces, record.resumable, replay_path(record.id).exists()) == (3, True, True)


def test_q_asks_and_a_second_q_leaves_a_game_that_can_be_continued():
    player = Player().start()
    player.send("  q")
    assert "Quit?" in player.text
    assert not player.app.leaving
    player.send("q")
    seat = player.seat
    player.app.wind_up()
    assert (player.app.leaving, seat.pieces) == (True, 2)

    later = Player()
    assert "Continue" in later.text
    later.send(ENTER)
    while "Paused" not in later.text:
        later.frames(1)
    assert (later.seat.board, later.seat.score) == (seat.board, seat.score)


def test_a_lost_game_keeps_its_record_and_its_replay_can_be_watched():
    player = Player((80, 24)).start()
    player.top_out()
    assert "Game over" in player.text
    assert "New best!" in player.text
    (record,) = Records(print).results()
    assert replay_path(record.id).exists()
    player.send(ESC)
    open_row(player.app, "My games", "Records")
    assert str(record.score) in player.text
    player.send(UP + ENTER)
    while "REPLAY" not in player.text:
        player.frames(1)
    player.send("\x1b[F")
    assert "Ended" in player.text
    assert str(record.score) in player.text
    player.send(ESC)
    assert "Records" in player.text


def test_a_terminal_that_is_too_small_pauses_until_the_player_goes_on():
    player = Player().start()
    tick = player.session.match.tick
    player.app.size = (39, 22)
    player.frames(5)
    player.send("p " + ESC)
    assert "too small" in player.text and "Esc" not in player.text
    assert "40×22" in player.text
    player.app.size = (40, 22)
    player.frames(5)
    assert "Paused" in player.text
    assert player.session.match.tick == tick


def test_esc_leaves_a_versus_game_that_never_fitted():
    player = Player()
    menu = player.lines[:3]
    player.send(DOWN * 4 + ENTER + DOWN * 3)
    while "Two players" not in player.text:
        player.send(LEFT)
    player.send(UP * 3 + ENTER)
    assert "Esc goes back" in player.text
    player.send(ESC)
    assert player.lines[:3] == menu


@pytest.mark.parametrize("size", [(1, 1), (3, 40), (200, 2)])
def test_q_leaves_a_terminal_of_any_size(size):
    player = Player(size)
    assert len(player.lines) == size[1]
    player.send("q")
    assert player.app.leaving


def test_two_players_play_rounds_and_can_hold_without_shift():
    player = Player((80, 24))
    player.send(DOWN * 4 + ENTER + DOWN * 3)
    while "Two players" not in player.text:
        player.send(LEFT)
    player.send(UP * 3 + ENTER)
    player.frames(100)
    assert "X Hold" in player.text
    player.send("xm")
    assert all(seat.hold for seat in player.session.match.seats)
    player.top_out("w")
    assert "Round 1" in player.text
    player.frames(4 * 60)
    assert "● ○" in player.text
    player.top_out("w")
    assert "Player 2 wins!" in player.text


def test_a_puzzle_has_a_hint_and_is_marked_once_solved():
    player = Player()
    open_row(player.app, "Learn", "Puzzles")
    player.send(ENTER)
    player.send("h")
    assert "right wall" in player.text
    player.send("h" + RIGHT * 4 + " ")
    player.frames(40)
    assert "Solved!" in player.text
    player.send(ESC)
    assert "1 of 20 solved" in player.text


def test_a_saved_mod_restarts_the_game_and_a_bad_one_is_shown(write):
    path = write("mod.toml", 'extends = "modern"')
    player = Player((80, 24)).start(str(path))
    path.write_text('extends = "modern"\nboard.width = 6')
    player.frames(120)
    assert player.session.match.rules.board.width == 6
    path.write_text("board.width = [")
    player.frames(120)
    assert "last good rules" in player.lines[-1]


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"junk")])
def test_a_saved_game_that_cannot_be_read_does_not_hide_an_older_one(home, harm):
    player = Player()
    for pieces in (1, 2):
        player.start()
        for _ in range(pieces):
            player.send(" ")
        path = home / "replays" / f"{player.session.game_id}.swr"
        player.app.go.show_home()
    harm(path)
    player.app.go.show_home()
    for _ in range(1 + path.exists()):
        player.send(ENTER)
    assert player.seat.pieces == 1
