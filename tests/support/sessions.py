"""Sessions, driven frame by frame."""

from game.formats.replay.file import read_replay
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.profile.replays import replay_path
from game.session.plan import GamePlan
from game.session.session import COUNTDOWN_TICKS, SavedGame, Session
from game.session.tally import Tally

FRAME = 1 / 60


def run(session, frames):
    for _ in range(frames):
        session.advance(FRAME)


def tap(session, *keys):
    for key in keys:
        session.key_down(key)
        session.key_up(key)


def started(rules="modern", held=(), mode="marathon", seed=1):
    session = Session(GamePlan(load_setup(rules, mode), seed), Profile(), held)
    run(session, COUNTDOWN_TICKS)
    return session


def continued():
    game = Profile().records.resumable(None)
    saved = SavedGame(game.id, Playback(read_replay(replay_path(game.id)), "saved"), Tally())
    saved.load(10**6)
    return Session(GamePlan(saved.playback.replay.setup), Profile(), saved=saved)
