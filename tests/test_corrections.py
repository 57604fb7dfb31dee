"""Records outlive a correction of the rules. `uncorrected-home` was made by the first release."""

import json
import shutil

import pytest

from game.formats.replay.file import read_replay
from game.loading import corrections
from game.loading.document import Document
from game.loading.setup import groups_of, load_setup
from game.profile.profile import Profile
from game.ui.flows.records import RecordsFlow
from systems.mechanics.speeds import resolve_feel
from tests.support import ROOT
from tests.support.games import SHIPPED_RULESETS, SOLO_MODES
from tests.support.sessions import started
from tests.support.terminal import ENTER, Player

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture
def old_home(home):
    shutil.copytree(FIXTURES / "uncorrected-home", home, dirs_exist_ok=True)
    return home


def at_menu(rules, mode="marathon"):
    player = Player(size=(80, 30))
    player.app.choices.solo.rules, player.app.choices.solo.mode = rules, mode
    player.app.go.show_home()
    return player


@pytest.mark.parametrize("rules", SHIPPED_RULESETS)
def test_every_shipped_game_still_lists_its_first_group(rules):
    """If this fails, a shipped file has changed: say how in assets/corrections.toml."""
    for mode in (*SOLO_MODES, "versus"):
        first = read_replay(FIXTURES / "replays" / f"{rules}-{mode}.swr").setup.group
        assert first in groups_of(load_setup(rules, mode)), mode


@pytest.mark.parametrize(
    ("rules", "mode"),
    [
        ("classic", "marathon"),
        ("master", "marathon"),
        ("wide", "marathon"),
        ("modern", "sprint"),
        ("modern", "daily"),
        ("master", "sprint"),
    ],
)
def test_an_old_record_is_on_its_page_and_is_the_best(old_home, rules, mode):
    player = at_menu(rules, mode)
    ((_, game),) = RecordsFlow(player.app, lambda: None).read_games()
    assert (game.rules, game.mode) == (rules, mode)
    assert game.rules_group != load_setup(rules, mode).group
    home = player.app.current.flow
    assert home.about(home.game_rows[-1]).figures[0].startswith("Best")
    assert started(rules, mode=mode).previous_best == game


def test_a_modded_game_shares_no_page_with_the_standard_one():
    modded = load_setup("classic", settings=[Document.from_setting("board.width", 8)])
    assert set(groups_of(modded)).isdisjoint(groups_of(load_setup("classic")))


def test_a_saved_game_goes_on_under_its_own_rules_and_restarts_under_todays(old_home):
    player = at_menu("master")  # it is not the latest saved game
    player.send(ENTER)
    player.frames(30)
    session, today = player.session, load_setup("master")
    assert (session.plan.setup.rules_name, session.match.rules.shift.after_turn) == ("master", False)
    assert player.seat.pieces > 0
    assert groups_of(session.plan.setup) == groups_of(today)
    player.app.current.act("restart")
    assert player.session.match.rules == today.rules


def test_the_old_replays_end_as_they_did(cli, old_home):
    games = json.loads(cli("scores", "--json")[1])
    assert len(games) == 7
    for game in games:
        code, out, _ = cli("replay", game["replay"], "--json")
        (seat,) = json.loads(out)["seats"]
        assert (code, seat["score"], seat["ending"]) == (0, game["score"], game["ending"])


def test_a_stored_choice_about_reversals_keeps_its_meaning(old_home):
    profile, rules = Profile(), load_setup().rules
    stored, default = (resolve_feel(rules, each.handling) for each in (profile.settings, profile.defaults))
    assert (stored.reversal_cancels_das, stored.resume_keeps_charge, default.resume_keeps_charge) == (True, False, True)


def test_corrections_are_undone_one_after_another(write, monkeypatch):
    text = """
        [[correction]]
        "modes/ultra".was.goal.seconds = 60
        [[correction]]
        "rules/modern".was.board.width = 9
    """
    monkeypatch.setattr(corrections, "CORRECTIONS", write("corrections.toml", text))
    narrow, short = Document.from_setting("board.width", 9), Document.from_setting("goal.seconds", 60)
    expected = [load_setup(mode="ultra", settings=settings).group for settings in ([], [narrow], [narrow, short])]
    assert list(groups_of(load_setup(mode="ultra"))) == expected
