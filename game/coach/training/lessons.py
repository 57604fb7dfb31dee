"""What a player keeps of a finished review: its accuracy in the records, and its mistakes in the deck."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from game.base.errors import ConfigError
from game.coach.grades import MISTAKE, Kind, Verdict
from game.coach.placements import Placement, PlacementReader
from game.coach.summary import Summary
from game.coach.training.deck import DECK, Card, StoredRules
from game.formats.stored_rules import stored_rules
from game.profile.library import own_name
from game.profile.profile import Profile
from game.profile.replays import replay_path

_OF_THE_HANDS = (Kind.PAUSE, Kind.FINESSE)


def learn_from(profile: Profile, reader: PlacementReader, verdicts: Sequence[Verdict], now: float) -> None:
    """Each move has a verdict. It does no harm to call this again, and trouble with the disk becomes a notice."""
    replay, facts = reader.playback.replay, [placement.facts for placement in reader.placements]
    if verdicts and reader.seat == replay.own_seat and not replay.header.origin:
        accuracy = Summary.of(facts, verdicts).accuracy
        profile.records.note_review(Path(reader.playback.source).stem, accuracy, len(verdicts))
    faults = [pair for pair in zip(reader.placements, verdicts, strict=True) if _is_bad_choice(pair[1])]
    if faults and _is_players_own(reader):
        rules = StoredRules(stored_rules(replay.rules), replay.header.rules_name)
        group = replay.setup.group
        try:
            with DECK.changing(profile.notify) as deck:
                deck.add([_card(reader, group, placement, verdict, now) for placement, verdict in faults], rules)
        except ConfigError as error:
            profile.notify(f"This game's mistakes were not added to your drills.\n{error}")


def _is_bad_choice(verdict: Verdict) -> bool:
    is_of_hands = verdict.misdrop or (verdict.reason and verdict.reason.kind in _OF_THE_HANDS)
    return verdict.loss >= MISTAKE and bool(verdict.better) and not is_of_hands


def _is_players_own(reader: PlacementReader) -> bool:
    """Not in a replay from someone else, nor in an import whose boards may not be those that were played."""
    replay, source = reader.playback.replay, Path(reader.playback.source)
    if origin := replay.header.origin:
        return origin.exact and replay.header.seats[reader.seat].name == own_name() != ""
    return replay.people == [reader.seat] and source.resolve() == replay_path(source.stem).resolve()


def _card(reader: PlacementReader, group: str, placement: Placement, verdict: Verdict, now: float) -> Card:
    position, rival = placement.position, placement.observation.rival
    choice = (group, position.rows, position.piece, position.previews, position.held)
    return Card(
        hashlib.sha256(repr(choice).encode()).hexdigest()[:16],
        group,
        position,
        reader.playback.match.seats[reader.seat].feel,
        rival and (rival.grid.rows, rival.incoming),
        placement.move,
        verdict,
        now,
    )
