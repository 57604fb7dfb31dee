"""Games in the player's records whose reviews are made up, so that no test of a screen depends on the judge."""

from components.lock import Spin
from components.piece import Pose
from components.pilot import Target
from game.coach.grades import BLUNDER, Kind, Reason, Verdict
from game.coach.outcome import heights_of
from game.coach.placements import PlacementReader
from game.formats.replay.playback import read_playback
from game.loading.setup import load_setup
from game.profile.replays import replay_path
from game.session.plan import GamePlan
from game.session.session import COUNTDOWN_TICKS
from tests.support.desktop import wait_for
from tests.support.reports import FINE, stored


def at_the_wall(observation):
    """The piece as it enters, at the left wall, which a game of hard drops leaves empty."""
    assert not any(heights_of(observation.grid)[:3])
    return Target(observation.piece.type.name, False, Pose(0, 0, 0), Spin.NONE)


def blunder(placement, kind=Kind.HOLE, loss=BLUNDER, **fields):
    return Verdict(loss, 30, at_the_wall(placement.observation), Reason(f"A fault: {kind}.", kind), **fields)


def lose(player, seed=1, mode="marathon", seats=1, key=" "):
    """By hard drops alone. Returns the game's reader, loaded to its end."""
    player.app.go.start(GamePlan(load_setup("modern", mode, seats=seats), seed=seed, bots=(None,) * seats))
    player.frames(COUNTDOWN_TICKS + 1)
    player.top_out(key)
    path = replay_path(player.session.game_id)
    player.app.go.show_home()
    reader = PlacementReader(read_playback(path))
    reader.load(10**6)
    return reader


def verdicts_for(reader, chosen):
    return [chosen.get(index, FINE) for index in range(len(reader.placements))]


def open_review(player, reader, chosen):
    stored(reader.playback.replay, lambda _: chosen, reader.seat)
    player.app.go.review(reader.playback.afresh(), reader.seat)
    return wait_for_flow(player, "ReviewFlow")


def wait_for_flow(player, name):
    wait_for(lambda: player.frames(1) or type(player.app.current.flow).__name__ == name)
    return player.app.current.flow


LONGEST_REASON = (
    "With your stack at row 15, a mini T-spin single was there. The better move goes on with the combo: "
    "mini T-spin single, T-spin double, L single, Z double. "
    "Within 6 pieces that line sends 11 rows and clears 10, against 9 and 8 after this one."
)


def wordy(placement):
    """A blunder with as long a reason as the coach gives."""
    return blunder(placement)._replace(reason=Reason(LONGEST_REASON, Kind.CANCEL))
