"""From a key press at the X server to the frame that shows it, and to its stamp, in the real loop. Needs a display.

`WIDTH HEIGHT` sets the window's size: a small one lets a software renderer keep up.
"""

import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time

from tests.benchmarks import report

PRESSES = 200
LEFT, RIGHT = 113, 114


def press_keys(window, moments):
    """From another process, at random times, so that presses fall anywhere in a frame."""
    from Xlib import X, display
    from Xlib.ext import xtest

    connection, chance = display.Display(), random.Random(1)
    connection.set_input_focus(window, X.RevertToParent, X.CurrentTime)
    connection.sync()
    time.sleep(3)
    for number in range(PRESSES):
        for kind in (X.KeyPress, X.KeyRelease):
            xtest.fake_input(connection, kind, (LEFT, RIGHT)[number % 2])
        sent = time.monotonic()
        connection.sync()
        moments.put((sent, time.monotonic()))
        time.sleep(chance.uniform(0.08, 0.15))


def watch_presses(opening, fps, size):
    """For each press, the ticks until it was shown; how many were on time; when each was sent; the frames drawn."""
    from game.profile.profile import Profile
    from game.window.app import App

    profile = Profile(mute=True)
    profile.change("display", "size", size)
    app = App(profile)
    app.profile.change("display", "fps", fps)
    context = multiprocessing.get_context("spawn")
    moments, frames, flip = context.SimpleQueue(), [], app.flip
    hand = context.Process(target=press_keys, args=(app._window, moments))

    def note_frame():
        """When it began and was shown, its tick, and the pixels across the top of the board."""
        screen, canvas = app.current, app.easel
        well = screen.scene.wells(canvas)[screen.session.plan.own_seat]
        left, top = (well.rect.x - canvas.window.x) * canvas.scale, (well.rect.y + well.cell / 2) * canvas.scale
        top -= canvas.window.y * canvas.scale
        strip = app.ctx.screen.read(viewport=(int(left), app.height - int(top), int(well.rect.width * canvas.scale), 1))
        flip()
        frames.append((app.frame_began, time.monotonic(), screen.session.match.tick, strip))
        if not hand.is_alive():
            app.leave()

    def begin(_):
        opening(app)
        hand.start()

    app.flip = note_frame
    app.play(begin)
    ticks, presses, on_time = [], [], 0
    while not moments.empty():
        sent, pressed = moments.get()
        presses.append(sent)
        before = max(at for at, frame in enumerate(frames) if frame[0] < pressed)
        ticked = next(at for at in range(before, len(frames)) if frames[at][2] > frames[before][2])
        shown = next(at for at in range(before, len(frames)) if frames[at][3] != frames[before - 1][3])
        on_time += shown <= ticked
        ticks.append((frames[shown][1] - pressed) * 60)
    return ticks, on_time, presses, frames


def measure(fps):
    from components.units import TICK_PARTS
    from game.formats.replay.recorder import Recorder
    from game.loading.document import Document
    from game.loading.setup import load_setup
    from game.session.plan import GamePlan

    def note_stamp(recorder, seat, command, at):
        if command.pressed:
            stamps.append(recorder.match.tick + at / TICK_PARTS)

    stamps, Recorder.hear = [], note_stamp
    plan = GamePlan(load_setup(settings=[Document.from_setting("gravity.frames_per_row", [1e9])]), seed=1)
    size = tuple(map(int, sys.argv[1:])) or None
    ticks, on_time, presses, frames = watch_presses(lambda app: app.go.start(plan), fps, size)
    report(
        f"At {fps} frames a second: shown in the first frame after the next tick", f"{on_time} of {len(ticks)}", "all"
    )
    report("Frames drawn a second", f"{len(frames) / (frames[-1][0] - frames[0][0]):.0f}")
    report("From the press to the swap, in ticks: mean and longest", f"{statistics.mean(ticks):.2f}, {max(ticks):.2f}")
    # The game's clock has a zero of its own: one offset for the whole run takes that out.
    offsets = [stamp - sent * 60 for stamp, sent in zip(stamps, presses, strict=True)]
    errors = sorted(abs(offset - statistics.median(offsets)) for offset in offsets)
    report(
        "Stamps within a quarter of a tick of the press", f"{sum(e <= 0.25 for e in errors)} of {len(errors)}", "95%"
    )
    spread = (errors[len(errors) // 2], errors[len(errors) * 95 // 100], errors[-1])
    report("A stamp's error, in ticks: median, 95th percentile and largest", ", ".join(f"{e:.2f}" for e in spread))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STACKWRIGHT_HOME"] = home
        for rate in (60, 144):
            run = multiprocessing.get_context("spawn").Process(target=measure, args=(rate,))
            run.start()
            run.join()
