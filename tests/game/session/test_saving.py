"""No progress is lost to a second copy of the game, or to a full disk."""

import pytest

from game.formats.replay.playback import read_playback
from game.profile import database
from game.profile.profile import Profile
from game.profile.replays import replay_path
from tests.support.sessions import continued, run, started, tap


def drop(session, pieces):
    for _ in range(pieces):
        tap(session, "Space")
        run(session, 2)
    return session


def pause(session):
    session.pause()
    session._saver._writer.join()
    session.resume()


def kept():
    """Each record's pieces, once its replay is seen to end with as many."""
    games = Profile().records.results()
    for game in games:
        playback = read_playback(replay_path(game.id))
        list(playback.play(playback.length))
        assert playback.match.seats[0].pieces == game.pieces
    return sorted(game.pieces for game in games)


@pytest.fixture
def copies():
    drop(started(mode="zen"), 1).close()
    return continued(), continued()


@pytest.mark.parametrize("abandoned", [False, True])
@pytest.mark.parametrize("idle_first", [False, True])
def test_a_copy_that_only_looked_changes_nothing(copies, idle_first, abandoned):
    busy, idle = copies
    if idle_first:
        idle.close(abandoned)
    drop(busy, 4).close()
    idle.close(abandoned)
    assert (kept(), continued().match.seats[0].pieces) == ([5], 5)


@pytest.mark.parametrize("pieces", [(4, 1), (1, 4)])
def test_if_both_copies_played_on_both_games_are_kept(copies, pieces):
    for copy, count in zip(copies, pieces, strict=True):
        pause(drop(copy, count))
    for copy in copies:
        drop(copy, 1).close()
    assert kept() == [3, 6]


def test_a_game_that_another_copy_pruned_is_still_kept(copies):
    first, second = copies
    drop(first, 4).close(abandoned=True)
    replay_path(first.game_id).unlink()
    drop(second, 1).close()
    assert [game.pieces for game in Profile().records.results()] == [5, 2]


def test_a_review_lasts_until_the_game_moves_on(copies):
    idle, busy = copies
    Profile().records.note_review(idle.game_id, 61.5, 1)
    idle.close()
    assert Profile().records.results()[0].accuracy == 61.5
    drop(busy, 1).close()
    assert Profile().records.results()[0].accuracy is None


def test_a_review_that_had_to_wait_is_saved_but_takes_no_progress_back(copies, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    other = drop(started(), 3)
    other.close()
    records = Profile().records
    with database.opened(records.path, write=True):
        records.note_review(copies[0].game_id, 10.0, 1)
        records.note_review(other.game_id, 61.5, 3)
    drop(copies[0], 4).close()
    records.flush()
    assert [(game.pieces, game.accuracy) for game in Profile().records.results()] == [(5, None), (3, 61.5)]


@pytest.mark.parametrize("saved_before", [False, True])
def test_what_a_full_disk_refused_is_saved_on_quitting(full_disk, saved_before):
    session = drop(started(mode="zen"), 1)
    if saved_before:
        pause(session)
    with full_disk():
        drop(session, 3).close()
    session._saver._profile.records.flush()
    assert (kept(), continued().match.seats[0].pieces) == ([4], 4)


def test_if_the_disk_stays_full_the_game_goes_on_from_its_last_save(full_disk):
    session = drop(started(mode="zen"), 1)
    pause(session)
    with full_disk():
        drop(session, 3).close()
        session._saver._profile.records.flush()
    assert (kept(), continued().match.seats[0].pieces) == ([1], 1)


def test_a_finished_game_keeps_its_score_without_its_replay(full_disk):
    session = started()
    with full_disk():
        drop(session, 30)
    assert [game.ending for game in Profile().records.results()] == ["top_out"]
