import json
import random
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import ConfigError
from game.coach import positions
from game.coach.training import puzzle_file
from game.coach.training.practice import PracticeSession, plan_from
from game.coach.training.puzzle_file import GOALS, fewest_pieces, goals_under, save_puzzle
from game.engine.match import Match
from game.formats import fumen
from game.formats.replay.file import MAX_BYTES, MAX_UNPACKED_BYTES, encode
from game.formats.replay.playback import read_playback
from game.formats.replay.stream import MAX_DETAILS
from game.loading.setup import load_puzzle, load_setup
from game.profile.profile import Profile
from game.profile.replays import replay_path
from tests.support import ROOT
from tests.support.coaching import read
from tests.support.games import SHIPPED_RULESETS, corner, play, state
from tests.support.practice import place, played_back, practising
from tests.support.replays import forged, mashed, played
from tests.support.sessions import run, tap


@pytest.mark.parametrize("rules", SHIPPED_RULESETS)
def test_undo_and_redo_walk_through_the_pieces(rules):
    session = practising(rules)
    seen = [session.position]
    for keys in (("Left", "Left"), ("Right", "X"), ("C", "Right", "Right")):
        place(session, *keys)
        seen.append(session.position)
    assert [(session.undo(), session.position) for _ in range(4)] == [
        *((True, each) for each in seen[2::-1]),
        (False, seen[0]),
    ]
    assert [(session.redo(), session.position) for _ in range(4)] == [
        *((True, each) for each in seen[1:]),
        (False, seen[3]),
    ]


def test_a_new_move_ends_the_redo_and_a_hold_is_undone_first():
    session = practising()
    place(session)
    session.undo()
    place(session, "Left")
    start = session.position
    tap(session, "C")
    assert (session.undo(), session.position, session.redo()) == (True, start, False)


def test_an_undo_in_the_frame_of_the_drop_takes_that_drop_back():
    session = practising()
    tap(session, "Space")
    assert (session.undo(), session.match.seats[0].board) == (True, [])


def test_a_top_out_can_be_undone():
    session = practising()
    while len(session.match.seats[0].board) < 19:
        place(session)
    while session.match.seats[0].board:
        before = session.position
        place(session)
    assert (session.undo(), session.position) == (True, before)


@pytest.mark.parametrize("rules", ["modern", "classic", "master"])
def test_without_gravity_nothing_falls_or_locks(rules):
    session = practising(rules, gravity__frames_per_row=[0.05])
    tap(session, "Left")
    run(session, 1)
    start = corner(session.match)
    run(session, 300)
    assert (corner(session.match), start[1] > 15) == (start, True)
    session.set_gravity(True)
    run(session, 100)
    assert session.match.seats[0].pieces


def test_after_an_undo_time_waits_for_a_press():
    session = practising(practice__gravity=True)
    place(session)
    session.undo()
    tick = session.match.tick
    run(session, 100)
    assert session.match.tick == tick
    tap(session, "Left")
    run(session, 100)
    assert session.match.tick == tick + 100


def test_a_queue_longer_than_the_previews_is_dealt_in_order():
    session = practising("ctetris")
    session.change(positions.with_queue(session.book, session.position, "OOTIS"))
    dealt = []
    for _ in range(5):
        dealt.append(session.match.seats[0].piece)
        place(session)
    assert dealt == list("OOTIS")


def test_looking_far_down_the_queue_does_not_change_it():
    plain, peeked = practising(), practising()
    queue, position = positions.queue_of(peeked.book, peeked.position, 12)
    peeked.change(position)
    assert len(queue) >= 12
    for name in queue:
        assert plain.match.seats[0].piece == peeked.match.seats[0].piece == name
        place(plain)
        place(peeked)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": (b"\xff" * 10,)}, "a row is full"),
        ({"rows": (b"\xff" * 9 + b"\0",) * 22}, "has no room to enter"),
        ({"rows": (b"\x09" + bytes(9),)}, "a piece that these rules lack"),
        ({"held": "W"}, "a piece that these rules lack"),
        ({"rows": (b"\1",)}, "does not fit"),
    ],
)
def test_an_impossible_position_changes_nothing(change, message):
    session = practising()
    before = state(session.match)
    with pytest.raises(ValueError, match=message):
        session.change(session.position._replace(**change))
    assert (state(session.match), session.undo(), state(played_back(session))) == (before, False, before)


@given(st.sampled_from(SHIPPED_RULESETS), st.integers(0, 10**6))
def test_any_practice_plays_back_the_same(rules, seed):
    session, chance = practising(rules, seed=seed), random.Random(seed)

    def paint():
        cell = chance.randrange(3), chance.randrange(6)
        position = positions.painted(session.settled(), session.match.rules.board.width, cell, chance.random() < 0.7)
        if all(0 in row for row in position.rows):
            session.change(position)

    steps = [session.undo, session.redo, paint, lambda: session.set_gravity(not session.gravity)]
    steps += [lambda: tap(session, chance.choice(["Left", "Right", "X", "C", "Space", "Down"]))] * 5
    steps += [lambda: run(session, chance.choice([1, 2, 29, 30]))] * 4
    for _ in range(80):
        chance.choice(steps)()
    session.settled()
    assert state(played_back(session)) == state(session.match)


def test_practice_takes_no_record_and_its_replay_verifies(cli):
    session = practising()
    place(session)
    session.undo()
    session.close()
    assert (cli("scores", "--json")[1], Profile().records.resumable(None), session.leads) == ("[]\n", None, False)
    assert cli("replay", replay_path(session.game_id), "--verify")[0] == 0


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig", "survival", "versus"])
def test_any_piece_of_a_replay_can_be_taken_over(cli, mode):
    setup = load_setup("candy", mode)
    placement = read(mashed(setup.rules, 3, 300).replay()).placements[3]
    session = PracticeSession(plan_from(setup, placement.position, 2, ("Back", print)), Profile())
    assert session.position == placement.position
    place(session, "Left")
    session.close()
    result = json.loads(cli("replay", replay_path(session.game_id), "--json")[1])
    assert (result["verified"], result["seats"][0]["pieces"], cli("scores", "--json")[1]) == (True, 4, "[]\n")


@pytest.mark.parametrize(
    "change",
    [
        lambda edit: edit["position"].update(piece="NONE"),
        lambda edit: edit["position"].update(rows=["zz"]),
        lambda edit: edit["position"].update(level=0),
        lambda edit: edit["position"].update(incoming=[[1, 0, 10]]),
        lambda edit: edit.pop("position"),
    ],
)
def test_a_forged_position_is_refused(change):
    replay = practising().recorder.replay()
    *earlier, last = replay.streams[0].details.splitlines()
    change(edit := {"position": json.loads(last)})
    stream = replay.streams[0]._replace(details=b"\n".join([*earlier, json.dumps(edit.get("position")).encode()]))
    format_1 = (ROOT / "tests/fixtures/replays/format1-undo.swr").read_bytes()
    for raw in encode(replay._replace(streams=(stream,))), forged(format_1, lambda header: change(header["edits"][-1])):
        with pytest.raises(ConfigError, match="this replay is not valid"):
            played(raw)


@pytest.mark.parametrize("rules", SHIPPED_RULESETS)
@pytest.mark.parametrize("changes", [{}, {"board__width": 12}], ids=["plain", "modded"])
def test_a_saved_puzzle_starts_from_the_position(cli, rules, changes):
    session = practising(rules, **changes)
    place(session, "C", "Left")
    path = save_puzzle(session.book, session.plan.setup.rules_name, session.position, "1 line", 12)
    now, saved = session.match.seats[0], Match(load_puzzle(path).rules).seats[0]
    assert (saved.board, saved.piece, saved.hold, saved.next[0]) == (now.board, now.piece, now.hold, now.next[0])
    assert (cli("check", path)[0], "extends" in path.read_text()) == (0, not changes)


def test_saved_puzzles_get_new_names_and_can_be_solved(cli):
    session = practising()
    session.change(positions.from_pages(session.book, session.position, fumen.decode("v115@9gI8AeI8AeI8AeI8Ke5IJ")))
    paths = [save_puzzle(session.book, "modern", session.position, goal, 1) for goal in GOALS]
    assert (len(set(paths)), cli("check", *paths)[0]) == (len(GOALS), 0)
    match = Match(load_puzzle(paths[3]).rules)
    play(match, "cw right*4 hard_drop")
    assert match.seats[0].ending == "goal"


def test_a_puzzle_takes_a_name_that_is_free_when_it_is_written(full_disk, monkeypatch):
    session = practising()
    save = partial(save_puzzle, session.book, "modern", session.position, "1 line", 9)
    with full_disk(), pytest.raises(ConfigError, match="No space left"):
        save()
    monkeypatch.setattr(puzzle_file, "installed", lambda _: {})  # as if another copy saved just after we looked
    assert [load_puzzle(save()).rules.name for _ in range(2)] == ["My puzzle 1", "My puzzle 2"]


def test_thousands_of_undos_fit_in_a_replay():
    session = practising()
    for number in range(6500):
        place(session, *["Left"] * (number % 3))
        assert session.undo()
        if number % 5 == 0:
            place(session)
    assert_room_for_every_edit(session, 6500)


def test_thousands_of_finesse_pieces_fit_in_a_replay():
    session = practising(mode="finesse")
    keys = {"left": "Left", "right": "Right", "cw": "X", "ccw": "Z", "flip": "A"}
    for number in range(11_000):
        presses = () if number % 10 else session.shortest
        place(session, *(keys[press.button] for press in presses for _ in range(9 if press.to_wall else 1)))
    assert session.tries == 11_000
    assert_room_for_every_edit(session, 11_000)


def assert_room_for_every_edit(session, least):
    """The replay is saved, and at its size for each edit the limit on their number comes first."""
    session.close()
    path = replay_path(session.game_id)
    playback = read_playback(path)
    list(playback.play(playback.length))
    assert playback.match.seats[0].position() == session.position
    codes, details = playback.replay.streams[0]
    share = details.count(b"\n") / MAX_DETAILS
    assert share >= least / MAX_DETAILS
    assert len(codes + details) < share * MAX_UNPACKED_BYTES
    assert path.stat().st_size < share * MAX_BYTES


def test_a_piece_that_could_only_enter_turned_is_undone_to_where_it_was():
    session = practising("master")
    position = positions.with_queue(session.book, session.settled(), ["O", "I"])
    session.change(positions.painted(position, 10, session.book.pieces["I"].entry, True))
    session.key_down("Z")
    place(session)
    session.key_up("Z")
    cells = session.match.seats[0].cells
    place(session)
    assert (session.undo(), session.match.seats[0].cells, len({x for x, _ in cells})) == (True, cells, 1)
    assert played_back(session).seats[0].cells == cells


@pytest.mark.parametrize(("rules", "goals"), [("modern", 9), ("classic", 6)])
def test_no_offered_goal_is_hopeless_by_count(cli, rules, goals):
    session = practising(rules)
    book, position = session.book, session.settled()
    paths = [
        save_puzzle(book, rules, position, goal, fewest_pieces(book, position, goal))
        for goal in goals_under(book.rules)
    ]
    code, out, errors = cli("check", *paths)
    assert (len(paths), code, "warning" in out + errors) == (goals, 0, False)
