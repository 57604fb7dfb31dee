import pytest

from game.profile.profile import Profile
from tests.support.games import corner, steps_to

ONLY_O = {"randomizer.pieces": ["O"]}


@pytest.fixture
def ports(window):
    from tests.support.pads import FakeManager

    manager = FakeManager()
    window.app.inputs.gamepads.follow(manager)
    return manager


def test_a_machine_without_input_devices_plays_on(window):
    window.app.inputs.gamepads.start(window.app.profile.notify)
    window.start()
    assert window.match.seats[0].piece


def test_a_pad_plugged_in_at_the_menu_starts_plays_and_pauses_a_game(window, ports):
    pad = ports.plug()
    pad.tap("down", "down", *["right"] * steps_to("candy"))
    window.frames(1)
    pad.tap("up", "up", "a")
    window.frames(90)
    pad.tap("leftshoulder", "up")
    window.frames(2)
    seat = window.match.seats[0]
    assert (window.match.rules.name, bool(seat.hold), seat.pieces) == ("Candy", True, 1)
    pad.tap("start")
    assert window.screen.session.paused
    pad.tap("b")
    assert not window.screen.session.paused


@pytest.mark.parametrize("frames_a_step", [0, 1, 4])
@pytest.mark.parametrize(
    "path",
    [
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (0, 0)],
        [(-1, 0), (0, 1), (0, 0)],
        [(1, 1), (0, 1), (0, 0)],
    ],
)
@pytest.mark.parametrize("axes", [("hat_x", "hat_y"), ("hat_y", "hat_x")])
def test_rolling_through_up_drops_nothing(window, ports, path, frames_a_step, axes):
    window.start(changes=ONLY_O)
    pad = ports.plug()
    for x, y in path:
        values = {"hat_x": x, "hat_y": y}
        pad.move(**{axis: values[axis] for axis in axes})
        window.frames(frames_a_step)
    window.frames(1)
    assert window.match.seats[0].pieces == 0
    pad.move(hat_y=1)
    window.frames(1)
    assert window.match.seats[0].pieces == 1


@pytest.mark.parametrize(("dead_zone", "column"), [(0.5, 4), (0.3, 3)])
def test_the_dead_zone(window, ports, dead_zone, column):
    window.app.profile.change("gamepad", "dead_zone", dead_zone)
    window.start(changes=ONLY_O)
    pad = ports.plug()
    for push in (-40, -29, -32, -29, -40):  # a tremble at its edge is no second press
        pad.move(leftx=push, lefty=20)
        window.frames(1)
    assert corner(window.match) == (column, 19)


def test_each_pad_has_one_seat_and_unplugging_pauses(window, ports):
    first, second, third = ports.plug(), ports.plug(), ports.plug()
    second.tap("x")  # at the menu
    window.start(changes=ONLY_O, mode="versus", bots=(None, None))
    first.tap("right")
    second.move(hat_x=-1)
    third.tap("up")
    window.frames(1)
    assert [corner(window.match, seat) for seat in (0, 1)] == [(3, 19), (5, 19)]
    ports.unplug(third)
    assert not window.screen.session.paused
    ports.unplug(second)
    assert window.screen._overlay.lines[0].text == "A gamepad was unplugged."
    ports.plug().tap("start", "right")
    window.frames(30)
    assert [corner(window.match, seat)[0] for seat in (0, 1)] == [4, 5]


def test_rebinding_with_the_pad_alone(window, ports):
    pad = ports.plug()
    pad.tap("up", "right", "a", "left", "left", "left", *["down"] * 5, "a")
    pad.move(righttrigger=100)
    pad.move(righttrigger=0)
    pad.tap("a")  # it was redo's
    pad.tap("a")
    window.frames(310)  # it gives up waiting
    pad.tap("b")
    assert Profile().pad_bindings()["hard_drop"] == ("RT",)
    window.start()
    pad.move(righttrigger=100)
    window.frames(1)
    assert window.match.seats[0].pieces == 1
