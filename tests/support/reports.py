"""Reviewed games with made-up verdicts, which do not depend on the judge."""

from functools import cache
from pathlib import Path

from components.lock import Spin
from game.coach.grades import BLUNDER, Reason, Verdict
from game.coach.placements import PlacementReader
from game.coach.reports.games import Game
from game.coach.reports.report import Reviewed
from game.coach.store import Stack, StoredReview, keep_review
from game.coach.summary import Facts
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from tests.support.replays import mashed

FINE = Verdict(0, 50)


@cache
def _replay():
    return mashed(load_setup().rules, 1, 1).replay()


def fault(kind, loss=BLUNDER, **fields):
    return Verdict(loss, 50, reason=Reason(f"A fault: {kind}.", kind), **fields)


def stored(replay, verdicts=(), seat=0):
    """Puts a review into the store. `verdicts` gives those that are not fine by index, from the placements."""
    reader = PlacementReader(Playback(replay, "test"), seat)
    reader.load(reader.playback.length)
    chosen = verdicts(reader.placements) if verdicts else {}
    return keep_review(reader, [chosen.get(index, FINE) for index in range(len(reader.placements))])


def reviewed(verdicts=(), pieces=40, day=1, ticks=30, won=None, mode="Marathon", rules="modern", facts=(), stacks=()):
    """`verdicts`, and the changes to `facts` and `stacks`, are by the move's index."""
    verdicts, facts, stacks = dict(verdicts), dict(facts), dict(stacks)
    moves = range(pieces)
    review = StoredReview(
        tuple(
            Facts("T", 0, Spin.NONE, 0, 0, 0, ticks * (at + 1), 0.5, 0)._replace(**facts.get(at, {})) for at in moves
        ),
        tuple(verdicts.get(at, FINE) for at in moves),
        tuple(stacks.get(at, Stack(4, 16, 0, 0) if at else Stack(0, 20, 0, 0)) for at in moves),
        won,
    )
    replay = _replay()._replace(header=_replay().header.model_copy(update={"mode_title": mode, "rules_name": rules}))
    return Reviewed(Game(replay, 0, Path(f"202601{day:02}-120000-0000abcd.swr" if day else "undated.swr")), review)
