import shutil

import pytest

from game.profile.opener_results import Help, OpenerResults, Results
from tests.support import ROOT


@pytest.fixture
def notices():
    return []


def test_the_help_fades_and_comes_back():
    results, helps = Results(), []
    for mark in "+-++++++--+-?+--":
        results = results.after(mark != "-", peeked=mark == "?")
        helps.append(str(results.help.value))
    assert "".join(helps) == "2221100001111112"
    assert (results.tries, results.successes, results.rate) == (16, 10, "62%")


def test_the_first_version_of_the_file_opens(home, notices):
    shutil.copytree(ROOT / "tests/fixtures/openers-home", home, dirs_exist_ok=True)
    assert OpenerResults(notices.append).of("dt-cannon") == Results(tries=4, successes=3, help=Help.NEXT_PIECE, run=1)
    assert not notices


def test_two_copies_lose_none_of_each_others_tries(notices):
    one, other = OpenerResults(notices.append), OpenerResults(notices.append)
    one.count("tki", True)
    other.count("tki", False)
    assert OpenerResults(notices.append).of("tki").rate == other.of("tki").rate == "50%"


def test_a_damaged_file_is_kept_aside_and_the_backup_used(home, notices):
    OpenerResults(notices.append).count("tki", True)
    (home / "openers.json").write_text('{"version": 1, "openers": {"tki": {"tri')
    assert OpenerResults(notices.append).of("tki").tries == 1
    assert "damaged" in notices[0] and len(list(home.glob("openers-damaged-*"))) == 1


def test_a_newer_file_is_left_alone(home, notices):
    (home / "openers.json").write_text(text := '{"version": 2}')
    results = OpenerResults(notices.append)
    results.count("tki", True)
    assert ((home / "openers.json").read_text(), results.of("tki").tries) == (text, 1)
    assert "newer Stackwright" in notices[0]


def test_what_a_full_disk_refuses_is_saved_with_the_next_try(notices, full_disk):
    results = OpenerResults(notices.append)
    with full_disk():
        results.count("tki", True)
    results.count("tki", True)
    assert OpenerResults(notices.append).of("tki").successes == 2
    assert "No space left" in notices[0]
