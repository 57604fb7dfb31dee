import json
import subprocess
import sys

import pytest

from game.coach import store
from game.coach.grades import Kind
from game.coach.review import Review
from game.formats.replay.file import encode
from game.loading.setup import load_setup
from game.profile.library import keep_own_name
from game.profile.replays import replay_path, write_replay
from tests.support import ROOT
from tests.support.replays import mashed
from tests.support.reports import FINE, fault, stored


def game(seed=1, ticks=120, mode="marathon"):
    return mashed(load_setup(mode=mode).rules, seed, ticks).replay()


@pytest.fixture
def judged(monkeypatch):
    """The reviews that were made, by a judge who finds no fault."""
    reviews = []

    def judge_all(review):
        reviews.append(review)
        review.verdicts += [FINE] * len(review.placements)
        return iter(review.verdicts)

    monkeypatch.setattr(Review, "judge_all", judge_all)
    return reviews


def players(out):
    return [(each["player"], each["seat"]) for each in json.loads(out)["games"]]


def test_one_game_with_the_real_judge(cli, write):
    path = write("game.swr", encode(game(1, 300, "versus")))
    first = cli("review", path, "--json")
    moves, seat = json.loads(first[1])["moves"], json.loads(cli("replay", path, "--json")[1])["seats"][0]
    assert [move["piece_number"] for move in moves] == list(range(1, seat["pieces"] + 1))
    assert all(move["loss"] >= 0 and (move["loss"] == 0) == (move["grade"] == "best") for move in moves)
    assert all((move["kind"] is None) == (move["reason"] is None) for move in moves)
    assert f"over {seat['pieces']} moves" in cli("review", path)[1]
    assert cli("review", path, "--json") == first


def test_the_fields_of_a_move(cli, write):
    verdicts = {0: FINE._replace(book="MKO", praise="Neat."), 1: fault(Kind.HOLE, 50, misdrop=True)}
    first, second = stored(game(), lambda _: verdicts).facts[:2]
    path = write("game.swr", encode(game()))
    result = json.loads(cli("review", path, "--json")[1])
    assert [*result] == ["accuracy", "moves"]
    assert (
        " ".join(result["moves"][0]) == "piece_number piece grade loss reason lines spin kind book misdrop praise doubt"
    )
    assert [[*move.values()] for move in result["moves"][:2]] == [
        [1, first.piece, "best", 0, None, 0, "none", None, "MKO", False, "Neat.", 0],
        [2, second.piece, "blunder", 50, "A fault: hole.", 0, "none", "hole", None, True, None, 0],
    ]
    assert "50.0  Misdrop. A fault: hole.\n" in cli("review", path)[1]


def test_a_game_with_no_piece_has_no_moves(cli, write):
    path = write("game.swr", encode(game(ticks=1)))
    assert json.loads(cli("review", path, "--json")[1]) == {"accuracy": None, "moves": []}
    assert cli("review", path) == (0, "No piece was placed in this game.\n", "")
    assert cli("review", path.parent) == (0, "No piece was placed in these games.\n", "")
    assert json.loads(cli("review", path.parent, "--json")[1])["report"] is None


def test_a_review_is_made_once_for_each_grading(cli, write, judged, monkeypatch):
    for name in ("game.swr", "copy.swr"):
        assert cli("review", write(name, encode(game())))[0] == 0
    assert len(judged) == 1
    monkeypatch.setattr(store, "GRADING", store.GRADING + 1)
    cli("review", write("game.swr", encode(game())))
    assert len(judged) == 2


def test_a_stored_review_needs_no_bot(write):
    stored(game())
    code = "import sys; from game.cli import main; print(main(sys.argv[1:]), {'numpy', 'jinja2'} & set(sys.modules))"
    command = [sys.executable, "-c", code, "review", write("game.swr", encode(game()))]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.endswith("\n0 set()\n")


def test_many_files_go_on_past_the_bad_ones_and_count_a_copy_once(cli, write, tmp_path):
    stored(game(1))
    stored(game(2), lambda _: {1: fault(Kind.HOLE)})
    for name, replay in {"a": game(1), "c": game(2), "d": game(1), "e": game(3)._replace(checks=bytes(20))}.items():
        write(f"games/{name}.swr", encode(replay))
    bad, match, empty = write("games/b.swr", "nonsense"), write("games/f.ttrm", "{}"), tmp_path / "home"
    code, out, error = cli("review", bad.parent, empty)
    assert (code, error.splitlines()[0]) == (1, f"{bad}: this is not a Stackwright replay.")
    assert "moves in 2 games.\n" in out and "The costliest habit is covering holes: 100% of the loss.\n" in out
    result = json.loads(cli("review", bad.parent, empty, "--json")[1])
    assert [each["file"] for each in result["problems"]] == [*map(str, (bad, bad.with_stem("e"), match, empty))]
    assert result["report"]["costs"][0]["examples"] == [{"game": 1, "piece_number": 2}]
    assert cli("review", bad) == (1, "", f"{bad}: this is not a Stackwright replay.\n")


def test_one_match_gives_its_first_round_unless_all_are_asked_for(cli, matches, judged):
    _, out, error = cli("review", matches[0], "--json")
    assert (json.loads(out)["origin"]["round"], error[:13]) == (1, "Round 1 of 2.")
    assert players(cli("review", matches[0], "--round", "all", "--json")[1]) == [("ada", 0), ("ada", 1)]
    code, out, error = cli("review", *matches, "--round", 2, "--json")
    assert (code, players(out), error) == (1, [("bo", 0)], f"{matches[1]}: this file has only 1 round.\n")


def test_a_player_is_followed_from_seat_to_seat(cli, matches, judged):
    code, out, error = cli("review", *matches, "--player", "BO", "--json")
    assert (code, players(out), error) == (0, [("bo", 1), ("bo", 0)], "Left out: 1 in which BO did not play.\n")
    assert [each["won"] for each in json.loads(out)["games"]] == [False, True]
    assert cli("review", matches[1], "--player", "cy")[1].startswith("Seat 1: cy\n")
    assert "several players: ada, bo." in cli("review", *matches, "--seat", 0)[1]
    for files in (matches, matches[:1]):
        code, out, error = cli("review", *files, "--player", "adda")
        assert (code, out, error.splitlines()[-1]) == (1, "", '--player: no game has "adda". Did you mean "ada"?')


def test_with_no_file_it_reports_on_the_players_recent_games(cli, matches, judged):
    assert cli("review")[2].startswith("review: There is no game to report on yet.")
    assert cli("review", "--seat", 1)[::2] == (1, "--seat and --round: these choose within a file, so they need one.\n")
    write_replay(replay_path("20260801-000000-0000abcd"), game())
    cli("import", *matches)
    _, out, error = cli("review", "--json")
    assert (players(out), error[:27]) == ([("A", 0)], "Imported games are left out")
    keep_own_name("bo")
    assert players(cli("review", "--json")[1]) == [("A", 0), ("bo", 0), ("bo", 1)]
    assert players(cli("review", "--player", "cy", "--json")[1]) == [("cy", 1)]


def test_the_reports_fields(cli, judged):
    for day in range(1, 9):
        write_replay(replay_path(f"2026080{day}-000000-0000abcd"), game(day, 900, "zen"))
    result = json.loads(cli("review", "--json")[1])
    report, play = result["report"], "pieces seconds attack garbage_rows finesse_faults accuracy"
    assert " ".join(result["games"][0]) == "file seat player won accuracy moves"
    assert " ".join(report) == f"{play} costs openers phases trend"
    assert " ".join(report["phases"][0]) == f"mode phase {play}"
    assert " ".join(report["trend"]) == "mode games accuracy pps apm finesse"
    assert report["trend"]["accuracy"] == {"earlier": 100, "later": 100, "direction": 0}
