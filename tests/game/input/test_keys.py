from game.input.bindings import Keys, load_bindings
from game.profile.settings import load_settings
from systems.mechanics.speeds import DEFAULT_HANDLING


def test_the_default_keys():
    assert {action: " ".join(keys) for action, keys in load_bindings(None, Keys()).items()} == {
        "left": "Left", "right": "Right", "soft_drop": "Down", "hard_drop": "Space", "cw": "Up X", "ccw": "Z LCtrl",
        "flip": "A", "hold": "C LShift", "pause": "P Esc", "restart": "R", "mute": "M", "theme": "T", "quit": "Q",
        "hint": "H", "fullscreen": "F11", "review": "V", "take_over": "F", "undo": "U Backspace", "redo": "Y",
        "gravity": "G", "pieces": "E",
    }  # fmt: skip


def test_the_player_wins_over_the_preset_and_takes_the_key_from_its_old_action():
    bindings = load_bindings("ctetris", Keys(hold=("z", "left shift", "/"), quit=()))
    assert (bindings["cw"], bindings["ccw"], bindings["hold"], bindings["quit"]) == (
        ("X",),
        ("Up", "LCtrl"),
        ("Z", "LShift", "Slash"),
        (),
    )


def test_the_shipped_handling_is_what_a_match_assumes():
    assert dict(load_settings().handling) == dict(DEFAULT_HANDLING)
