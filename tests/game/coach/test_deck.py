"""The deck of the player's mistakes, and its file."""

import json
import shutil

import pytest

from game.base.errors import ConfigError
from game.coach.grades import BLUNDER, INACCURACY, Kind
from game.coach.placements import PlacementReader
from game.coach.training import deck as deck_module
from game.coach.training.deck import DECK, INTERVALS, MOST_FROM_A_GAME, read_deck
from game.coach.training.lessons import learn_from
from game.formats.replay.playback import Playback, read_playback
from game.profile.backup import backup_path
from game.profile.library import Library, keep_own_name
from game.profile.profile import Profile
from tests.support.learning import blunder, lose, verdicts_for
from tests.support.reports import fault
from tests.support.terminal import Player


@pytest.fixture
def reader():
    return lose(Player())


def learn(reader, indexes=(2,), now=0):
    profile = Profile()
    chosen = {at: blunder(reader.placements[at], loss=BLUNDER + at) for at in indexes}
    learn_from(profile, reader, verdicts_for(reader, chosen), now)
    return profile.notices


def deck():
    return read_deck(pytest.fail)


def moves():
    return sorted(card.position.pieces for card in deck().cards)


def answer(solved, now):
    with DECK.changing(pytest.fail) as changed:
        changed.note_answer(changed.cards[0], solved, now)


def test_only_bad_choices_join(reader):
    at = reader.placements
    chosen = {1: blunder(at[1]), 2: blunder(at[2], misdrop=True), 3: blunder(at[3], Kind.PAUSE)}
    chosen |= {4: blunder(at[4], Kind.FINESSE), 5: blunder(at[5], loss=INACCURACY)}
    learn_from(Profile(), reader, verdicts_for(reader, chosen), 0)
    (card,) = deck().cards
    assert (card.position, card.verdict, card.played) == (at[1].position, chosen[1], at[1].move)
    assert deck().rules[card.rules].setup("test").group == reader.playback.replay.setup.group


def test_a_game_gives_only_its_costliest_and_only_once(reader):
    for _ in range(2):
        learn(reader, range(8))
        assert moves() == list(range(8 - MOST_FROM_A_GAME, 8))


def test_a_replay_from_elsewhere_gives_none(reader, tmp_path):
    other = PlacementReader(Playback(reader.playback.replay, str(tmp_path / "theirs.swr")))
    other.load(10**6)
    learn(other)
    assert moves() == []


def test_of_an_imported_game_only_the_players_side_joins(cli, matches):
    cli("import", *matches)
    game = next(game for game in Library().games() if game.origin.exact and game.sides[game.seat_of("ada")].pieces)
    reader = PlacementReader(read_playback(game.path), game.seat_of("ada"))
    reader.load(10**6)
    verdicts = verdicts_for(reader, {0: fault(Kind.HOLE, better=reader.placements[0].move)})
    for name, expected in (("bo", []), ("ada", [0])):
        keep_own_name(name)
        learn_from(Profile(), reader, verdicts, 0)
        assert moves() == expected


def test_intervals_grow_start_again_after_a_failure_and_end(reader):
    learn(reader, now=100)
    assert (len(deck().due(99)), len(deck().due(100))) == (0, 1)
    waits, now = [], 100
    for solved in (True, True, False, True, True, True, True):
        answer(solved, now)
        waits.append(deck().cards[0].due - now)
        now += waits[-1]
    assert waits == [INTERVALS[step] for step in (1, 2, 0, 1, 2, 3, 4)]
    answer(True, now)
    learn(reader)
    assert (deck().cards, deck().rules) == ([], {})


def test_a_full_deck_keeps_those_that_were_tried_and_the_costliest(reader, monkeypatch):
    monkeypatch.setattr(deck_module, "MOST_CARDS", 3)
    learn(reader, [0])
    answer(False, 0)
    learn(reader, [1, 2, 3, 4])
    assert moves() == [0, 3, 4]


def test_two_copies_that_serve_one_card_count_it_once(reader):
    learn(reader)
    (served,) = deck().cards
    for _ in range(2):
        with DECK.changing(pytest.fail) as changed:
            changed.note_answer(served, True, 0)
    assert (deck().cards[0].step, deck().cards[0].tries) == (1, 1)


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"version": 1, "cards": [[]]}', b"\xff"])
def test_a_damaged_deck_is_kept_aside_and_its_backup_is_used(reader, home, damage):
    learn(reader)
    DECK.path.write_bytes(damage)
    (notice,) = learn(reader, [3])
    assert "was damaged" in notice and moves() == [2, 3]
    assert [path.read_bytes() for path in home.glob("mistakes-damaged-*")] == [damage]


def test_a_newer_deck_is_left_alone(reader):
    DECK.path.write_text(newer := json.dumps({"version": 2}))
    assert "newer Stackwright" in learn(reader)[0]
    with pytest.raises(ConfigError, match="newer Stackwright"):
        deck()
    assert DECK.path.read_text() == newer


def test_a_full_disk_is_a_notice_and_loses_nothing(reader, full_disk):
    learn(reader)
    with full_disk():
        assert "No space left" in learn(reader, [3])[-1]
    shutil.move(DECK.path, DECK.path.with_name("gone"))
    assert backup_path(DECK.path).exists() and moves() == [2]
