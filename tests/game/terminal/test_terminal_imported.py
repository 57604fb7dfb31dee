import pytest

from game.formats.replay.playback import read_playback
from game.profile.library import Library, keep_own_name, own_name
from tests.support.desktop import wait_for
from tests.support.menus import open_row
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Player
from tests.support.tetrio import attack, keys, match_text, side


def until(player, words):
    wait_for(lambda: player.frames(1) or words in player.text)


@pytest.fixture
def player(cli, matches):
    cli("import", *matches)
    player = Player((80, 24))
    open_row(player.app, "My games", "Imported games")
    return player


def test_the_name_is_asked_once_and_can_be_changed(player):
    assert "Which is you?" in player.text
    player.send(UP + ENTER)
    assert (own_name(), "~ ada v cy" in player.text) == ("", True)
    player.app.go.show_imported()
    player.send(UP + RIGHT)
    assert (own_name(), "3 rounds: won 2, lost 1" in player.text) == ("ada", True)


def test_the_page_is_filtered_by_opponent(player):
    player.send(ENTER)
    assert "~ Not exact: cy has lines" in player.text
    assert player.app.current.flow.tallies == {"cy": [1, 0], "bo": [1, 1]}
    player.send(LEFT)
    assert ("2 rounds: won 1, lost 1" in player.text, "cy" in player.text) == (True, False)


def test_a_lost_index_is_built_again_and_a_damaged_replay_is_named(player, home):
    keep_own_name("ada")
    Library().games()[0].path.write_bytes(b"damaged")
    (home / "imported" / "index-1.jsonl").unlink()
    player.app.go.show_imported()
    until(player, "2 rounds")
    assert "1 imported round cannot be listed" in player.text


def test_the_viewer_starts_on_the_players_seat_and_reviews_the_chosen_one(player):
    player.send(ENTER + DOWN + DOWN + ENTER)
    until(player, "Tab Seat: ada")
    assert (player.app.current.flow.timeline.seat, "Not exact" in player.text) == (1, False)
    player.send("\tv")
    until(player, "Their move")
    assert player.app.current.flow.player == "bo"
    player.send("\t")
    until(player, "Your move")


def test_a_round_that_is_not_exact_says_so_and_its_review_is_no_record(player, monkeypatch):
    monkeypatch.setattr(player.app.profile.records, "note_review", lambda *_: pytest.fail("it was noted"))
    player.send(ENTER + ENTER)
    until(player, "Tab Seat")
    assert "Not exact" in player.text
    player.send("v")
    until(player, "Your move")
    flow = player.app.current.flow
    wait_for(lambda: player.frames(1) or len(flow.verdicts) == len(flow.review.placements))
    assert "Not exact" in player.text
    player.send(ESC + ESC)
    assert "Imported games" in player.text


def test_play_goes_on_from_the_chosen_seat_with_its_waiting_garbage(cli, write):
    sides = side("ada", keys("left@5"), frames=100), side("bo", attack(10, 3), frames=100, reason="topout")
    cli("import", write("waiting.ttrm", match_text(sides)))
    player = Player((80, 24))
    player.app.go.watch(read_playback(Library().games()[0].path))
    until(player, "Tab Seat")
    player.send("\t2f")
    assert player.seat.incoming == 3
    player.send(LEFT)
    player.frames(30)
    player.send(" ")
    player.frames(2)
    assert (player.seat.incoming, player.seat.board[-1].count("#")) == (0, 9)


def test_a_typed_path_is_imported_from_the_menu(matches):
    player = Player((80, 24))
    open_row(player.app, "My games", "Import from TETR.IO")
    player.send(ENTER)
    assert "it is empty" in player.text
    player.send("nowhere" + ENTER)
    assert "no such file or folder" in player.text
    player.send("\x7f" * 7 + f"'{matches[0].parent}'" + ENTER)
    until(player, "See the games")
    assert len(Library().games()) == 3
