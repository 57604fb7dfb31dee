"""What a mod says of itself, and the theme, bot and keys that it suggests."""

import argparse

import pytest

from game import load_rules
from game.cli import play
from game.formats.stored_rules import stored_rules
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.profile.theme import load_theme
from game.session.plan import usual_plan
from game.ui.catalog import VersusCatalog
from tests.support.packs import MOD, PLAIN


@pytest.fixture(autouse=True)
def _mod(write):
    for name, content in MOD.items():
        write(f"home/{name}", content)


def test_the_author_and_version_show_as_written_and_are_not_inherited(cli, write):
    assert "Version 1.10, by The Stackwright tests." in cli("list")[1]
    child = load_rules(write("child.toml", 'extends = "plus"'))
    assert (child.author, child.version) == ("", "")


def test_none_of_it_starts_a_group_of_records_or_enters_a_replay(write):
    bare = load_setup(write("bare.toml", 'extends = "narrow"\npieces.X.shape = [".#.", "###", ".#."]'))
    assert load_setup("plus").group == bare.group
    stored = stored_rules(load_rules("plus"))
    assert (stored["interface"], stored.keys() & {"author", "version"}) == ({"restart_in_play": True}, set())


def test_a_theme_extends_another_whose_sounds_stay_beside_it(home, write):
    theme = load_theme(write("elsewhere/mine.toml", 'kind = "theme"\nextends = "neon"\nsounds.lock = false'))
    assert (theme.colors.background, theme.sounds) == ("#100020", {"clear": str(home / "themes" / "chime.wav")})


def test_themes_in_a_cycle_are_refused(cli, write):
    write("home/themes/night.toml", 'extends = "neon"')
    assert "extend each other in a cycle" in cli("check", "neon")[2]


def test_the_suggested_theme_lasts_for_the_game():
    profile = Profile()
    profile.suggest_theme(load_rules("plus").interface.theme)
    assert profile.theme_name == "neon"
    profile.suggest_theme(None)
    assert profile.theme_name == "dark"


def test_the_players_own_theme_wins(write):
    by_flag = Profile(theme="light")
    write("home/settings.toml", 'display.theme = "dark"')
    by_settings = Profile()
    for profile in (by_flag, by_settings):
        profile.suggest_theme("neon")
    assert (by_flag.theme_name, by_settings.theme_name) == ("light", "dark")


def plan_for(*flags):
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    return play._plan(parser.parse_args(flags))


def test_the_suggested_bot_plays_unless_another_is_named():
    plans = [usual_plan(load_setup("plus", "versus")), VersusCatalog("plus").plan, plan_for("--rules", "plus", "--vs")]
    plans.append(plan_for("--rules", "plus", "--vs", "hard"))
    assert [plan.bots[1].bot.name for plan in plans] == ["Slow", "Slow", "Slow", "Hard"]


def test_a_suggested_bot_is_never_a_command(cli, write):
    mod = write("mod.toml", PLAIN + 'interface.bot = "tbp:true"')
    code, _, error = cli("--rules", mod, "--vs")
    assert (code, "there is no bot of this name" in error) == (1, True)


def test_a_missing_suggestion_fails_the_check_but_not_the_game(cli, write):
    mod = write("mod.toml", PLAIN + 'interface.theme = "noen"')
    assert (
        'mod.toml:2: interface.theme: noen: there is no theme of this name. Did you mean "neon"?'
        in cli("check", mod)[2]
    )
    profile = Profile()
    profile.suggest_theme(load_rules(mod).interface.theme)
    assert (profile.theme_name, len(profile.notices)) == ("dark", 1)
