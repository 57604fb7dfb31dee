"""Generated rulesets."""

from hypothesis import strategies as st

from game import load_rules
from tests.support.games import RULESETS, SOLO_MODES

_PARENTS = (*RULESETS, "classic", "master", "srs-plus", "cascade", "death", "sega", "b-type", "missions")
_pictures = (
    st.integers(1, 4)
    .flatmap(lambda width: st.lists(st.text("#.", min_size=width, max_size=width), min_size=1, max_size=4))
    .filter(lambda rows: "#" in "".join(rows))
)
_offsets = st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1, max_size=4)
changes = st.fixed_dictionaries(
    {},
    optional={
        "board.width": st.integers(4, 14),
        "board.height": st.integers(6, 24),
        "board.hidden_rows": st.integers(0, 5),
        "pieces.X": st.fixed_dictionaries({"shape": _pictures, "spin": st.sampled_from(["none", "corners"])}),
        "kicks.srs": st.dictionaries(st.sampled_from(["0-r", "r-2", "l-0", "0-2", "any"]), _offsets),
        "gravity.frames_per_row": st.lists(st.sampled_from([0.05, 0.3, 1, 2.5, 20, 60]), min_size=1, max_size=3),
        "lock.delay_ms": st.sampled_from([0, 100, 500, "600 - 50 * height - seconds"]),
        "rotation.floor_kicks": st.sampled_from([False, 1]),
        "queue.unlimited_hold": st.booleans(),
        "garbage.moves_within": st.sampled_from([False, 0.3]),
        "attack.parts": st.sampled_from([[], [1], ["cleared", 0]]),
        "triggers.chance": st.just({"on": "second", "when": "random % 2", "points": 1, "rise": "random % 5 == 0"}),
        "lock.move_resets": st.sampled_from([0, 2, 15]),
        "queue.previews": st.integers(0, 6),
        "queue.hold": st.booleans(),
        "gravity.first_wait_frames": st.sampled_from([0, 20]),
        "shift.frozen_between_pieces": st.booleans(),
        "shift.after_turn": st.booleans(),
        "drop.soft_carries_over": st.booleans(),
        "drop.shift_ends_soft": st.booleans(),
        "drop.hard": st.booleans(),
        "rotation.half_turn": st.booleans(),
        "randomizer.type": st.sampled_from(["bag", "uniform", "reroll", "history", "worst"]),
        "handling.drop_guard_ms": st.sampled_from([0, 300]),
        "clear.falls": st.sampled_from(["rows", "groups"]),
        "spins.immobile": st.sampled_from(["none", "mini", "full"]),
        "garbage.rise": st.sampled_from(["at_once", "after_lock"]),
        "handling.das_cut_ms": st.sampled_from([0, 50]),
        "handling.drop_debounce_ms": st.sampled_from([0, 80]),
        "handling.repeat_keeps_beat": st.booleans(),
        "handling.das_cut_at_wall": st.booleans(),
        "garbage.hole": st.sampled_from(["per_row", "ahead"]),
        "randomizer.generator": st.sampled_from(["splitmix", "lehmer"]),
        "randomizer.shuffle": st.booleans(),
        "entry.clutch": st.booleans(),
        "handling.entry_turn": st.booleans(),
        "handling.entry_hold": st.booleans(),
        "handling.reversal_cancels_das": st.sampled_from([True, False, "on_press"]),
        "handling.arr_ms": st.sampled_from([0, 10, 50]),
    },
)
rulesets = st.builds(lambda name, changed: load_rules(name, overrides=changed), st.sampled_from(_PARENTS), changes)
games = st.builds(load_rules, st.sampled_from(_PARENTS), st.sampled_from([*SOLO_MODES, "versus"]), changes)
crowds = st.builds(
    lambda name, changed, versus: load_rules(name, "versus", changed | versus),
    st.sampled_from(_PARENTS),
    changes.map(lambda changed: changed | {"board.width": 4}),  # so that random presses clear lines
    st.fixed_dictionaries(
        {
            "versus.seats": st.integers(2, 8),
            "versus.targeting": st.sampled_from(["next", "random", "split", "attacker"]),
            "versus.race": st.sampled_from([False, False, True]),
            "versus.handicap": st.sampled_from([[1], [0.5, 1, 1.5]]),
            "attack.lines": st.just([3]),
            "start.board": st.just(["#..#"] * 4),
            "goal.lines": st.sampled_from([False, 3]),
        }
    ),
)
seeds = st.integers(0, 2**32)
