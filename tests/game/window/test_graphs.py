import pytest

from tests.support.records import record


@pytest.fixture
def graphs(display):
    from game.window.paint import graphs

    return graphs


@pytest.mark.parametrize(
    ("values", "least", "labels"),
    [
        ([130, 470], 1, "0 200 400 600"),
        ([7, 7], 1, "7 8"),
        ([-12, 3], 1, "-20 -10 0 10"),
        ([1.04, 1.9], 0.1, "1 1.5 2"),
    ],
)
def test_an_axis_covers_its_values_in_round_numbers(graphs, values, least, labels):
    assert [text for _, text in graphs.axis_over(values, 3, "{:g}".format, least).ticks] == labels.split()


def test_percent_stops_at_100_and_time_goes_by_the_clock(graphs):
    assert [text for _, text in graphs.percent_axis([100, 100], 3).ticks] == ["99%", "100%"]
    assert [text for _, text in graphs.clock_axis(100, 6).ticks] == ["0:30", "1:00", "1:30"]


def test_a_long_list_of_opponents_scrolls_and_a_click_opens_one(window):
    for number in range(12):
        game = record(number)._replace(opponent=f"Friend {number}", opponent_kind="person", won=True, attack=number)
        window.app.profile.records.add(game)
    window.app.go.show_records()
    window.x("key Down Down Left Up")
    window.picture()
    window.click(300, 195)
    window.picture()
    assert window.screen.menu.items[0].value() == "Friend 9, 1 – 0"
