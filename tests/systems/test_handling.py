import pytest

from game import events
from tests.support.games import corner, play, staged


def handled(queue="T T T T", rules="modern", **handling):
    return staged(rules=rules, queue=queue, changes={f"handling.{key}": value for key, value in handling.items()})


def turns(match):
    return match.seats[0].falling[1].state


@pytest.mark.parametrize(("cut", "column_soon"), [(0, 0), (100, 3)])
def test_a_das_cut_pauses_a_charged_direction_after_an_entry(cut, column_soon):
    match = handled(arr_ms=0, das_cut_ms=cut)
    play(match, "+left wait:20 hard_drop wait:5")
    assert corner(match)[0] == column_soon
    play(match, "wait:1")
    assert corner(match)[0] == 0


@pytest.mark.parametrize(("cut", "column_soon"), [(0, 0), (100, 1)])
def test_a_das_cut_pauses_it_after_a_turn(cut, column_soon):
    match = handled(arr_ms=0, das_cut_ms=cut)
    play(match, "+left wait:20 cw wait:5")
    assert corner(match)[0] == column_soon
    play(match, "wait:1")
    assert corner(match)[0] == 0


@pytest.mark.parametrize(("cancels", "after_press", "after_release"), [(True, 1, 1), (False, 7, 0), ("on_press", 1, 0)])
def test_a_change_of_direction_may_keep_the_charge(cancels, after_press, after_release):
    match = handled(arr_ms=0, reversal_cancels_das=cancels)
    play(match, "+left wait:20 +right wait:1")
    assert corner(match)[0] == after_press
    play(match, "-right wait:1")
    assert corner(match)[0] == after_release


def test_a_kept_charge_is_gone_once_both_directions_are_up():
    match = handled(arr_ms=0, reversal_cancels_das=False)
    play(match, "+left wait:20 -left wait:1 +right wait:5")
    assert corner(match)[0] == 1


@pytest.mark.parametrize(("entry_turn", "state"), [(False, 0), (True, 1)])
def test_a_held_turn_may_act_at_entry(entry_turn, state):
    match = handled(entry_turn=entry_turn)
    play(match, "+cw wait:1 hard_drop wait:3")
    assert turns(match) == state


@pytest.mark.parametrize(("entry_hold", "pieces"), [(False, ("L", "T")), (True, ("T", "L"))])
def test_a_held_hold_may_act_at_entry(entry_hold, pieces):
    match = handled("T I L", entry_hold=entry_hold)
    play(match, "+hold wait:1 hard_drop wait:3")
    assert (match.seats[0].piece, match.seats[0].hold) == pieces


@pytest.mark.parametrize("at_entry", [False, True])
@pytest.mark.parametrize("chord", ["+hold +cw", "+cw +hold", "+cw -cw +hold -hold", "+hold -hold +cw -cw"])
def test_hold_and_turn_in_one_tick_turn_the_incoming_piece_once(chord, at_entry):
    match = handled("I T", entry_turn=at_entry, entry_hold=at_entry)
    play(match, f"{chord} wait:5")
    assert (match.seats[0].piece, turns(match)) == ("T", 1)


@pytest.mark.parametrize("chord", ["+hard_drop +hold +cw", "+hard_drop +cw +hold"])
def test_so_do_they_straight_after_a_drop(chord):
    match = handled("O I T", entry_turn=True, entry_hold=True)
    play(match, f"{chord} wait:5")
    assert (match.seats[0].piece, match.seats[0].hold, turns(match)) == ("T", "I", 1)


def test_a_turn_stays_with_the_piece_when_hold_is_refused_or_told_to():
    refused, strict = handled("I T"), handled("I T", turn_follows_hold=False)
    play(refused, "hold +cw +hold wait:2")
    play(strict, "+cw +hold wait:2")
    assert (turns(refused), turns(strict)) == (1, 0)


@pytest.mark.parametrize(
    ("script", "plain", "filtered"),
    [
        ("+hard_drop -hard_drop +hard_drop wait:9", 2, 1),
        ("+hard_drop wait:9 -hard_drop wait:1 hard_drop", 2, 1),
        ("hard_drop wait:1 hard_drop", 2, 2),
    ],
)
def test_the_debounce_drops_only_the_bounces(script, plain, filtered):
    drops = [
        sum(isinstance(event, events.HardDropped) for event in play(handled(drop_debounce_ms=ms), script))
        for ms in (0, 30)
    ]
    assert drops == [plain, filtered]
