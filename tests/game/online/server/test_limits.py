"""Past each limit comes a clear refusal, and whatever goes wrong stays in its own connection or room."""

import ipaddress
import json
import math
import random
import socket
import threading
import urllib.error

import pytest
from websockets.exceptions import InvalidStatus

from game.online.server import room as room_module
from game.online.server import share
from game.online.server.connection import Connection
from game.online.server.limits import Limits, Rate
from game.online.server.room import Room
from game.online.server.visitors import Visitors, address_of
from tests.support.desktop import wait_for
from tests.support.server import PATIENCE, SLOW_TO_CHECK, column, finish_round, game_message

TOO_FAST = ("too_fast", "Your game sent more than the server allows. Join again.")
CROWDED = ("busy", "Too many connections come from your address. Try again in a moment.")
ELSEWHERE = "192.0.2.1"  # only ever a header's value


@pytest.mark.parametrize("compression", ["deflate", None])
def test_a_message_that_is_too_large_is_refused_in_words(serve, compression):
    door = serve(message_bytes=2048)
    bob, ann = door.join("Bob"), door.connect(compression=compression).hello()
    bob.lobby(lambda lobby: len(lobby["members"]) == 2)
    ann.send(**game_message())
    assert ann.refusal() == ("too_large", "The server takes no message over 2 KB. Try smaller rules.")
    assert column(bob.lobby(lambda lobby: len(lobby["members"]) == 1), "name") == ["Bob"]


def test_too_many_messages_are_refused(serve):
    door = serve(messages=Rate(0, 30))
    ann, bob = door.join(), door.join("Bob")
    for _ in range(30):
        bob.send("status", ready=False)
    assert bob.refusal() == TOO_FAST
    wait_for(lambda: len(door.server.rooms["main"].members) == 1)
    assert ann.sync()["host"] == ann.member


def test_pings_count_as_messages(serve):
    ann = serve(messages=Rate(0, 5)).join()
    ann.socket.socket.sendall(b"\x89\x80\0\0\0\0" * 100)
    assert ann.refusal() == TOO_FAST


def test_traffic_counts_in_bytes_once_it_is_unpacked(serve):
    ann = serve(traffic=Rate(0, 5000)).join()
    ann.send_raw(json.dumps({"type": "status", "ready": False, "more": "€" * 2000}, ensure_ascii=False))
    assert ann.refusal() == TOO_FAST


def test_rooms_are_limited(serve):
    door = serve(rooms=1)
    ann = door.join()
    words = "The server has no place for another room. Try again later."
    assert door.connect("other").hello().refusal() == ("busy", words)
    ann.send("leave")
    wait_for(lambda: not door.server.rooms)
    assert door.join(room="other").member == 1


def test_connections_from_one_address_are_limited(serve):
    door = serve(connections_an_address=2)
    door.join(), door.join()
    assert door.connect().hello().refusal() == CROWDED
    assert door.join(address=ELSEWHERE).member == 3


def test_one_address_cannot_take_every_room_by_dropping_its_connections(serve):
    door = serve(connections_an_address=2)
    first = door.join(room="a")
    for client, name in ((first, "a"), (door.join(room="b"), "b")):
        client.close()
        wait_for(lambda name=name: not door.server.rooms[name].members[0].line)
    words = "Too many rooms were opened from your address. Try again in a minute."
    assert door.connect("c").hello().refusal() == ("busy", words)
    door.resume(first, room="a").send("leave")
    wait_for(lambda: "a" not in door.server.rooms)
    assert door.join(room="c").member == 1


def test_joins_from_one_address_are_limited(serve):
    door = serve(joins=Rate(0, 1))
    door.join()
    assert door.connect().hello().refusal() == CROWDED
    assert door.join(address=ELSEWHERE).member == 2


def test_wrong_passwords_are_limited_and_stop_nothing_but_guesses(serve):
    door = serve(wrong_passwords=Rate(0, 2))
    ann = door.join(password="sesame")
    assert [door.connect().hello(password=guess).refusal()[0] for guess in ("", "a", "b")] == ["password"] * 3
    words = "Too many wrong passwords came from your address. Wait a minute."
    assert door.connect().hello(password="sesame").refusal() == ("busy", words)
    assert door.resume(ann, password="sesame").member == 1
    assert door.join(room="open").member == 1
    assert door.join(address=ELSEWHERE, password="sesame").member == 2


@pytest.mark.parametrize(
    ("peer", "claims", "counted"),
    [
        ("192.0.2.7", [ELSEWHERE], "192.0.2.7"),
        ("192.0.2.9", [ELSEWHERE], ELSEWHERE),
        ("::1", [f"::ffff:{ELSEWHERE}"], ELSEWHERE),
        ("127.0.0.1", [ELSEWHERE, "192.0.2.2"], "127.0.0.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_only_a_proxy_may_name_an_address(peer, claims, counted):
    assert address_of(peer, claims, [ipaddress.ip_address("192.0.2.9")]) == counted


def test_addresses_are_forgotten_unless_something_counts_against_them():
    visitors = Visitors(Limits(wrong_passwords=Rate(0, 5)))
    visitors.at("guesser").wrong_passwords.take()
    for number in range(100):
        visitors.at(str(number))
    assert (len(visitors), visitors.at("guesser").wrong_passwords.left) == (2, 4)


def test_an_idle_room_closes(serve):
    door = serve(idle_seconds=0)
    reason, words = door.connect().hello().refusal()
    assert (reason, words.startswith("The room closed, as nothing happened for")) == ("idle", True)
    assert wait_for(lambda: not door.server.rooms)


def test_a_hello_must_come_in_time(door, monkeypatch):
    # Set after the handshake, which has the same limit, and which a busy machine could then miss.
    def hello(connection, real=Connection.hello):
        connection._limits = Limits(hello_seconds=0.05)
        return real(connection)

    monkeypatch.setattr(Connection, "hello", hello)
    assert door.connect().refusal() == ("idle", "No hello came in time. Try again.")


def test_a_connection_that_sends_nothing_at_all_is_closed(serve):
    with socket.create_connection(("127.0.0.1", serve(hello_seconds=0.05).port), PATIENCE) as silent:
        assert silent.recv(100) == b""


def test_plain_http_gets_the_health_or_advice(door):
    door.join()
    assert door.get("/health") == "ok\nrooms 1\n"
    with pytest.raises(urllib.error.HTTPError) as refused:
        door.get("/main")
    with refused.value as answer:
        assert (answer.code, b"choose Online" in answer.read()) == (426, True)


@pytest.mark.parametrize("path", ["", "Main", "a/b", "main?x=1", "m%61in", "a" * 41])
def test_a_room_has_one_spelling(door, path):
    with pytest.raises(InvalidStatus, match="404"):
        door.connect(path)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("{", "it is not a JSON object with a type"),
        (b"\xff\x00", "it is not a JSON object with a type"),
        ("[" * 5000, "it is not a JSON object with a type"),
        ('{"type": "win"}', "its type is not known"),
        ('{"type": "status", "ready": 1}', "status.ready is wrong"),
    ],
    ids=["cut short", "binary", "deep", "type", "field"],
)
def test_rubbish_is_refused_before_hello_and_after_it(door, text, fault):
    ann = door.join()
    for client in (door.connect(), door.join("Bob")):
        client.send_raw(text)
        assert client.refusal() == ("invalid", f"The server could not use a message: {fault}.")
    assert len(ann.sync()["members"]) == 1


_VALUES = [None, True, False, -1, 0, 1, 2, 10**9, 10**400, 0.5, 1e308, math.nan, "", "score", "\ud800", "x" * 500]
_VALUES += [[], [[]], [0], [None], {}, {"": {}}, {"a": [math.inf]}]
_SOUND = [
    {"type": "status", "ready": True, "name": "Cy", "watch": True, "handling": {"das_ms": 1, "soft_drop_ms": 0}},
    {"type": "configure", "seats": 3, "rounds": 2, "password": ""},
    {"type": "handicap", "member": 1, "percent": 0},
    {"type": "add_bot", "name": "easy"},
    {"type": "remove", "member": 2},
    {"type": "play", "round": 1, "seat": 0, "start": 0, "end": 5, "commands": [[0, 0, "+left"]], "hash": None},
]


def _spoilt(chance, value):
    """With one part, at any depth, replaced."""
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice(_VALUES)
    keys = [key for key in value if key != "type"] if isinstance(value, dict) else range(len(value))
    key, copy = "rules" if "rules" in keys and chance.random() < 0.8 else chance.choice(keys), value.copy()
    copy[key] = _spoilt(chance, value[key])
    return copy


def test_no_spoilt_message_is_a_fault_in_the_server_or_reaches_another_room(serve, caplog):
    door = serve(joins=Rate(1000, 1000), connections_an_address=1000)
    bystander, reasons = door.join(), set()
    for seed in range(60):
        host, chance = door.join(room=f"room-{seed}"), random.Random(seed)
        sound = [game_message(), {"type": "add_bot", "name": "easy"}, {"type": "status", "ready": True}]
        for message in [*sound[:1], _spoilt(chance, sound[0]), *sound[1:], _spoilt(chance, chance.choice(_SOUND))]:
            host.send_raw(json.dumps(message))
        host.send("leave")
        reasons.add(host.refusal()[0])
    assert (reasons - {"removed"}, len(bystander.sync()["members"]), caplog.messages) == ({"left", "invalid"}, 1, [])


def test_a_slow_reader_is_cut_off_and_keeps_no_one_waiting(serve, monkeypatch):
    monkeypatch.setattr("game.online.server.gate._PONG_SECONDS", None)
    door = serve(traffic=Rate(2**30, 2**30), room_cpu=Rate(1, 60), send_seconds=0.5)
    ann = door.join()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", door.port))
    slow = door.connect(sock=narrow, compression=None, max_queue=1).hello("Bob")
    ann.lobby(lambda lobby: len(lobby["members"]) == 2)
    labels = {f"f{n}": {"value": 0, "labels": ["x" * 60] * 1000} for n in range(3)}
    for number in range(40):  # more than the system's buffers hold
        ann.send(**game_message(figures=labels) | {"seed": number})
        assert ann.next("game")["seed"] == number
    assert wait_for(lambda: not door.server.rooms["main"].members[1].line, PATIENCE)
    assert door.resume(slow).next("game")["seed"] == 39


def test_rules_with_too_many_formulas_are_refused_and_the_room_stays(door):
    host = door.join()
    host.send(**game_message(**SLOW_TO_CHECK))
    assert host.next("notice")["words"].endswith("more than the limit of 500,000 characters.")
    assert not host.sync()["has_game"]


@pytest.fixture
def any_formulas(monkeypatch):
    """The share also stops rules that are slow in other ways, but none of those is slow enough on every machine."""
    monkeypatch.setattr("game.formats.stored_rules._formula_texts", lambda _: ())


def test_rules_that_take_too_long_to_check_close_their_room_alone(serve, any_formulas):
    door = serve(room_cpu=Rate(0.25, 0.5))
    pair, host = door.duel(), door.join(room="costly")
    host.send(**game_message(**SLOW_TO_CHECK))
    assert finish_round(*pair)["winner"] == 0
    words = "The room closed: its rules take too much of the server's time. Try simpler ones."
    assert host.refusal() == ("costly", words)


def test_a_stop_does_not_wait_for_long_checks(serve, held, caplog, any_formulas):
    door, (calls, go) = serve(room_cpu=Rate(0, 3600)), held("rules_of")
    go.set()
    hosts = [door.join(room=name) for name in "ab"]
    for host in hosts:
        host.send(**game_message(**SLOW_TO_CHECK))
    wait_for(lambda: len(calls) == 3)  # each has had its quick try, and one has begun again
    door.stop()
    assert [host.refusal()[0] for host in hosts] == ["stopping"] * 2
    assert share._SLOW_LANE.submit(lambda: "free").result(PATIENCE) == "free"
    assert not caplog.messages


def test_rules_that_are_slow_to_check_but_within_the_share_are_played(door, monkeypatch):
    monkeypatch.setattr(share, "_QUICK_SECONDS", 0)
    assert finish_round(*door.duel())["winner"] == 0


def test_a_room_that_plays_past_its_share_is_closed(serve):
    door = serve(room_cpu=Rate(0, 0.5))
    raising = {f"t{n}": {"on": "lock", "rise": 100, "wipe": True} for n in range(128)}
    ann, bob = door.duel(triggers=raising, board={"width": 64, "height": 200})
    ann.play(0, 0, 30, *([step, 0, word] for step in range(30) for word in ("+hard_drop", "-hard_drop")))
    bob.play(1, 0, 30, *([step, 0, word] for step in range(30) for word in ("+hard_drop", "-hard_drop")))
    assert ann.refusal()[0] == bob.refusal()[0] == "costly"


@pytest.fixture
def held(monkeypatch):
    """Makes each call of that name in a room wait until `go` is set. Gives the calls so far, and `go`."""
    calls, go = [], threading.Event()

    def hold(name):
        def waiting(*arguments, real=getattr(room_module, name)):  # noqa: B008 (the one from before the patch)
            calls.append(arguments)
            go.wait(2 * PATIENCE)
            return real(*arguments)

        monkeypatch.setattr(room_module, name, waiting)
        return calls, go

    yield hold
    go.set()


def test_any_number_of_slow_checks_leave_another_room_its_turn(serve, held, monkeypatch):
    door, real = serve(connections_an_address=50), room_module.rules_of
    calls, _ = held("rules_of")
    for number in range(33):  # more than a default pool has threads
        door.join(room=f"slow-{number}").send(**game_message())
    wait_for(lambda: len(calls) == 33, PATIENCE)
    monkeypatch.setattr(room_module, "rules_of", real)
    assert finish_round(*door.duel())["winner"] == 0


def test_a_fault_in_a_room_closes_it_alone(door, monkeypatch, caplog):
    ann, bob, other = door.join(), door.join("Bob"), door.join(room="other")
    faults = [1] * 50
    monkeypatch.setattr(Room, "admit", lambda *_: faults.pop() / 0 if faults else pytest.fail("it never gave up"))
    closed = ("stopping", "The room closed after a fault in the server. Join it again.")
    assert door.connect().hello().refusal() == ann.refusal() == bob.refusal() == closed
    assert (caplog.messages, other.sync()["host"]) == (["main: a fault"], other.member)


def test_a_stop_while_a_round_is_being_set_up_is_no_fault(door, held, caplog):
    calls, go = held("Round")
    ann = door.join()
    for message in (game_message(), {"type": "add_bot", "name": "easy"}, {"type": "status", "ready": True}):
        ann.send(**message)
    wait_for(lambda: calls)
    door.stop()
    assert ann.refusal()[0] == "stopping"
    go.set()
    door.close()
    assert (caplog.messages, door.server.rooms) == ([], {})


def test_a_round_that_has_ended_reaches_its_players_before_the_stop_does(door, monkeypatch):
    ann, bob = door.duel()
    room = door.server.rooms["main"]
    # As if their connections had been too slow to take any of it.
    monkeypatch.setattr(room, "next_for", lambda line: Room.next_for(room, line) if line.bye else None)
    bob.play(1, 0, 1, [0, 0, "resign"])
    ann.play(0, 0, 1)
    wait_for(lambda: not room._round)
    door.stop()
    for client in (ann, bob):
        assert (client.next("over")["winner"], client.refusal()[0]) == (0, "stopping")
