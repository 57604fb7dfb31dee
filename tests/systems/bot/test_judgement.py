import pytest

from components.board import GARBAGE
from components.bot import Weights
from components.commands import SendGarbage, SetBoard
from components.pilot import Rival
from game import load_rules
from game.bots.entrant import Entrant, load_bot
from game.engine.match import Match
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.mechanics.rulebook import Rulebook
from tests.support.games import staged

MAX = load_bot("max")


def think(match, weights=MAX.weights.default, nodes=20_000, most=1):
    seat = match.seats[0]
    return Thinker(Tables(seat.book, "attack"), MAX, weights).think(seat.observation(), nodes, most=most).choices


# With an O in columns 6 and 7, the columns are 3 4 0 4 2 4 3 3 1 2 high. Rows change 24 times; empty ones would 8.
ROUGH = """
    .#.#.#....
    ##.#.#....
    #..##....#
    ##.#..####
    """
FEATURES = {
    "holes": 4, "overhangs": 1, "caves": 3, "holed_rows": 2, "cover": 5, "top_cover": 2, "height": 4, "middle": 4,
    "bulk": 2.6, "bumps": 9, "cliffs": 15, "pits": 1, "well_depth": 4, "well_rows": 0, "notches": 1, "transitions": 16,
}  # fmt: skip


@pytest.mark.parametrize(("feature", "count"), FEATURES.items())
def test_each_feature_counts_what_it_says(feature, count):
    match = staged(ROUGH, changes={"queue.hold": False, "pieces.T.spin": "none"}, queue="O")
    (choice,) = (each for each in think(match, Weights(**{feature: 1}), 1, 99) if each.target.pose == (0, 6, 1))
    assert choice.glance == pytest.approx(count)


@pytest.mark.parametrize("rules", ["modern", "candy"])
def test_it_takes_a_t_spin_double(rules):
    match = staged("####...... ###...#### ####.#####", rules=rules, queue="T O O O O O", changes={"queue.hold": False})
    assert think(match, Weights(spin_double=1), nodes=1)[0].clear[:2] == (2, "full")


@pytest.mark.parametrize(
    ("board", "rows"),
    [
        ("####...... ###...#### ####.#####", 4),
        ("#####..... ####...... ####.##### ####..#### ####.#####", 6),
        ("####...... ####...... ####.##### ####..#### ####.#####", 0),  # nothing to kick off
    ],
)
def test_it_sees_a_slot_only_if_the_t_can_get_in(board, rows):
    match = staged(board, queue="O", changes={"queue.hold": False})
    (choice,) = (each for each in think(match, Weights(slot_gain=1), 1, 99) if each.target.pose.x == 8)
    assert choice.glance == rows


def test_it_holds_to_see_a_perfect_clear_through():
    match = staged("####....## ####....##", queue="S O O Z Z Z")
    assert think(match)[0].target[:2] == ("O", True)


def test_under_attack_it_cancels_rather_than_dies():
    match = staged("#########. " * 4 + "####.##### " * 10, queue="I O O O O O", changes={"garbage.delay_ms": 0})
    match.send(SendGarbage(8, 0))
    assert think(match)[0].clear.lines == 4


def test_a_lid_is_the_rows_that_must_go_before_a_hole_opens():
    """The upper hole lies under two rows with 6 and 5 gaps, once the O is down. The lower needs one more, with 9."""
    board = "#......... #......#.. ##.....#.. #######.## .#########"
    match = staged(board, changes={"queue.hold": False}, queue="O")

    def count(**weights):
        return next(each for each in think(match, Weights(**weights), 1, 99) if each.target.pose == (0, 3, 2)).glance

    assert (count(lid_rows=1), count(lid_gaps=1)) == (2, 11)
    assert (count(lid_rows=1, later_lid_rows=10), count(lid_gaps=1, later_lid_gaps=10)) == (12, 101)


def test_a_bots_own_weights_outrank_a_narrower_set_that_it_inherits(write):
    dig, classic = load_rules(mode="dig"), load_rules("classic")
    assert (Entrant(MAX).own_weights(dig), Entrant(MAX).own_weights(classic)) == (MAX.weights.dig, MAX.weights.spinless)
    own = Entrant(load_bot(write("own.toml", 'extends = "max"\nweights = { speed.holes = -9, default.quad = 4 }')))
    assert (own.own_weights(dig).holes, own.own_weights(classic).quad) == (-9, 4)


def quad_worth(weights, incoming=0, rival=None):
    match = staged("#......... " + "#########. " * 4, queue="I", changes={"queue.hold": False})
    if incoming:
        match.send(SendGarbage(incoming, 0))
    seen = match.seats[0].observation()._replace(rival=rival)
    choices = Thinker(Tables(match.book, "attack"), MAX, weights).think(seen, 1, most=99).choices
    return next(choice.glance for choice in choices if choice.clear.lines == 4)


def test_rows_that_cancel_are_not_sent():
    assert [quad_worth(Weights(sent=1), incoming) for incoming in (0, 3, 6)] == [4, 1, 0]


def test_an_attack_is_worth_more_the_nearer_the_opponent_is_to_the_top():
    def worth(row, height, incoming):
        return quad_worth(
            Weights(finish=1), rival=Rival(staged(f"{row} " * height).seats[0].observation().grid, incoming)
        )

    assert worth("#########.", 1, 0) == 0
    assert worth("#########.", 8, 0) == 4**2
    assert worth("#########.", 8, 5) == worth("#########.", 13, 0) == pytest.approx(8.4**2 - 4.4**2)
    assert worth("###....###", 13, 0) == 0, "towers beside the entry point are no danger"


def test_a_bot_in_a_duel_is_shown_its_opponents_board_and_what_is_coming_to_it():
    class Watcher(list):
        plan = list.append

    watchers = {0: Watcher(), 1: Watcher()}
    match = Match(load_rules(mode="versus"), planners=watchers, countdown=1)
    match.send(SetBoard(("####..####",)), seat=1)
    match.send(SendGarbage(3, 0), seat=1)
    for _ in range(3):
        match.step()
    mine, theirs = watchers[0][-1], watchers[1][-1]
    assert (mine.rival, theirs.rival) == ((theirs.grid, 3), (mine.grid, 0))


def test_it_counts_the_garbage_that_a_clear_takes_and_hurries_to_the_last_row():
    match = staged("###....### " + "###.###### ", queue="I", changes={"queue.hold": False})
    seen = match.seats[0].observation()
    rows = (seen.grid.rows[0], seen.grid.rows[1].replace(bytes([GARBAGE]), b"\1"))
    seen = seen._replace(grid=seen.grid._replace(rows=rows))

    def worths(changes):
        tables = Tables(Rulebook.of(load_rules(overrides=changes)), "speed")
        choices = Thinker(tables, MAX, Weights(dug=1, goal=5)).think(seen._replace(previews=()), 1, most=99).choices
        return {choice.target.pose.y: choice.glance for choice in choices if choice.clear.lines}

    assert worths({"goal.garbage_rows": 2}) == {0: 1, 1: 0}
    assert worths({"goal.garbage_rows": 1})[0] == 1 + 5 * 2  # the piece itself, and one guess


def test_in_a_sprint_it_takes_the_last_line_at_once():
    match = staged("######.... #########.", queue="I I O O O O", changes={"goal.lines": 1, "queue.hold": False})
    assert think(match, Weights(line=-1))[0].clear.lines == 0
    assert think(match, Weights(line=-1, goal=1))[0].clear.lines
