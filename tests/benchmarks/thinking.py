"""Whether a thinking bot, or a review at work, makes frames late. Needs a display, as `window` does."""

import os
import statistics
import tempfile
import time
from functools import partial
from itertools import islice, pairwise

from tests.benchmarks import report

FRAMES = 300
TURNS = 6


def start_duel(app, bot):
    from game.loading.setup import load_setup
    from game.session.plan import GamePlan

    app.go.start(GamePlan(load_setup(mode="versus"), seed=1, bots=(None, bot)))
    for _ in range(90):
        app.advance(1 / 60)


def start_review(app, replay, working):
    from game.formats.replay.playback import Playback

    app.go.review(Playback(replay, "benchmark"))
    while type(app.current).__name__ != "ReviewScreen":
        app.advance(1 / 60)
    review = app.current.flow.review
    if not working:  # the same screen, with a part of the game judged and the rest left alone
        review.work = lambda: None
        list(islice(review.judge_all(), 60))


def frame_times(app):
    """From one frame's end to the next one's, paced at 60 a second as in play."""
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

    from game.bots.entrant import Entrant, load_bot
    from game.profile.profile import Profile
    from game.window.app import App
    from tests.support.coaching import bot_game

    app = App(Profile(mute=True))
    while not app.search_loader.ready:
        time.sleep(0.1)
    thinking = Entrant(load_bot("max"))
    # The same pace and presses, with next to no thought.
    sides = {"max idle": partial(start_duel, app, thinking.with_effort(nodes=1))}
    sides["max thinking"] = partial(start_duel, app, thinking)
    replay = bot_game("normal", 1, 600, mode="zen")
    sides["the review idle"] = partial(start_review, app, replay, False)
    sides["the review working"] = partial(start_review, app, replay, True)
    times = {name: [] for name in sides}
    for _ in range(TURNS):
        for name, start in sides.items():
            start()
            times[name] += frame_times(app)
    for pair in (("max idle", "max thinking"), ("the review idle", "the review working")):
        # By its own median, work that slowed every frame would make none late.
        usual = statistics.median(times[pair[0]])
        for name in pair:
            median = statistics.median(times[name])
            late = sum(frame > 1.5 * usual for frame in times[name]) / len(times[name])
            report(f"Late frames with {name} (median {median * 1000:.1f} ms)", f"{late:.2%}", "within one point")
    report("Resident MB, window included", f"{psutil.Process().memory_info().rss / 2**20:.0f}", "under 500")
    app.show(None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STACKWRIGHT_HOME"] = home
        main()
