import pytest

from game import load_rules
from game.formats.replay.file import encode
from tests.support.menus import open_row
from tests.support.replays import mashed


def screen_name(window):
    window.picture()
    return type(window.screen).__name__


def lose(window, mode="marathon"):
    window.start(mode=mode)
    window.x("key --delay 0" + " space" * 20)
    window.frames(60)


@pytest.fixture
def viewer(window, write):
    path = write("a gäme.swr", encode(mashed(load_rules(mode="zen"), 1, 3000).replay()))
    window.drop(path)
    window.until(lambda: screen_name(window) == "ViewerScreen")
    return window


def test_the_speed_runs_from_a_quarter_to_ten_times(viewer):
    for keys, ticks in (("Down " * 4, 15), ("Up " * 9, 600), ("space", 0)):
        viewer.x(f"key {keys}")
        before = viewer.screen.playback.position
        viewer.frames(60)
        assert viewer.screen.playback.position - before == ticks


def test_stepping_by_piece_goes_forth_and_back(viewer):
    viewer.x("key Right Right Right")
    third = viewer.screen.playback.position
    viewer.x("key Right")
    assert (viewer.screen.flow.paused, viewer.screen.playback.position > third) == (True, True)
    viewer.x("key Left")
    assert viewer.screen.playback.position == third


def test_a_click_on_the_timeline_seeks(viewer):
    bar = viewer.screen._bar
    viewer.click(bar.x + bar.width * 0.75, bar.center_y)
    assert viewer.screen.playback.position == pytest.approx(2250, abs=10)


def test_a_dropped_file_that_is_no_replay_is_a_notice(window, write):
    window.drop(write("photo.png", b"junk"))
    assert (screen_name(window), "not a Stackwright replay" in window.app.profile.notices[0]) == ("HomeScreen", True)


@pytest.mark.parametrize("mode", ["marathon", "sprint", "survival"])
def test_from_the_results_to_the_replay_and_back(window, mode):
    lose(window, mode)
    board = window.match.seats[0].board
    window.picture()
    window.x("key Down Down Return")
    window.until(lambda: screen_name(window) == "ViewerScreen")
    window.x("key End")
    assert window.screen.playback.match.seats[0].board == board
    window.x("key Escape")
    assert screen_name(window) == "SoloScreen"


def test_a_record_is_a_key_away_from_its_replay(window):
    lose(window)
    lose(window)
    window.x("key Escape")
    open_row(window.app, "My games", "Records")
    window.x("key Up")
    assert screen_name(window) == "RecordsScreen"
    window.x("key Return")
    window.until(lambda: screen_name(window) == "ViewerScreen")
    window.x("key Escape")
    assert screen_name(window) == "RecordsScreen"


def test_continue_takes_up_a_game_that_was_left(window):
    window.start()
    window.x("key space space")
    window.frames(5)
    left, board = window.match, window.match.seats[0].board
    window.x("key p Down Down Down Return Return")
    window.until(lambda: screen_name(window) == "SoloScreen")
    assert window.match is not left
    assert (window.match.seats[0].board, window.screen.session.paused) == (board, True)


def test_a_drop_that_is_no_file_is_ignored(window, write):
    window.drop(write("note.txt", ""), kind="text/plain")
    assert (screen_name(window), window.app.profile.notices) == ("HomeScreen", [])
