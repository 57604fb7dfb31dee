import contextlib
import sqlite3
import subprocess
import sys

import pytest

from game.profile import database
from game.profile.records import Records
from tests.support import ROOT
from tests.support.records import fill, record


@pytest.fixture
def notices():
    return []


@pytest.fixture
def records(notices):
    return Records(notices.append)


def scores(group=None):
    """As a new run of the program finds them."""
    return [game.score for game in (Records(print).best(group) if group else Records(print).results())]


def in_child(code):
    prelude = "from tests.game.profile.test_records import *; records = Records(print)\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code], cwd=ROOT, stdout=subprocess.PIPE, text=True)


def test_best_first_and_apart_by_group(records):
    for game in (record(5), record(9), record(99, "mod"), record(9)):
        records.add(game)
    assert (scores("g"), scores()) == ([9, 5], [99, 9, 5])


def test_reading_creates_nothing(records, home):
    assert (records.results(), list(home.iterdir())) == ([], [])


def test_a_damaged_file_is_set_aside_whole(records, notices, home):
    records.path.write_bytes(b"not a database" * 100)
    records.add(record(7))
    (aside,) = home.glob("*damaged*")
    assert (aside.read_bytes(), scores()) == (b"not a database" * 100, [7])
    assert str(aside) in notices[0]


@pytest.mark.parametrize("harm", [lambda raw: raw[:-9000], lambda raw: raw[:-30000] + b"\xff" * 9000 + raw[-21000:]])
def test_what_can_be_read_of_a_damaged_file_is_rescued(records, home, harm):
    fill(records.path, map(record, range(2000)))
    records.path.write_bytes(harm(records.path.read_bytes()))
    assert len(scores()) > 1700
    assert len(list(home.glob("*damaged*"))) == 1


@pytest.mark.parametrize("change", ["ALTER TABLE games ADD COLUMN extra", "ALTER TABLE games RENAME TO runs"])
def test_a_newer_file_is_never_changed(records, notices, home, change):
    records.add(record(5))
    with contextlib.closing(sqlite3.connect(records.path)) as connection:
        connection.executescript(f"{change}; PRAGMA user_version = 99")
    before = records.path.read_bytes()
    records.add(record(6))
    assert records.results()[0].score == 6
    assert (records.path.read_bytes(), list(home.glob("*damaged*"))) == (before, [])
    assert "newer Stackwright" in notices[0]


def test_an_unwritable_folder_is_a_notice_and_the_score_is_saved_later(notices, write):
    in_the_way = write("folder", "")
    records = Records(notices.append, in_the_way / "records.sqlite3")
    records.add(record(5))
    assert "cannot be saved" in notices[0]
    in_the_way.unlink()
    records.add(record(6))
    assert len(Records(print, records.path).results()) == 2


def test_a_locked_file_is_not_taken_for_a_damaged_one(records, notices, home, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    records.add(record(5))
    with database.opened(records.path, write=True):
        records.add(record(6))
    records.flush()
    assert (scores(), list(home.glob("*damaged*"))) == ([6, 5], [])
    assert "locked" in notices[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_full_disk_loses_no_earlier_record(records):
    records.add(record(5))
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); records.add(record(6))"
    assert "cannot be saved" in in_child(limit).communicate()[0]
    assert scores() == [5]


def test_a_kill_in_mid_write_loses_no_earlier_record(records):
    records.add(record(5))
    in_child(
        "import os\nwith database.opened(records.path, write=True) as db:\n"
        "  db.execute('PRAGMA cache_size = 1'); db.execute('DELETE FROM games')\n"
        "  db.execute('CREATE TABLE spill AS SELECT zeroblob(900000)'); os._exit(9)"
    ).communicate()
    assert records.path.with_name("records.sqlite3-journal").exists()
    assert scores() == [5]


def test_two_copies_at_once_keep_every_game():
    children = [in_child(f"for n in range(30): records.add(record(n, 'copy{copy}'))") for copy in range(2)]
    assert [child.communicate()[0] for child in children] == ["", ""]
    assert len(scores()) == 60


def test_odd_names_and_huge_scores_are_kept(records):
    records.add(record(10**30)._replace(rules="'); DROP TABLE games; --\udcff"))
    assert Records(print).results()[0][2:5] == ("'); DROP TABLE games; --?", "marathon", 2**63 - 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_damaged_file_on_a_full_disk_waits_to_be_rescued(records):
    fill(records.path, map(record, range(2000)))
    records.path.write_bytes(records.path.read_bytes()[:-9000])
    in_child("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); records.results()").communicate()
    assert len(scores()) > 1700


def test_a_header_that_claims_to_be_read_only_is_damage(records):
    records.add(record(5))
    raw = records.path.read_bytes()
    records.path.write_bytes(raw[:18] + b"\x63" + raw[19:])
    records.add(record(6))
    assert scores() == [6, 5]


def test_a_race_ranks_by_time_and_an_unfinished_one_not_at_all(records):
    for score, result in ((1, -900), (2, None), (3, -600)):
        records.add(record(score)._replace(ranked_by="fastest", result=result))
    records.add(record(0, "marathon"))
    assert (scores("g"), scores()) == ([3, 1], [0, 3, 1, 2])


def test_only_replays_that_never_were_best_results_are_pruned(records, write, home):
    for score in [*range(100, 120), *range(5)]:
        records.add(record(score)._replace(resumable=score == 0))
        write(f"home/replays/g-{score}.swr", "")
    records.tidy(keep=2)
    assert {path.stem for path in home.glob("replays/*")} == {f"g-{score}" for score in [*range(100, 120), 0, 3, 4]}


def test_a_new_game_does_not_cost_an_older_one_its_place_under_continue(records):
    for game in (record(1), record(2), record(3, "other")):
        records.add(game._replace(resumable=1))
    assert [records.resumable(group).score for group in ("g", "other", "unplayed")] == [2, 3, 3]
    records.add(record(2))
    assert records.resumable("g").score == 1


def test_several_groups_are_listed_together(records):
    for game in (record(7, "old")._replace(resumable=1), record(5), record(9, "other")._replace(resumable=1)):
        records.add(game)
    assert [game.score for game in records.best(("g", "old"))] == [7, 5]
    assert [game.score for game in records.recent(("g", "old"), 9)] == [5, 7]
    assert records.resumable(("g", "old")).score == 7


@pytest.mark.parametrize("read", [Records.duels, lambda records: records.best(("g", "h"))], ids=["duels", "best"])
def test_a_list_does_not_read_every_game(monkeypatch, read):
    records, steps, connect = Records(print), [], sqlite3.connect
    fill(records.path, map(record, range(2000)))
    read(records)

    def counting(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    monkeypatch.setattr(sqlite3, "connect", counting)
    read(records)
    assert 0 < len(steps) < 2000
