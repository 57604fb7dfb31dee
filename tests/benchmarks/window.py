"""Frame and launch times. Needs a display: `xvfb-run -s "-screen 0 1280x720x24" python -m …` will do."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks import report

FRAMES = 600
LAUNCHES = 9
# Both print as their first frame is flipped to the screen.
STOP_AT_FIRST_FRAME = """
import os, sys
def hook(event, details):
    # As the last of arcade's modules load, so that each program imports it when it really would.
    if event == "import" and details[0] == "arcade.text":
        Window = sys.modules["arcade.application"].Window
        flip = Window.flip
        Window.flip = lambda window: (flip(window), window.ctx.finish(), print(flush=True), os._exit(0))
sys.addaudithook(hook)
"""
EMPTY_WINDOW = "import arcade; window = arcade.Window(antialiasing=False); window.on_draw = window.clear; arcade.run()"
OURS = "from game.cli import main; main({})"


class BareScene:
    """The baseline: 448 sprites in one list and 15 labels in one batch, two of which change every frame."""

    def __init__(self, window):
        import arcade
        import pyglet

        self.window, self.count = window, 0
        self.sprites, self.batch = arcade.SpriteList(), pyglet.graphics.Batch()
        for number in range(448):
            self.sprites.append(arcade.SpriteSolidColor(28, 28, 400 + number % 16 * 29, 20 + number // 16 * 24))
        self.labels = [arcade.Text(f"Label {row}", 50, 40 * row, font_size=16, batch=self.batch) for row in range(15)]

    def frame(self):
        self.count += 1
        self.labels[0].text, self.labels[1].text = str(self.count), str(self.count * 7)
        self.window.clear()
        self.sprites.draw()
        self.batch.draw()


class FullBoard:
    """Our game over 16 full rows: a move every 5 frames, and a lock and a clear three times a second."""

    def __init__(self, app):
        from game.loading.setup import load_setup
        from game.session.plan import GamePlan

        self.app, self.count = app, 0
        app.go.start(GamePlan(load_setup(), seed=1))
        self.session = app.current.session

    def frame(self):
        from components.commands import SetBoard

        self.count += 1
        if self.count % 5 == 0:
            key = ("Space", "Left", "X", "Right")[self.count // 5 % 4]
            if key == "Space":
                self.session.match.send(SetBoard(("IOTJLSZIO.",) * 15 + ("IOTJLSZIOT",)))
            self.session.key_down(key)
            self.session.key_up(key)
        self.app.advance(1 / 60)
        self.app.on_draw()


class FullVersus:
    """Two such boards in danger, with patterns. Each clears and attacks, and then drops, three times a second."""

    def __init__(self, app):
        from game.loading.setup import load_setup
        from game.session.plan import GamePlan

        self.app, self.count = app, 0
        app.profile.change("display", "patterns", True)
        app.go.start(GamePlan(load_setup(mode="versus"), seed=1, bots=(None, None)))
        self.session = app.current.session

    def frame(self):
        from components.commands import SetBoard

        self.count += 1
        for seat, keys in enumerate((("W", "A", "W", "V"), ("Up", "Left", "Up", "Period"))):
            beat, within = divmod(self.count + 7 * seat, 5)
            if not within and self.session.match.tick > 0:
                if beat % 4 == 0:
                    self.session.match.send(SetBoard(("IOTJLSZIO.",) * 15 + ("IOTJLSZIOT",) * 2), seat)
                elif beat % 4 == 2:
                    self.session.match.send(SetBoard(("IOTJLSZIO.",) * 10), seat)
                self.session.key_down(keys[beat % 4])
                self.session.key_up(keys[beat % 4])
        self.app.advance(1 / 60)
        self.app.on_draw()


def frame_costs(app, scene):
    """Main-thread CPU, up to the swap, in which a software renderer does a graphics card's work."""
    costs = []
    for _ in range(FRAMES):
        start = time.thread_time()
        scene.frame()
        costs.append(time.thread_time() - start)
        app.flip()
    return costs


def frames(kind, title, target):
    import gc

    from game.profile.profile import Profile
    from game.window.app import App

    app = App(Profile())
    scenes = BareScene(app), kind(app)
    gc.freeze()
    bare, ours = [], []
    for turn in range(4):
        for scene, costs in zip(scenes, (bare, ours), strict=True):
            measured = frame_costs(app, scene)
            costs += measured if turn else []  # the first turn warms up
    assert not scenes[1].session.match.over
    assert app.sounds.music._streams, "no music played"
    base = statistics.mean(bare)
    report("Bare scene, a frame", f"{base * 1000:.2f} ms")
    report(f"{title}, mean", f"{statistics.mean(ours) / base:.2f}×", target)
    report(f"{title}, 99th percentile", f"{statistics.quantiles(ours, n=100)[-1] / base:.2f}×", "under 4×")
    app.sounds.close()
    app.close()


def launch_seconds(code, folder=None):
    start = time.perf_counter()
    command = [sys.executable, "-c", STOP_AT_FIRST_FRAME + code]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout.readline()
        return time.perf_counter() - start


def launches():
    # An installed copy starts from bytecode, which the first round writes.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # That round also takes the set-up, which is shown once.
    programs = EMPTY_WINDOW, OURS.format([]), OURS.format(["--rules", "modern"])
    rounds = [[launch_seconds(code) for code in programs] for _ in range(LAUNCHES + 1)][1:]
    empty, menu, game = map(statistics.median, zip(*rounds, strict=True))
    report("Empty arcade window, to its first frame", f"{empty:.2f} s")
    report("Launch to the menu", f"{menu / empty:.2f}×", "at most 1.6×")
    report("Launch to a game", f"{game / empty:.2f}×", "at most 1.6×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STACKWRIGHT_HOME"] = home
        launches()
        os.environ["ALSOFT_DRIVERS"] = "null"  # so that it plays with no sound card
        frames(FullBoard, "Full board", "at most 1.5×")
        frames(FullVersus, "Versus with every effect", "at most 2×")
