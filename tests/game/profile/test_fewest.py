from components.commands import SetBoard
from game.profile.results import result_text
from game.ui.captions import gap_text
from game.ui.panel import Panel
from tests.support.games import play, staged

FEWEST = {"goal.lines": 1, "records.rank_by": "pieces", "records.fewest": True}


def finished_with(pieces):
    match = staged("#######.#.", changes=FEWEST, queue="O " * pieces)
    play(match, "hard_drop " * (pieces - 1))
    assert match.seats[0].result is None
    match.send(SetBoard(("####..####",)))
    play(match, "hard_drop")
    return match


def test_fewer_is_better_and_is_shown_as_it_was_counted():
    two, three = finished_with(2), finished_with(3)
    assert two.seats[0].result > three.seats[0].result
    assert (result_text(two), Panel(two).headline()[0].text) == ("2", "2")
    assert gap_text(two.rules, three.seats[0].result, two.seats[0].result) == "+1"
