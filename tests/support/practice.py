"""Practice sessions, driven frame by frame."""

from game.coach.training.practice import FinesseSession, PracticeSession
from game.formats.replay.file import encode
from game.loading.document import Document
from game.loading.setup import load_setup
from game.profile.profile import Profile
from game.session.plan import GamePlan
from tests.support.replays import played
from tests.support.sessions import run, tap


def practising(rules="modern", mode="practice", seed=1, **changes):
    settings = [Document.from_setting(key.replace("__", "."), value) for key, value in changes.items()]
    kind = FinesseSession if mode == "finesse" else PracticeSession
    return kind(GamePlan(load_setup(rules, mode, settings), seed), Profile())


def place(session, *keys):
    """Presses keys, and then locks the piece, with or without a hard drop."""
    locks = len(session.tally.locks)
    tap(session, *keys, "Space")
    if not session.match.rules.drop.hard:
        session.key_down("Down")
    while len(session.tally.locks) == locks:
        run(session, 1)
    session.key_up("Down")
    session.settled()


def played_back(session):
    return played(encode(session.recorder.replay())).match
