from game.session.tally import Tally


def test_the_graph_gives_each_slice_its_pace_and_its_highest_stack():
    tally = Tally()
    early, late = [(10, 2), (20, 6), (30, 3), (40, 1)], [(130 + 10 * n, 4 + 2 * n) for n in range(8)]
    tally.locks = early + late
    assert tally.graph(ticks=200, points=2) == ([2.4, 4.8], [6, 18])


def test_a_slice_without_a_piece_keeps_the_height_that_the_last_one_ended_on():
    tally = Tally()
    tally.locks = [(tick, 9) for tick in range(7)] + [(7, 5)]
    assert tally.graph(ticks=120, points=2) == ([8, 0], [9, 5])
