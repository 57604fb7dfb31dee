import pytest

from game import ConfigError, load_rules
from game.engine.match import Match
from game.loading.document import Document, read_value
from game.loading.setup import load_setup, rules_group
from tests.support.games import RULESETS, SAMPLE_VARIANT


def test_extends_then_mode_then_set(write):
    rules = write("a.toml", 'extends = "modern"\nboard = { width = 6, height = 9, hidden_rows = 3 }')
    mode = write("m.toml", "board = { width = 7, height = 11 }")
    board = load_rules(rules, mode, {"board.width": 8}).board
    assert (board.width, board.height, board.hidden_rows) == (8, 11, 3)


def test_a_users_file_works_by_name_in_any_case(write):
    write("home/Rules/Narrow.TOML", SAMPLE_VARIANT)
    assert load_rules("NARROW").board.width == 8


def test_a_parent_path_is_relative_to_its_child(write):
    write("mods/Base/Narrow.toml", SAMPLE_VARIANT)
    assert load_rules(write("mods/child.toml", "extends = 'base\\narrow.toml'")).board.width == 8


def test_a_users_modern_extends_the_shipped_one_and_leaves_candy_alone(write):
    write("home/rules/modern.toml", 'extends = "modern"\nboard.width = 12')
    assert (load_rules("modern").board.width, load_rules("candy").board.width) == (12, 10)
    assert load_setup().rules_name == "modern (modded)"


def test_a_new_shape_drops_inherited_kicks_and_states_but_keeps_the_colour():
    piece = load_rules(overrides={"pieces.I.shape": ["###"]}).pieces["I"]
    assert (piece.kicks, piece.color) == (None, "cyan")
    assert load_rules("ctetris", overrides={"pieces.O.shape": ["##"]}).pieces["O"].cells is None


def test_false_switches_off_what_is_inherited(write):
    rules = load_rules(overrides={"pieces.S": False, "kicks.srs.0-2": False, "scoring.spin": False})
    assert ("S" in rules.pieces, "0-2" in rules.kicks["srs"], rules.scoring.spin) == (False, False, None)
    assert load_rules(write("v.toml", SAMPLE_VARIANT), overrides={"goal.lines": False}).goal.lines is None


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("size", [(4, 4), (64, 200)])
def test_resizing_takes_no_other_key(name, size):
    rules = load_rules(name, overrides={"board.width": size[0], "board.height": size[1], "pieces.X.shape": ["#"] * 3})
    assert all(Match(rules, queue=piece).seats[0].piece == piece for piece in rules.pieces)


@pytest.mark.parametrize(
    ("text", "value"),
    [("8", 8), ("[1, 2]", [1, 2]), ("false", False), ("uniform", "uniform"), ('"8"', "8"), ("1\nx = 2", "1\nx = 2")],
)
def test_set_values_are_toml_or_else_text(text, value):
    assert read_value(text) == value


def test_the_groups_of_shipped_rules_never_change():
    assert [load_setup(name).group for name in RULESETS] == ["0edcab468eec917e", "cba14fa012148d47", "ca65cf7757b045df"]


@pytest.mark.parametrize(
    "same", [{"pieces.T.color": "#123456"}, {"interface.keys": "ctetris"}, {"lock.delay_ms": 500.0}, {"handling": {}}]
)
def test_what_does_not_affect_play_starts_no_group(same):
    assert rules_group(load_rules(overrides=same)) == load_setup().group


def test_a_changed_rule_starts_a_group_and_marks_the_name():
    setup = load_setup(settings=[Document.from_setting("lock.delay_ms", 501)])
    assert (setup.group != load_setup().group, setup.rules_name) == (True, "modern (modded)")


def test_a_mode_is_not_a_ruleset():
    with pytest.raises(ConfigError, match=r'this is a "rules" file, where "mode" is needed'):
        load_rules(mode="config/rules/candy.toml")


def test_a_soft_drop_factor_replaces_an_inherited_fixed_speed():
    assert load_rules("ctetris", overrides={"handling.soft_drop_factor": 5}).handling.soft_drop_ms is None
