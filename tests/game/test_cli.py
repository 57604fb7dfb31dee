import csv
import json
import os
import subprocess
import sys

import pytest

from game.base.folders import SHIPPED
from game.profile.records import Records
from tests.support import ROOT
from tests.support.records import record

FAILING = """
[[case]]
name = "wrong"
queue = "O T"
[[case.step]]
[[case.step]]
play = "hard_drop"
expect = { score = 1, board = ["##........"] }
"""


@pytest.mark.parametrize(("flag", "start"), [("-h", "usage:"), ("--help", "usage:"), ("--version", "Stackwright 0.")])
def test_help_and_version_go_to_stdout(cli, flag, start):
    code, out, err = cli(flag)
    assert (code, out[: len(start)], err) == (0, start, "")


@pytest.mark.parametrize("words", ["--nope", "--rul modern", "--seed x", "--set a", "chek", "check", "scores --nope"])
def test_bad_arguments_print_usage_and_exit_with_1(cli, words):
    code, out, err = cli(*words.split())
    assert (code, out, err[:6]) == (1, "", "usage:")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rules candi", 'Did you mean "candy"?'),
        ("--mode nope", "there is no mode of this name"),
        ("--theme ligt", 'Did you mean "light"?'),
        ("--keys nope", "there is no key preset of this name"),
        ("--level 0", "--level: 0 is not allowed. It must be from 1 to 9999."),
        ("--set board.widht=8", '--set: board.widht: unknown key. Did you mean "width"?'),
        ("--set extends=candy", "--set: extends: only a file can set this."),
        ("--set =1", "is not a key"),
    ],
)
def test_bad_choices_are_named_before_a_window_opens(cli, words, message):
    code, _, err = cli(*words.split())
    assert code == 1
    assert message in err


def test_check_passes_every_shipped_file_and_goes_on_past_a_bad_one(cli, write):
    files = sorted(SHIPPED.rglob("*.toml"))
    assert cli("check", *files)[::2] == (0, "")
    code, out, err = cli("check", write("bad.toml", "x ="), *files)
    assert (code, len(out.splitlines()), len(err.splitlines())) == (1, len(files), 1)


def test_a_failing_case_shows_the_boards_side_by_side(cli, write):
    path = write("c.toml", FAILING)
    code, out, _ = cli("test", path)
    assert (code, out.splitlines()) == (
        1,
        [
            "FAILED wrong",
            f"  step 2 ({path}:6)",
            "    score: expected 1, got 38",
            "    board:",
            "    expected     actual",
            "                 ....##....  <",
            "    ##........   ....##....  <",
            "0 passed, 1 failed",
        ],
    )


def test_json_has_every_key_for_every_step_whatever_the_users_settings(cli, write):
    write("home/rules/modern.toml", "broken")
    (case,) = json.loads(cli("test", "--json", write("c.toml", FAILING))[1])
    assert (case["name"], case["passed"], len(case["steps"])) == ("wrong", False, 2)
    first = case["steps"][0]
    assert (first["piece"], first["hold"], first["cells"][0], first["over"]) == ("O", "", [4, 19], False)


def test_scores_come_best_first(cli):
    assert (cli("scores")[1], cli("scores", "--json")[1]) == ("No games yet.\n", "[]\n")
    for score in (10, 30):
        Records(print).add(record(score)._replace(rules="a\x1b[2J", date="2026-01-02"))
    best = {"rules": "a\x1b[2J", "mode": "marathon", "score": 30, "lines": 2, "seconds": 1.5, "date": "2026-01-02"}
    assert json.loads(cli("scores", "--json")[1])[0].items() >= best.items()
    assert cli("scores")[1].splitlines()[1] == "a\\x1b[2J  marathon     30      2  0:01.50  2026-01-02 00:00  6.00"


@pytest.mark.parametrize(
    ("words", "scores"),
    [("--rules Candy", [2]), ("--mode zen", [3]), ("--since 2026-02-01", [4]), ("--limit 2", [4, 3])],
)
def test_scores_can_be_filtered(cli, words, scores):
    for score, change in enumerate(({}, {"rules": "candy"}, {"mode": "zen"}, {"date": "2026-03-01"}), start=1):
        Records(print).add(record(score)._replace(**change))
    assert [game["score"] for game in json.loads(cli("scores", "--json", *words.split())[1])] == scores


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@sum", ' =a,"b"'])
def test_a_name_stays_text_in_a_spreadsheet(cli, name):
    Records(print).add(record(1)._replace(rules=name, mode=name))
    (row,) = csv.DictReader(cli("scores", "--csv")[1].splitlines())
    assert (row["rules"], row["mode"], row["score"]) == ("'" + name, "'" + name, "1")


@pytest.mark.parametrize(
    "words", ["--help", "scores", "check config/keys/default.toml", "test tests/cases/candy-play.toml"]
)
def test_commands_without_a_window_load_no_graphics(words):
    command = [sys.executable, "-X", "importtime", "-m", "game", *words.split()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"arcade", "pyglet", "numba"} & set(result.stderr.split())


def test_files_in_the_working_directory_do_not_shadow_ours(write, tmp_path):
    write("systems.py", "raise SystemExit('shadowed')")
    write("components/__init__.py", "raise SystemExit('shadowed')")
    command = [sys.executable, "-m", "game", "check", str(SHIPPED / "rules" / "candy.toml")]
    assert subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode == 0


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="only X11 can lack a display")
def test_no_display_is_one_message(cli, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    code, _, err = cli()
    assert (code, len(err.splitlines())) == (1, 1)
    assert "set DISPLAY" in err
