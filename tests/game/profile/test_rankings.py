"""Records that a counter ranks, and results in a ruleset's own words."""

import contextlib
import json
import shutil
import sqlite3

import pytest

from game.loading.setup import as_corrected, choosing, load_setup
from game.profile.profile import Profile
from game.profile.records import Records
from game.session.session import COUNTDOWN_TICKS, Session
from tests.support import ROOT
from tests.support.dojo import install_dojo, plan
from tests.support.records import fill, record
from tests.support.sessions import run, tap


@pytest.fixture(autouse=True)
def _dojo(home):
    install_dojo(home)


def played(locks, *game, idle=0):
    session = Session(plan(*game), Profile())
    run(session, COUNTDOWN_TICKS + idle)
    for _ in range(locks):
        tap(session, "Space")
        run(session, 2)
    session.close()
    return session


@pytest.mark.parametrize(
    ("ranked_by", "order"),
    [("belt", ["more", "quick", "slow", "lost"]), ("score", ["more", "lost", "slow", "quick"])],
)
def test_a_tie_goes_to_the_finished_and_then_the_faster_game_but_between_scores_to_the_earlier(ranked_by, order):
    games = {"lost": (5, "lost", 10), "slow": (5, "goal", 900), "quick": (5, "goal", 800), "more": (6, "lost", 999)}
    records = Records(print)
    fill(
        records.path,
        [
            record(result)._replace(
                id=name, ranked_by=ranked_by, ending=ending, ticks=ticks, date=f"2026-01-0{day}T12:00:00+00:00"
            )
            for day, (name, (result, ending, ticks)) in enumerate(games.items(), start=1)
        ],
    )
    assert [game.id for game in records.results()] == order
    assert [[game.id for game in records.best("g", limit)] for limit in (2, 3)] == [order[:2], order[:3]]


def test_the_same_count_is_a_new_best_only_in_less_time():
    assert [played(4, idle=idle).leads for idle in (20, 30, 20, 10)] == [True, False, False, True]


def test_scores_gives_the_ranking_the_options_and_a_label_that_outlasts_its_rules(cli, home):
    played(2, "dojo", "drill", {"options.well.value": 1})
    score = played(1, "modern").match.seats[0].score
    (home / "rules" / "dojo.toml").unlink()
    games = json.loads(cli("scores", "--json")[1])
    assert [(game["rules"], game["ranked_by"], game["result"], game["options"]) for game in games] == [
        ("modern", "score", str(score), None),
        ("dojo", "belt", "Brown", "Well: Narrow"),
    ]
    assert cli("scores")[1].rstrip().endswith("Belt Brown · Well: Narrow")


def test_a_grade_stands_beside_the_score_that_ranks_the_game():
    score = played(2, "dojo", "marathon", {"records.rank_by": "score"}).match.seats[0].score
    assert [game.result_text for game in Profile().records.results()] == [f"{score} (Brown)"]


def test_a_file_of_schema_2_is_read_as_it_is_and_upgraded_by_the_first_result(cli, home):
    def stored():
        games = json.loads(cli("scores", "--json")[1])
        assert not list(home.glob("*damaged*"))
        with contextlib.closing(sqlite3.connect(home / "records.sqlite3")) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
        return version, [(game["result"], game["options"], game["accuracy"] is not None) for game in games]

    shutil.copytree(ROOT / "tests/fixtures/reviewed-home", home, dirs_exist_ok=True)
    scores, unfinished = [("404", None, True), ("302", None, False), ("184", None, False)], (None, None, False)
    assert stored() == (2, [*scores, unfinished])
    played(1)
    assert stored() == (6, [*scores, ("Green", None, False), unfinished])


def test_a_replay_finds_its_files_again_whatever_was_chosen():
    chosen = load_setup("tsd", settings=choosing({"target": 5}))
    assert as_corrected(chosen._replace(recipe=None)).recipe
