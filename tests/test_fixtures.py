"""What earlier versions stored must open whole. Add to tests/fixtures/, but never regenerate what is there."""

import json
import shutil
import tomllib
from itertools import product

import pytest

from components.commands import SetAway
from game.coach.training.deck import read_deck
from game.formats.replay.file import read_replay
from game.loading.find import installed
from game.loading.setup import load_setup
from game.profile.library import Library, own_name
from game.profile.opener_results import OpenerResults
from game.profile.profile import Profile
from game.profile.results import ACCURACY_SCALE
from tests.support import ROOT
from tests.support.games import GAMES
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


@pytest.mark.parametrize("name", ["modern-versus", "candy-versus"])
def test_a_stored_replay_is_reviewed(cli, name):
    path = FIXTURES / "replays" / f"{name}.swr"
    assert len(json.loads(cli("review", path, "--json")[1])["moves"]) == RESULTS[path.name][0][2]


def test_format_1_tells_a_person_from_a_bot():
    replays = map(read_replay, sorted((FIXTURES / "reviewed-home" / "replays").iterdir()))
    assert {" ".join(seat.kind for seat in replay.header.seats) for replay in replays} == {"person", "person bot"}


def test_every_ruleset_and_mode_has_one():
    pairs = [*product(installed("rules").keys() - set(GAMES), installed("modes").keys() - {"blitz"})]
    pairs += [*product(GAMES, ["marathon"]), ("league", "blitz"), ("league", "versus"), ("league-chain", "versus")]
    assert {f"{rules}-{mode}.swr" for rules, mode in pairs} <= set(RESULTS)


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
    assert continued().match.seats[0].board == seat.board


def test_records_from_before_the_review_take_an_accuracy(home):
    shutil.copytree(FIXTURES / "home", home, dirs_exist_ok=True)
    records, group = Profile().records, load_setup().group
    (game,) = records.best(group)
    records.note_review(game.id, 61.5, game.pieces)
    assert records.best(group) == [game._replace(accuracy=61.5, accuracy_scale=ACCURACY_SCALE)]


def test_a_stored_review_practice_game_and_puzzle_open(cli, home):
    shutil.copytree(FIXTURES / "reviewed-home", home, dirs_exist_ok=True)
    games = json.loads(cli("scores", "--json")[1])
    assert [(game["mode"], game["score"], game["accuracy"] and round(game["accuracy"])) for game in games] == [
        ("marathon", 404, 18),
        ("versus", 302, None),
        ("versus", 184, None),
        ("daily", 70, None),
    ]
    assert [cli("replay", path, "--verify")[0] for path in (home / "replays").iterdir()] == [0] * 5
    assert cli("check", home / "puzzles" / "my-puzzle-1.toml")[::2] == (0, "")


@pytest.mark.parametrize("fixture", ["reviewed-home", "versus-home", "dressed-home"])
def test_stored_settings_keep_every_value(home, fixture):
    shutil.copytree(FIXTURES / fixture, home, dirs_exist_ok=True)
    profile = Profile()
    loaded = profile.settings.model_dump(mode="json")
    for table, values in tomllib.loads((home / "settings.toml").read_text()).items():
        assert {key: loaded[table][key] for key in values} == values
    assert profile.notices == []


def test_a_stored_theme_with_its_music_and_a_stored_opener_open(cli, home):
    shutil.copytree(FIXTURES / "dressed-home", home, dirs_exist_ok=True)
    theme = Profile().theme
    assert (theme.text.typeface, theme.cells.style, theme.backdrop.hues) == ("plain", "neon", ("teal", "pink"))
    assert [cli("check", home / path)[::2] for path in ("themes/dressed.toml", "openers/mine.toml")] == [(0, "")] * 2


@pytest.fixture
def versus_home(home):
    """Records of schema 5, online rounds, imported games and settings, an installed pack, and every backup."""
    shutil.copytree(FIXTURES / "versus-home", home, dirs_exist_ok=True)
    return home


@pytest.mark.parametrize("lost", [(), ("records.sqlite3",), ("records.sqlite3", "records-backup.zip")])
def test_records_with_opponents_open_or_come_from_their_backup_or_their_replays(cli, versus_home, lost):
    for name in lost:
        (versus_home / name).write_bytes(b"")
    games = json.loads(cli("scores", "--json")[1])
    assert [(game["opponent"], game["won"], round(game["pps"], 2), round(game["apm"])) for game in games] == [
        ("B", False, 5.5, 77),
        ("Easy", False, 3.26, 0),
        ("=Bo 名, Cy", True, 2.5, 150),
    ]


def test_an_online_round_with_a_seat_away_and_an_online_race_verify(cli, versus_home):
    _, *paths = sorted((versus_home / "replays").iterdir())
    duel, race = map(read_replay, paths)
    assert {SetAway(True), SetAway(False)} <= {command for *_, command in duel.streams[duel.own_seat].commands()}
    assert (race.rules.versus.race, sorted(seat.kind for seat in race.header.seats)) == (
        True,
        ["person", "remote", "remote"],
    )
    assert [cli("replay", path, "--verify")[0] for path in paths] == [0, 0]


@pytest.mark.usefixtures("versus_home")
def test_the_index_of_imported_games_lists_them_all(cli):
    library = Library()
    assert (library.unlisted, own_name()) == ([], "ada")
    assert [(game.names, game.winner, game.origin.exact) for game in library.games()] == [
        (["ada", "cy"], 0, False),
        (["ada", "bo"], 0, True),
        (["bo", "ada"], 0, True),
    ]
    assert [cli("replay", game.path, "--verify")[0] for game in library.games()] == [0, 0, 0]


@pytest.mark.usefixtures("versus_home")
def test_a_stored_import_of_settings_is_undone(cli):
    assert cli("import", "--undo")[0] == 0
    profile = Profile()
    assert (profile.settings.handling.das_frames, profile.bindings()["left"]) == (8, ("Left",))


@pytest.mark.usefixtures("versus_home")
def test_an_installed_pack_loads_with_its_parents(cli):
    assert (load_setup("plus").rules.board.width, cli("check", installed("rules")["plus"])[::2]) == (8, (0, ""))


def test_the_backups_of_the_deck_and_of_opener_progress_open(versus_home):
    for name in ("mistakes.json", "openers.json"):
        (versus_home / name).unlink()
    assert (len(read_deck(pytest.fail).cards), OpenerResults(pytest.fail).of("dt-cannon").tries) == (2, 4)


def test_records_of_schema_6_open(cli, home):
    shutil.copytree(FIXTURES / "indexed-home", home, dirs_exist_ok=True)
    assert [game["opponent"] for game in json.loads(cli("scores", "--json")[1])] == ["B", "Easy", "=Bo 名, Cy"]
