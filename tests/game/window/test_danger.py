from components.commands import SetBoard
from game.ui.staging import in_danger
from tests.support.games import play, staged


def test_walls_are_no_danger_but_a_stack_between_them_is():
    match = staged(changes={"feed.walls": "###....###"})
    play(match, "hard_drop")
    assert (len(match.seats[0].board), in_danger(match.seats[0])) == (20, False)
    match.send(SetBoard(("####...###",) * 17))
    assert in_danger(match.seats[0])
