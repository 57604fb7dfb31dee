import pytest

from components.commands import SetBoard
from game import load_rules
from game.engine.match import Match
from game.session.finesse import Hands, footprint, shortest_ways
from game.session.tally import Tally
from systems.mechanics.rulebook import Rulebook
from tests.support.games import SHIPPED_RULESETS, play, state
from tests.support.practice import place, played_back, practising
from tests.support.sessions import run, tap


@pytest.mark.parametrize(
    ("pieces", "turns", "half_turn", "presses"),
    [
        ("O", 0, False, "122101221"),
        ("I", 0, False, "1210121"),
        ("I", 1, False, "2222112222"),
        ("SZTJL", 0, False, "12101221"),
        ("SZ", 1, False, "222112322"),
        ("TJL", 1, False, "223212332"),
        ("TJL", 2, False, "34323443"),
        ("TJL", 2, True, "23212332"),
        ("TJL", 3, False, "232123322"),
        ("I", 1, True, "2222112222"),
        ("SZ", 1, True, "222112322"),
    ],
)
def test_the_search_gives_the_known_counts_under_srs(pieces, turns, half_turn, presses):
    book = Rulebook(load_rules())
    for name in pieces:
        shape, ways = book.pieces[name].shapes[turns], shortest_ways(book, name, Hands(half_turn))
        columns = range(11 - shape.width)
        assert "".join(str(len(ways[footprint((x + left, y) for x, y in shape.cells)])) for left in columns) == presses


def faults(script, board="", queue="T T", **changes):
    match, tally = Match(load_rules(overrides=changes), queue=queue), Tally()
    match.send(SetBoard(tuple(board.split())))
    for word in ["wait:1", *script.split()]:
        tally.observe(match, play(match, word))
    assert match.seats[0].pieces
    return tally.finesse.faults


@pytest.mark.parametrize(
    ("script", "count"),
    [
        ("hard_drop", 0),
        ("left right hard_drop", 1),
        ("left left left hard_drop", 1),
        ("+left wait:30 -left hard_drop", 0),
        ("+left wait:30 hard_drop wait:9 hard_drop", 0),
        ("cw cw cw hard_drop", 1),
        ("left right hold hard_drop", 0),
        ("soft_drop*5 left hard_drop", 0),
    ],
)
def test_what_counts_as_a_fault(script, count):
    assert faults(script) == count


def test_tucks_and_spins_are_never_faults():
    assert faults("left right soft_drop*20 left left left hard_drop", "##........ " + "." * 10 + " " + "." * 10) == 0
    assert faults("left right cw soft_drop*20 cw hard_drop", "####...... ###...#### ####.#####") == 0


def test_nothing_is_a_fault_where_the_open_route_does_not_apply():
    assert faults("left right hard_drop", **{"gravity.frames_per_row": [0.05]}) == 0
    assert faults("left right hard_drop", "#......... " * 19) == 0


def follow_shortest(session):
    for button, to_wall in session.shortest:
        session.key_down(key := session.seat_keys[0][button][0])
        run(session, 150 if to_wall else 1)
        session.key_up(key)
    place(session)


@pytest.mark.parametrize("rules", SHIPPED_RULESETS)
def test_the_shortest_way_hits_every_target(rules):
    session, targets = practising(rules, "finesse"), set()
    for _ in range(25):
        targets.add(session.target)
        follow_shortest(session)
    assert (session.clean, session.match.seats[0].board, len(targets) > 12) == (25, [], True)
    assert state(played_back(session)) == state(session.match)


def test_a_fault_repeats_the_piece_and_its_target():
    session = practising(mode="finesse")
    follow_shortest(session)
    served = session.match.seats[0].piece, session.target
    tap(session, "Left", "Right", "Left", "Right")
    follow_shortest(session)
    assert session.fault == f"That took {len(session.shortest) + 4} presses."
    assert (session.match.seats[0].piece, session.target, session.streak) == (*served, 0)
    place(session, *["Left", "X"] * (not session.shortest))
    assert (session.fault, session.target) == ("That missed the target.", served[1])
    follow_shortest(session)
    assert (session.fault, session.clean, session.tries) == ("", 2, 4)
