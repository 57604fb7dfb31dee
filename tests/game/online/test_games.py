import pytest

from game import load_rules
from game.loading.find import installed
from game.loading.setup import load_setup, plays_alike
from game.online.games import keep, offer, rules_of
from tests.support.games import GAMES, SHIPPED_RULESETS


@pytest.mark.parametrize(
    ("mode", "race"), [("sprint", True), ("ultra", True), ("dig", True), ("survival", True), ("versus", False)]
)
def test_a_mode_with_a_goal_is_a_race(mode, race):
    versus = rules_of(offer(load_setup("modern", mode))).versus
    assert (versus.seats, versus.race) == (2, race)


@pytest.mark.parametrize("name", [*SHIPPED_RULESETS, *GAMES])
def test_kept_rules_play_as_the_hosts_and_replace_no_file(name):
    path = keep(offer(load_setup(name)))
    assert path.stem == f"{name}-2"
    kept, hosts = load_rules(path), load_rules(name)
    assert plays_alike(kept.model_copy(update={"interface": hosts.interface}), hosts)  # which names the host's files
    assert keep(offer(load_setup(name))) == path


@pytest.mark.parametrize("name", ["../../settings", "CON", "\x1b", "a" * 400])
def test_a_kept_file_stays_among_the_rules_whatever_the_host_calls_it(name, home):
    path = keep(offer(load_setup()).model_copy(update={"rules_name": name}))
    assert path.parent == home / "rules"
    assert installed("rules")[path.stem] == path


def test_a_kept_file_has_no_keys_that_do_nothing(cli):
    assert cli("check", keep(offer(load_setup())))[::2] == (0, "")
