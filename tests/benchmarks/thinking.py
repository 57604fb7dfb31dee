"""Whether a thinking bot makes frames late. Needs a display, as `window` does."""

import os
import statistics
import tempfile
import time
from itertools import pairwise

from tests.benchmarks import report

FRAMES = 300
TURNS = 6


def frame_times(app, bots):
    """From one frame's end to the next one's, paced at 60 a second as in play."""
    from game.loading.setup import load_setup
    from game.play.plan import GamePlan

    app.start(GamePlan(load_setup(mode="versus"), seed=1, bots=bots))
    for _ in range(90):
        app.advance(1 / 60)
    ends, deadline = [], time.perf_counter()
    for _ in range(FRAMES):
        deadline = max(deadline + 1 / 60, time.perf_counter() - 1 / 60)
        time.sleep(max(0, deadline - time.perf_counter()))
        app.advance(1 / 60)
        app.draw(1 / 60)
        ends.append(time.perf_counter())
    return [after - before for before, after in pairwise(ends)]


def main():
    import psutil

    from game.bots.entrant import Entrant
    from game.loading.bots import load_bot
    from game.play.profile import Profile
    from game.window.app import App

    app = App(Profile(mute=True))
    while not app.search_loader.ready:
        time.sleep(0.1)
    thinking = Entrant(load_bot("max"))
    # The same pace and presses, with next to no thought.
    sides = {"idle": thinking.with_effort(nodes=1), "thinking": thinking}
    times = {name: [] for name in sides}
    for _ in range(TURNS):
        for name, entrant in sides.items():
            times[name] += frame_times(app, (None, entrant))
    for name, frames in times.items():
        median = statistics.median(frames)
        late = sum(frame > 1.5 * median for frame in frames) / len(frames)
        report(f"Late frames with max {name} (median {median * 1000:.1f} ms)", f"{late:.2%}", "within one point")
    report("Resident MB, window included", f"{psutil.Process().memory_info().rss / 2**20:.0f}", "under 500")
    app.show(None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STACKWRIGHT_HOME"] = home
        main()
