"""Versus results round by round, and opponents in the records."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from components.commands import Resign
from game.loading.setup import load_setup
from game.profile.database import MIGRATIONS
from game.profile.library import Side
from game.profile.profile import Profile
from game.profile.results import record_of
from game.session.rounds import Round, Series, Showing
from game.session.session import COUNTDOWN_TICKS
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import Glyphs
from game.terminal.screens.overlay import Overlay
from game.ui.menu import Dialog
from game.ui.standings import duel_of
from tests.support import ROOT
from tests.support.records import record
from tests.support.replays import recorded
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, UP, Player


def duel(number, opponent, won, kind="person"):
    date = f"2026-01-{number:02}T12:00:00+00:00"
    return record(number)._replace(date=date, opponent=opponent, opponent_kind=kind, won=won, attack=3, ending="lost")


def words(player):
    return [" ".join(line.replace("│", " ").split()) for line in player.lines]


@pytest.mark.parametrize(
    ("seats", "resigning", "expected"),
    [
        (1, [0], ("", "", "")),
        (2, [1], ("B", "person", "Won")),
        (2, [0], ("B", "person", "Lost")),
        (2, [0, 1], ("B", "person", "Draw")),
        (2, [], ("B", "person", "Left")),
        (3, [0], ("B, C", "several", "Lost")),
        (3, [1], ("B, C", "several", "Left")),
    ],
)
def test_a_record_has_its_opponent_and_outcome(seats, resigning, expected):
    recorder = recorded(load_setup(mode="versus", seats=seats).rules, seats=seats)
    for seat in resigning:
        recorder.match.send(Resign(), seat)
    for _ in range(3):
        recorder.match.step()
    game = record_of("id", recorder.replay(), recorder.match, (), datetime.now(UTC))
    assert (game.opponent, game.opponent_kind, game.outcome) == expected


@pytest.mark.parametrize("fixture", ["home", "reviewed-home", "drilled-home"])
def test_older_records_keep_all_that_they_have_through_the_migration(cli, home, fixture):
    shutil.copytree(ROOT / "tests/fixtures" / fixture, home, dirs_exist_ok=True)

    def stored():
        with closing(sqlite3.connect(home / "records.sqlite3")) as database:
            return database.execute("PRAGMA user_version").fetchone()[0], database.execute(
                "SELECT * FROM games"
            ).fetchall()

    (version, rows), profile, listed = stored(), Profile(), json.loads(cli("scores", "--json")[1])
    assert (profile.records.duels(), stored()[0]) == ([], version)
    assert {(game["opponent"], game["won"], game["apm"]) for game in listed} == {(None, None, None)}
    assert all(game["pps"] == game["pieces"] / max(1, game["seconds"]) for game in listed)
    profile.records.add(new := duel(1, "Bo", True))
    assert (stored()[0], [row[: len(rows[0])] for row in stored()[1][:-1]]) == (len(MIGRATIONS), rows)
    assert [game for game in json.loads(cli("scores", "--json")[1]) if not game["opponent"]] == listed
    assert (Profile().records.duels(), profile.notices) == ([new], [])


def test_a_name_stays_text_in_the_table_the_spreadsheet_and_the_records(cli):
    Profile().records.add(duel(1, "=1+1\x1b[2J", True))
    (row,) = csv.DictReader(cli("scores", "--csv")[1].splitlines())
    assert [row[key] for key in ("opponent", "won", "pps", "apm")] == ["'=1+1\\x1b[2J", "True", "6.0", "120.0"]
    assert cli("scores")[1].split()[-4:] == ["6.00", "120.0", "=1+1\\x1b[2J", "yes"]
    player = Player((80, 24))
    player.app.go.show_records()
    player.send(DOWN * 2 + LEFT)
    assert ("=1+1" in player.text, "\x1b" in player.text) == (True, False)


@pytest.mark.parametrize("size", [(40, 22), (80, 24)])
def test_the_record_against_each_opponent_leads_to_its_rounds(size):
    player = Player(size)
    games = [
        ("Hard", True, "bot"),
        ("Hard", False, "bot"),
        ("Hard", None, "bot"),
        ("Hard", True),
        ("A, B", 1, "several"),
    ]
    for number, game in enumerate(games, start=1):
        player.app.profile.records.add(duel(number, *game))
    player.app.go.show_records()
    player.send(DOWN * 2 + LEFT)
    assert re.findall(r"(\w.*?) (\d – \d)", "\n".join(words(player))) == [("Hard", "1 – 0"), ("Hard (bot)", "1 – 1")]
    player.send(UP + "v" + ENTER)
    assert re.findall(r"(Won|Lost|Draw) +Hard", player.text) == ["Draw", "Lost", "Won"]
    player.send(ESC)
    assert player.app.current.menu.focused.label == "Hard (bot)"


def test_a_series_is_compared_round_by_round_and_a_rematch_starts_afresh():
    player = Player((80, 24)).start(mode="versus", seats=2)
    for loser, drop in ((0, "w"), (1, UP), (0, "w")):
        player.send(drop)
        player.frames(117)
        player.session.match.send(Resign(), loser)
        player.frames(40)
        shown = " ".join(words(player))
        player.send(ENTER)
        player.frames(COUNTDOWN_TICKS + 1)
    idle, busy = "0.00 0.0 0.0 0", "0.50 0.0 0.0 0"
    rows = [f"{busy} 1 0:02 {idle} Won", f"Won {idle} 2 0:02 {busy}", f"{busy} 3 0:02 {idle} Won"]
    assert [row for row in [*rows, "0.33 0.0 0.0 0 All 0:06 0.17", "1 – 2"] if row not in shown] == []
    assert player.session.series.rounds == ()


def test_a_long_series_with_long_names_fits_the_smallest_terminal_for_a_duel():
    side = Showing(Side("", 2000, 1500, 900, 40_000), 1, 800, 1200, "")
    series = Series(12, (), tuple(Round(number, number % 2, (side, side)) for number in range(1, 13)))
    canvas = Canvas(77, 24, Glyphs())
    Overlay.of(Dialog("Over", [], duel=duel_of(series, ["名" * 40, "W" * 40], [0, 1], False))).paint(
        canvas, canvas.area
    )
    rows = ["".join(mark for mark, _ in line).strip() for line in canvas.lines]
    assert [(row[0], row[-1]) for row in rows if "135.0" in row or "名" in row] == [("│", "│")] * 8
