"""Who gets into a room, and what its host and its members can do."""

import json
import logging

import pytest

from game.formats.replay.model import ENGINE
from game.online.protocol import PROTOCOL
from tests.support.desktop import wait_for
from tests.support.server import DROP, column, finish_round, game_message, replay_in, start_round


def test_a_round_reaches_players_and_watchers_alike_and_its_replay_verifies(door):
    ann, bob = door.duel()
    ann.play(0, 0, 10, *([5, 0, word] for word in DROP))
    assert bob.next("attack")["rows"] == 2
    late = door.join("Cy", watch=True)
    bob.play(1, 0, 10, [2, 0, "take"], [9, 0, "resign"])
    over, *_ = [client.next("over") for client in (ann, bob, late)]
    assert ann.of_round() == bob.of_round() == late.of_round()
    playback = replay_in(over["replay"])
    assert (over["winner"], playback.match.winner, playback.match.seats[1].incoming) == (0, 0, 2)
    assert [seat.name for seat in playback.replay.header.seats] == ["Ann", "Bob"]


def test_a_series_counts_wins_and_then_starts_afresh(door):
    ann, bob = door.duel()
    finish_round(ann, bob)
    assert start_round(ann, bob)["winners"] == [0]
    finish_round(ann, bob, 2)
    assert column(ann.lobby(), "wins") == [2, 0]
    start = start_round(ann, bob)
    assert (start["round"], start["played"], start["winners"]) == (3, 0, [])


def test_a_password_keeps_others_out_until_the_host_lifts_it(door):
    ann = door.join(password="sesame")
    assert ann.lobby()["locked"]
    assert door.connect().hello().refusal() == ("password", "This room has a password. Ask the host for it.")
    wrong = door.connect().hello(password="sésame")
    assert wrong.refusal() == ("password", "The password is wrong. Ask the host for it.")
    assert len(wrong.heard) == 1
    door.join(password="sesame")
    ann.send("configure", password="")
    assert not ann.sync()["locked"]
    assert door.join().member == 3


def test_a_full_room_says_so_and_can_be_watched(serve):
    door = serve(watchers=1)
    ann, _ = door.join(), door.join()
    ann.send("configure", seats=2)
    ann.sync()
    words = "The room is full. You can watch, or ask the host for another seat."
    assert door.connect().hello().refusal() == ("full", words)
    watcher = door.join(watch=True)
    assert door.connect().hello(watch=True).refusal() == ("full", "The room is full. Try again later.")
    watcher.send("status", ready=False, watch=False)
    assert watcher.next("notice")["words"] == "There is no place free."


@pytest.mark.parametrize(
    ("protocol", "engine", "older"), [(PROTOCOL + 1, ENGINE, "the server's"), (PROTOCOL, ENGINE - 1, "yours")]
)
def test_another_version_is_told_which_to_upgrade_whatever_else_its_hello_has(door, protocol, engine, older):
    client = door.connect()
    client.send("greeting", protocol=protocol, engine=engine)
    assert client.refusal() == ("version", f"The server has another version of Stackwright. Upgrade {older}.")
    assert not door.server.rooms


def test_only_the_host_sets_the_terms(door):
    ann, bob = door.join(), door.join("Bob")
    before = bob.sync()
    for message in (
        game_message(),
        {"type": "configure", "seats": 2, "rounds": 5, "password": "mine"},
        {"type": "handicap", "member": bob.member, "percent": 0},
        {"type": "add_bot", "name": "easy"},
        {"type": "remove", "member": ann.member},
    ):
        bob.send(**message)
        assert bob.next("notice")["words"] == "Only the host can do that."
    after = bob.sync()
    assert (after | {"members": []}, column(after, "handicap")) == (before | {"members": []}, [100, 100])


def test_the_next_member_takes_over_from_a_host_that_leaves_and_the_last_closes_the_room(door):
    ann, bob = door.join(), door.join("Bob")
    ann.send("add_bot", name="easy")
    ann.send("leave")
    assert ann.refusal()[0] == "left"
    assert column(bob.lobby(lambda lobby: lobby["host"] == bob.member), "name") == ["Bob"]
    bob.send("configure", rounds=5)
    assert bob.sync()["rounds"] == 5
    bob.send("leave")
    assert wait_for(lambda: not door.server.rooms)


def test_a_player_who_is_removed_is_told_and_loses_the_round(door):
    ann, bob = door.duel()
    ann.send("remove", member=bob.member)
    assert bob.refusal() == ("removed", "The host removed you from the room.")
    assert ann.next("out")["words"] == "was removed"
    ann.play(0, 0, 5)
    assert ann.next("over")["winner"] == 0
    assert door.connect().hello(token=bob.token, resume=True).refusal()[0] == "gone"


@pytest.mark.parametrize(
    "change",
    [game_message, lambda: {"type": "handicap", "member": 1, "percent": 0}, lambda: {"type": "configure", "rounds": 9}],
    ids=["game", "handicap", "rounds"],
)
def test_no_one_stays_ready_when_the_terms_change(door, change):
    ann, bob = door.join(), door.join("Bob")
    bob.send("status", ready=True)
    ann.lobby(lambda lobby: column(lobby, "ready") == [False, True])
    ann.send(**change())
    assert column(ann.sync(), "ready") == [False, False]


def test_a_handicap_and_each_players_handling_reach_the_round(door):
    ann, bob = door.join(), door.join("Bob")
    ann.send(**game_message())
    ann.send("handicap", member=bob.member, percent=50)
    assert column(ann.sync(), "handicap") == [100, 50]
    bob.send("status", ready=False, handling={"das_frames": 3})
    header = start_round(ann, bob)["header"]
    assert header["rules"]["versus"]["handicap"] == [1, 0.5]
    assert [seat["handling"]["das"] == 3_000_000 for seat in header["seats"]] == [False, True]


def test_rules_that_are_not_valid_are_explained_to_the_host_and_not_passed_on(door):
    ann = door.join()
    ann.send(**game_message(board={"width": 1000}))
    assert "board.width" in ann.next("notice")["words"]
    ann.send(**game_message(extends="classic"))
    assert "names another file" in ann.next("notice")["words"]
    assert not ann.sync()["has_game"]


def test_a_bot_is_played_by_its_owner_and_gives_up_its_seat_to_a_person(door):
    ann = door.join()
    ann.send(**game_message())
    ann.send("configure", seats=2)
    for _ in range(2):
        ann.send("add_bot", name="easy")
    assert ann.next("notice")["words"] == "There is no seat free."
    start = start_round(ann)
    assert (start["players"], start["bots"]) == ([1, 1], ["", "easy"])
    assert column(door.join("Bob").lobby(), "name") == ["Ann", "Bob"]
    ann.play(1, 0, 5)
    ann.play(0, 0, 1, [0, 0, "resign"])
    assert ann.next("over")["winner"] == 1


@pytest.mark.parametrize("seat", [0, 7])
def test_no_one_plays_a_seat_that_is_not_theirs(door, seat):
    ann, bob = door.duel()
    bob.play(seat, 0, 1, [0, 0, "resign"])
    assert bob.refusal() == ("invalid", "The server could not use a message: that seat is not yours.")
    ann.play(0, 0, 5)
    assert ann.next("over")["winner"] == 0


def test_a_token_resumes_its_seat_and_gets_just_what_it_missed(door):
    ann, bob = door.duel()
    ann.play(0, 0, 5)
    bob.next("moves")
    bob.close()
    ann.lobby(lambda lobby: column(lobby, "connected") == [True, False])
    ann.play(0, 5, 10, *([5, 0, word] for word in DROP))
    back = door.resume(bob, round=1, seen=len(bob.of_round()))
    back.play(1, 0, 5, [4, 0, "resign"])
    ann.next("over"), back.next("over")
    assert (back.member, bob.of_round() + back.of_round()) == (bob.member, ann.of_round())


def test_a_name_without_its_token_takes_no_seat(door):
    door.duel()
    assert door.connect().hello("Bob", resume=True).refusal()[0] == "gone"
    other = door.join("Bob")
    assert column(other.lobby(), "name") == ["Ann", "Bob", "Bob 2"]
    other.play(1, 0, 1)
    assert other.refusal()[0] == "invalid"


def test_a_resume_replaces_a_connection_that_the_server_still_has(door):
    ann = door.join(password="sesame")
    back = door.resume(ann)
    assert ann.refusal()[0] == "replaced"
    assert column(back.sync(), "connected") == [True]


def test_a_member_that_stays_away_loses_its_place(serve):
    door = serve(resume_seconds=0)
    ann, bob = door.join(), door.join("Bob")
    ann.close()
    bob.lobby(lambda lobby: lobby["host"] == bob.member)
    assert door.connect().hello(token=ann.token, resume=True).refusal()[0] == "gone"


def test_a_resume_gets_each_round_since_the_member_came_and_none_from_before(door):
    ann, bob = door.duel()
    finish_round(ann, bob)
    watcher = door.resume(door.join(watch=True))
    watcher.sync()
    assert watcher.of_round() == []
    watcher.close()
    start_round(ann, bob)
    over = finish_round(ann, bob, 2)
    watcher = door.resume(watcher)
    watcher.sync()
    assert (watcher.of_round()[0]["round"], watcher.of_round()[-1]) == (2, over)


def test_passwords_and_tokens_are_neither_logged_nor_relayed(door, caplog):
    caplog.set_level(logging.DEBUG)
    ann, bob = door.join(password="secret-1"), door.join("Bob", password="secret-1")
    ann.send("configure", password="secret-2")
    ann.send(**game_message())
    ann.sync()
    start_round(ann, bob)
    finish_round(ann, bob)
    others = [door.connect().hello(password="secret-3"), door.connect().hello(password="secret-4" * 20)]
    assert [client.refusal()[0] for client in others] == ["password", "invalid"]
    door.resume(bob, password="secret-1").hello(password="secret-2").refusal()
    logged = [record.getMessage() for record in caplog.records if record.name != "websockets.client"]
    told = json.dumps([logged, *(client.heard for client in (ann, bob, *others))])
    assert "is back" in told
    assert not [secret for secret in ("secret-", ann.token, bob.token, others[0].token) if secret in told]


def test_a_clients_words_stay_text_in_the_lobby_and_the_log(door, caplog):
    caplog.set_level(logging.INFO, "stackwright.server")
    nasty = "A\x1b[2J\nB\u202e\x00"
    ann = door.join(nasty, address="not an address")
    ann.send("add_bot", name=nasty * 20)
    ann.send(**game_message() | {"rules_name": nasty, "mode_name": nasty})
    assert column(ann.lobby(lambda lobby: lobby["has_game"]), "name") == ["A[2JB", "A[2JB" * 4]
    ann.send("status", ready=False, handling={nasty: 1})
    assert ann.refusal()[1].isprintable()
    wait_for(lambda: "could not use" in caplog.text)
    assert "main: 'A[2JB' joined from 127.0.0.1" in caplog.messages
    assert all(line.isprintable() for line in caplog.messages)
