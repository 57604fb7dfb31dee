import os
import shutil
import subprocess
import sys
import zlib

import pytest

from game.coach import store
from game.coach.grades import Kind, Reason, Verdict
from game.coach.review import Review
from game.coach.store import Stack, keep_review, stored_review
from game.formats.replay.file import decode, encode, read_replay
from game.loading.setup import load_setup
from tests.support import ROOT
from tests.support.coaching import read
from tests.support.replays import mashed

FIXTURES = ROOT / "tests" / "fixtures"


def game(seed=1):
    return mashed(load_setup().rules, seed, 120).replay()


def kept(replay):
    reader = read(replay)
    moves = [each.move for each in reader.placements]
    reason = Reason("Covers a hole.", Kind.HOLE, ((3, 0), (3, 1)), True, 1)
    verdicts = [Verdict(9.25, 40.5, move, reason, "Neat.", "DT cannon", True, ((move,), (move,))) for move in moves]
    assert verdicts
    return keep_review(reader, verdicts)


def files(home):
    return sorted((home / "reviews").iterdir())


def test_a_review_comes_back_for_the_same_game_and_seat_alone():
    replay = game()
    assert stored_review(replay, 0) is None
    review = kept(replay)
    found = stored_review(decode(encode(replay), "a copy"), 0)
    assert repr(found) == repr(review)
    assert (found.stacks[0], found.won) == (Stack(0, 20, 0, 0), None)
    assert Review(read(replay), known=found.verdicts).finished
    assert stored_review(replay, 1) is stored_review(game(2), 0) is None


def test_a_new_grading_makes_it_anew(monkeypatch):
    kept(game())
    monkeypatch.setattr(store, "GRADING", store.GRADING + 1)
    assert stored_review(game(), 0) is None
    assert kept(game()) == stored_review(game(), 0)


def test_so_does_an_opener_that_is_added_or_changed(home):
    (home / "openers").mkdir()
    for text in ("# one", "# two"):
        kept(game())
        (home / "openers" / "mine.toml").write_text(text)
        assert stored_review(game(), 0) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: raw[:-2],
        lambda raw: raw[:90] + bytes([raw[90] ^ 1]) + raw[91:],
        lambda raw: zlib.compress(zlib.decompress(raw).replace(b'"hole"', b'"mole"')),
    ],
)
def test_a_damaged_one_is_made_again(home, damage):
    review = kept(game())
    (path,) = files(home)
    path.write_bytes(damage(path.read_bytes()))
    assert stored_review(game(), 0) is None
    kept(game())
    assert stored_review(game(), 0) == review


def test_a_disk_that_refuses_loses_only_time(home, full_disk):
    with full_disk():
        assert kept(game()).verdicts
    assert files(home) == []
    (home / "reviews").rmdir()
    (home / "reviews").write_text("in the way")
    assert kept(game()).verdicts and stored_review(game(), 0) is None


def test_half_a_review_is_not_kept():
    with pytest.raises(ValueError, match="only a finished review"):
        keep_review(read(game()), [])


@pytest.mark.parametrize("limit", ["MOST_REVIEWS", "MOST_BYTES"])
def test_those_opened_longest_ago_go_first(home, monkeypatch, limit):
    for seed in (1, 2, 3):
        kept(game(seed))
    monkeypatch.setattr(store, limit, 2 if limit == "MOST_REVIEWS" else sum(p.stat().st_size for p in files(home)) - 1)
    for path in files(home):
        os.utime(path, (1000, 1000))
    stored_review(game(1), 0)
    kept(game(3))
    assert [bool(stored_review(game(seed), 0)) for seed in (1, 2, 3)] == [True, False, True]


def test_opening_one_needs_no_bot(write):
    kept(game())
    code = (
        "import sys, pathlib; from game.coach.store import stored_review as s; from game.formats.replay.file import *;"
        "print(bool(s(read_replay(pathlib.Path(sys.argv[1])), 0)), {'numpy', 'numba'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, write("renamed.swr", encode(game()))]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout == "True set()\n"


def test_format_1_opens(home, monkeypatch):
    monkeypatch.setattr(store, "GRADING", 1)
    monkeypatch.setattr(store, "replay_key", lambda replay: "format1")
    monkeypatch.setattr(store, "_openers", lambda: "none")
    shutil.copytree(FIXTURES / "reviews", home / "reviews")
    review = stored_review(read_replay(FIXTURES / "replays" / "modern-marathon.swr"), 0)
    assert (review.verdicts[0].reason.cells, review.verdicts[0].book) == (((3, 0), (3, 1)), "DT cannon")
