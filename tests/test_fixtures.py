"""What earlier versions stored must open whole. Add to tests/fixtures/, but never regenerate what is there."""

import json
import shutil
from itertools import product

import pytest

from game.loading.find import installed
from game.loading.setup import load_setup
from game.play.profile import Profile
from tests.support import ROOT
from tests.support.sessions import continued, run, tap

FIXTURES = ROOT / "tests" / "fixtures"
RESULTS = json.loads((FIXTURES / "replays" / "results.json").read_text())


@pytest.mark.parametrize(("name", "seats"), RESULTS.items())
def test_a_stored_replay_verifies(cli, name, seats):
    code, out, _ = cli("replay", FIXTURES / "replays" / name, "--json")
    found = [
        [seat[key] for key in ("score", "lines", "pieces", "attack", "ending")] for seat in json.loads(out)["seats"]
    ]
    assert (code, found) == (0, seats)


def test_every_ruleset_and_mode_has_one():
    assert {f"{rules}-{mode}.swr" for rules, mode in product(installed("rules"), installed("modes"))} <= set(RESULTS)


def test_stored_records_keep_their_groups_and_replays(cli, home):
    shutil.copytree(FIXTURES / "home", home, dirs_exist_ok=True)
    games = json.loads(cli("scores", "--json")[1])
    assert [(game["rules"], game["mode"], game["score"], game["ranked"]) for game in games] == [
        ("modern", "marathon", 128, True),
        ("modern", "zen", 112, True),
        ("candy", "sprint", 36, False),
    ]
    assert [cli("replay", game["replay"], "--verify")[0] for game in games] == [0, 0, 0]
    assert Profile().records.best(load_setup().group)[0].score == 128


def test_a_stored_game_goes_on(home):
    shutil.copytree(FIXTURES / "home", home, dirs_exist_ok=True)
    session = continued()
    seat = session.match.seats[0]
    assert (seat.board, seat.cells) == (
        ["....#..#..", "##.##..#..", ".##.#..##."],
        [(4, 17), (5, 17), (6, 16), (6, 17)],
    )
    tap(session, "Space")
    run(session, 1)
    session.close()
    assert [game.pieces for game in Profile().records.best(load_setup(mode="zen").group)] == [4]
