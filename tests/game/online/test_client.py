import base64
import json
import socket
import threading

import pytest
from websockets.sync.server import serve

from components.commands import Button, Ending, Resign, SetAway
from game.base.errors import ConfigError
from game.bots.entrant import Entrant, load_bot
from game.formats.replay.playback import Playback
from game.online.address import Address, read_address
from game.online.client import visit as visit_module
from game.online.client.headless import play_round
from game.online.client.visit import Guest
from game.online.protocol import Configure
from tests.support.online import VOLLEYS, Duel, game_with, run_until, serving, visit
from tests.support.proxy import Proxy
from tests.support.server import SLOW_TO_CHECK, game_message


@pytest.fixture
def port():
    with serving() as number:
        yield number


@pytest.fixture
def enter():
    visits = []

    def enter_one(*arguments, **guest):
        visits.append(visit(*arguments, **guest))
        run_until(lambda: visits[-1].end or (visits[-1].game and visits[-1].me), visits[-1])
        return visits[-1]

    yield enter_one
    for each in visits:
        each.close()


def begin(*visits):
    def begun():
        for each in visits:
            each.stay_ready()
        return all(each.match and each.match.tick > 0 for each in visits)

    run_until(begun, *visits)


def commands_of(replay, seat):
    return [command for _, _, command in replay.streams[seat].commands()]


def test_no_attack_is_lost_or_doubled_through_stalls_and_cuts(port):
    faults = [[(20, 0, "cut", 2.5)], [(30, 1, "stall", 2.6)], [(10, 0, "stall", 1), (40, 0, "cut", 0)], []]
    games = [game_with(VOLLEYS | {"garbage.cancel": cancel}) for cancel in (True, False)]
    duels = [Duel(port, games[seed % 2], seed, faults[seed // 2], steps=150) for seed in range(8)]
    run_until(lambda: all(duel.done for duel in duels), *duels, seconds=120)
    assert [duel.problems() for duel in duels] == [[]] * 8
    assert all(duel.attack for duel in duels)
    assert any(duel.crossed for duel in duels)
    assert all(duel.went_away for duel in duels[:4])
    for duel in duels:
        duel.close()


def test_a_key_waits_for_no_network(port, enter):
    proxy = Proxy(port)
    first, second = enter(proxy.port, "A", game_with()), enter(port, "B", game_with())
    begin(first, second)
    run_until(lambda: not first.match.seats[0].away, first, second)
    proxy.stall(60)
    first.match.tap(Button.HARD_DROP, 0)
    first.match.step()
    assert (first.match.seats[0].pieces, second.match.seats[0].pieces) == (1, 0)
    proxy.close()


def test_a_cut_is_no_shield(port, enter):
    proxy, game = Proxy(port), game_with(VOLLEYS | {"garbage.delay_ms": 20_000})
    cut, other = enter(proxy.port, "A", game), enter(port, "B", game)
    begin(cut, other)
    proxy.cut(600)
    run_until(lambda: cut.match.seats[0].away, cut, other)
    run_until(lambda: other.match.seats[0].away, cut, other)
    cut.match.tap(Button.HARD_DROP, 0)
    run_until(lambda: other.match.tap(Button.HARD_DROP, 1) or other.match.seats[1].sent >= 3, cut, other)
    proxy.cut(0)
    view = cut.match.seats[0]
    run_until(lambda: not view.away and len(view.grid.rows) == other.match.seats[1].sent, cut, other)
    assert (view.pieces, cut.match.outs) == (0, {})
    run_until(lambda: not other.match.seats[0].away and other.match.seats[0].grid == view.grid, cut, other)


def test_a_client_that_froze_catches_up_with_its_seat_away(port, enter):
    first, second = enter(port, "A", game_with()), enter(port, "B", game_with())
    begin(first, second)
    frozen_at = first.match.tick
    run_until(lambda: second.match.tick > frozen_at + 60, second)
    run_until(lambda: first.match.tick > frozen_at + 70 and not first.match.seats[0].away, first, second)
    second.match.send(Resign(), 1)
    run_until(lambda: first.match.over, first, second)
    assert (first.match.winner, first.match.outs) == (0, {})
    assert SetAway(True) in commands_of(first.match.replay, 0)


def test_a_late_watcher_sees_the_whole_round_and_gets_its_replay(port, enter):
    game = game_with(VOLLEYS)
    first, second = enter(port, "A", game), enter(port, "B", game)
    begin(first, second)
    run_until(lambda: first.match.tap(Button.HARD_DROP, 0) or first.match.seats[0].pieces >= 3, first, second)
    watcher = enter(port, "C", game, watch=True)
    second.match.send(Resign(), 1)
    run_until(lambda: watcher.match and watcher.match.over and first.match.over, first, second, watcher)
    assert not watcher.match.own
    assert watcher.match.seats[0].pieces == first.match.seats[0].pieces >= 3
    assert watcher.match.replay == first.match.replay
    assert list(watcher.finished) == [watcher.match]


def test_the_host_plays_its_bots(port, enter):
    host = enter(port, "A", game_with())
    host.add_bot(Entrant(load_bot("hard")))
    begin(host)
    run_until(lambda: host.match.seats[1].pieces >= 2, host)
    host.match.send(Resign(), 0)
    run_until(lambda: host.match.over, host)
    assert [(seat.name, seat.kind) for seat in host.match.replay.header.seats] == [("A", "remote"), ("Hard", "bot")]
    assert (host.match.winner, host.match.outs) == (1, {})


def test_a_race_is_on_one_seed_with_no_attacks_and_everyone_finishes(port, enter):
    game = game_with(VOLLEYS | {"goal.lines": 2}, "sprint")
    fast, slow = enter(port, "A", game), enter(port, "B", game)
    begin(fast, slow)
    run_until(lambda: fast.match.tap(Button.HARD_DROP, 0) or slow.match.seats[0].over, fast, slow)
    run_until(lambda: slow.match.tap(Button.HARD_DROP, 1) or (slow.match.over and fast.match.over), fast, slow)
    playback = Playback(slow.match.replay, "race")
    list(playback.play(playback.length))
    ends = [(view.ending, view.place, view.grid.rows) for view in playback.match.seats]
    assert ends == [(Ending.GOAL, 1, ()), (Ending.GOAL, 2, ())]


def test_each_failure_says_what_happened_and_what_to_do(port, enter):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        nowhere = closed.getsockname()[1]
    assert enter(nowhere, "A", game_with()).end.words == (
        f"There is no server at ws://127.0.0.1:{nowhere}. Check the address, and that the room is still open."
    )
    host = enter(port, "A", game_with(), password="sesame")
    assert enter(port, "B", game_with(), password="x").end.words == "The password is wrong. Ask the host for it."
    host.send(Configure(seats=2))
    run_until(lambda: host.lobby.seats == 2, host)
    assert not enter(port, "B", game_with(), password="sesame").end
    assert enter(port, "C", game_with(), password="sesame").end.reason == "full"


def test_a_connection_that_never_comes_back_is_given_up(port, enter, monkeypatch):
    proxy = Proxy(port)
    guest = enter(proxy.port, "A", game_with())
    monkeypatch.setattr(visit_module, "RESUME_SECONDS", 0.2)
    proxy.close()
    assert run_until(lambda: guest.end, guest).words.startswith("The connection was lost")


@pytest.mark.parametrize(
    "rubbish",
    [
        "]",
        '{"type": "moves", "seat": 0, "end": 1, "commands": []}',
        '{"type": "game", "rules": {"board": 1}, "rules_name": "", "mode_name": "", "mode_title": "", "level": 1}',
        pytest.param(json.dumps(game_message(**SLOW_TO_CHECK)), id="costly rules"),
        json.dumps({"type": "over", "replay": base64.b64encode(b"no").decode()}),
    ],
)
def test_a_server_that_talks_nonsense_ends_the_visit_in_words(enter, rubbish):
    def talk(connection):
        for text in ('{"type": "welcome", "member": 1}', '{"type": "of_a_later_version"}', rubbish):
            connection.send(text)
        list(connection)

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever).start()
        guest = enter(server.socket.getsockname()[1], "A", game_with())
        assert guest.end.words.startswith("The server sent something that this game cannot use: ")


def test_two_bots_play_a_round_and_agree(port):
    guest, outcomes = Guest("Bot", game_with(), bot=Entrant(load_bot("hard"))), {}

    def play(pieces):
        outcomes[pieces] = play_round(Address("127.0.0.1", port), guest, 2, pieces)

    threads = [threading.Thread(target=play, args=(pieces,), daemon=True) for pieces in (2, None)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
    assert outcomes[2].winner == outcomes[None].winner == outcomes[None].seat != outcomes[2].seat
    assert outcomes[2].replay == outcomes[None].replay


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("192.168.1.20", "ws://192.168.1.20:7454/main"),
        (" example.com:80/Friday/ \n", "ws://example.com:80/friday"),
        ("come play! <wss://example.com/friday>.", "wss://example.com/friday"),
        ("https://example.com:8443", "wss://example.com:8443/main"),
        ("ws://[::1]:9/a", "ws://[::1]:9/a"),
    ],
)
def test_addresses_as_people_give_them(typed, meant):
    assert str(read_address(typed)) == meant


@pytest.mark.parametrize("typed", ["", "ftp://a/b", "a b", "host:99999", "host/two/rooms", "\x1b[2J", "a..b"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ConfigError, match="room"):
        read_address(typed)
