"""Made-up devices under pyglet's real gamepad mapping."""

from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device
from pyglet.input.controller import Relation

BUTTONS = ("a", "b", "x", "y", "start", "back", "leftshoulder", "leftstick", "rightstick")
AXES = {
    "leftx": (-100, 100),
    "lefty": (-100, 100),
    "righttrigger": (0, 100),
    "lefttrigger": (0, 100),
    "hat_x": (-1, 1),
    "hat_y": (-1, 1),
}


class FakePad(Device):
    def __init__(self):
        super().__init__(None, "Test pad")
        self.controls = {name: Button(name) for name in BUTTONS}
        self.controls |= {name: AbsoluteAxis(name, *span) for name, span in AXES.items()}
        mapping = {name: Relation("button", at) for at, name in enumerate(BUTTONS)}
        mapping |= {name: Relation("axis", at) for at, name in enumerate(list(AXES)[:4])}
        self.controller = Controller(self, mapping | {"dpup": Relation("hat0", 1), "dpright": Relation("hat0", 2)})

    def get_controls(self):
        return list(self.controls.values())

    def move(self, **values):
        for name, value in values.items():
            self.controls[name].value = value

    def tap(self, *names):
        for name in names:
            axis, value = {"up": ("hat_y", 1), "down": ("hat_y", -1), "left": ("hat_x", -1), "right": ("hat_x", 1)}.get(
                name, (name, 1)
            )
            self.move(**{axis: value})
            self.move(**{axis: 0})


class FakeManager(ControllerManager):
    def get_controllers(self):
        return []

    def plug(self):
        pad = FakePad()
        self.dispatch_event("on_connect", pad.controller)
        return pad

    def unplug(self, pad):
        self.dispatch_event("on_disconnect", pad.controller)
