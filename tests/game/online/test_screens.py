"""Rooms as players meet them, through the terminal's screens."""

import json
import subprocess
import sys

import pytest

from game.formats.replay.file import read_replay
from game.online.protocol import Configure
from game.profile.replays import own_replays
from tests.support import ROOT
from tests.support.desktop import wait_for
from tests.support.online import game_with, run_until, serving, visit
from tests.support.terminal import DOWN, ENTER, ESC, LEFT, RIGHT, Player, on_a_pty

DELETE = "\x1b[3~"


class Friend(Player):
    def __init__(self, everyone):
        super().__init__((80, 24))
        self._everyone = everyone
        self.choose("Online")

    def advance(self):
        self.frames(1)

    def see(self, words):
        run_until(lambda: words in " ".join(self.text.replace("│", " ").split()), *self._everyone)
        return self

    def choose(self, label, key=ENTER):
        menu = self.app.current.menu
        for _ in menu.items:
            if menu.focused.label.startswith(label):
                self.send(key)
                return self
            self.send(DOWN)
        raise AssertionError(f"no {label} in\n{self.text}")

    def type(self, text):
        self.send(DELETE)
        self.send(text)
        self.send(ENTER)
        return self

    def join(self, address):
        return self.choose("Join by address").type(str(address))

    def lose(self):
        run_until(lambda: self.send(" ") or self.session.match.over, *self._everyone)

    @property
    def address(self):
        return self.app.room.visit.address


@pytest.fixture
def friend():
    everyone = []

    def make(name=""):
        everyone.append(new := Friend(everyone))
        return new.choose("Your name").type(name) if name else new

    yield make
    for each in everyone:
        each.app.wind_up()


def test_a_match_under_the_hosts_mod_from_the_menu_to_the_records(friend, home, write):
    (home / "rules").mkdir()
    (mod := home / "rules" / "zigzag.toml").write_text('extends = "modern"\nname = "Zigzag"\n[board]\nwidth = 7')
    host = friend("Qué 名").choose("Host").see("Players, 1 of 8")
    host.choose("Game").choose("Rules", LEFT).choose("First to", LEFT).choose("Done").see("Zigzag · Versus")
    mod.unlink()
    guest = friend("Bo").see("Join Qué 名").choose("Join Qué").see("First to 1 · 7×20")
    guest.choose("Keep these rules").see('Kept as the rules "zigzag".')
    host.choose("Ready")
    guest.choose("Ready").see("HOLD")
    assert (host.app.current.scene.large, guest.app.current.scene.large) == ([0, 1], [1, 0])
    guest.send(ESC)
    ticks = guest.see("The round goes on.").session.match.tick
    run_until(lambda: guest.session.match.tick > ticks + 5, host, guest)
    guest.choose("Back to the game").lose()
    host.see("Qué 名 wins!")
    wait_for(lambda: len(own_replays()) == 2)
    first, second = map(read_replay, own_replays())
    assert (first.streams, first.checks, first.rules.board.width) == (second.streams, second.checks, 7)
    assert sorted([first.people, second.people]) == [[0], [1]]

    host.app.go.show_home()
    guest.see("Qué 名 wins!").frames(60)
    guest.choose("Review").see("Accuracy").send(ESC)
    guest.see("Rematch").frames(60)
    guest.choose("Lobby").see("The host has left, so the room is closed.")
    guest.send(ESC)
    guest.see("Host a room")


def test_the_host_sets_a_password_and_a_handicap_and_removes_a_player(friend):
    host = friend("Ana").choose("Host").see("Players, 1 of 8")
    host.choose("Password").type("open sesame").see("with the password")
    guest = friend("Bo").join(host.address).see("This room has a password.")
    guest.send("wrong")
    assert "wrong" not in guest.text
    guest.type("wrong").see("The password is wrong.").type("open sesame").see("Players, 2 of 8")
    host.see("Bo").choose("Players").choose("Player", RIGHT).choose("Takes", LEFT)
    guest.see("you · takes 75%")
    host.choose("Remove")
    guest.see("The host removed you from the room.")


def test_the_next_round_of_a_series_starts_by_itself_and_a_watcher_follows(friend):
    host = friend("Ana").choose("Host").see("Players, 1 of 8")
    host.choose("Add a bot").choose("Easy").see("Players, 2 of 8")
    watcher = friend("Bo").join(host.address).see("Players, 3 of 8").choose("Only watch").see("Watching: Bo")
    host.see("Watching: Bo").choose("Ready").see("HOLD").send(ESC)
    host.choose("Give up")
    watcher.see("Easy wins round 1")
    run_until(lambda: getattr(watcher.app.current, "session", None) and not watcher.session.match.over, host, watcher)
    assert (watcher.session.series.winners, watcher.session.plan.people) == ((1,), [])
    host.see("HOLD").send(ESC)
    host.choose("Give up")
    for each in (host, watcher):
        duel = each.see("Easy wins!").app.current.flow.dialog.duel
        assert (duel.names, [(row.title, row.winner) for row in duel.rounds]) == (["Ana", "Easy"], [("1", 1), ("2", 1)])
    wait_for(lambda: len(host.app.profile.records.duels()) == 2)
    assert {(game.opponent, game.opponent_kind, game.won) for game in host.app.profile.records.duels()} == {
        ("Easy", "bot", False)
    }
    host.frames(60)
    host.choose("Rematch").see("HOLD")
    assert host.session.series.rounds == ()


def test_a_full_room_offers_to_watch_and_a_bad_address_can_be_mended(friend):
    with serving() as port:
        seated = [visit(port, name, game_with()) for name in "AB"]
        run_until(lambda: all(each.lobby for each in seated), *seated)
        for each in seated:
            each.send(Configure(seats=2))
        run_until(lambda: seated[0].lobby.seats == 2, *seated)
        late = friend().join("no such place").see("this is not the address of a room")
        late.type(f"127.0.0.1:{port}").see("The room is full.").choose("Watch").see("Watching: Player")
        for each in seated:
            each.close()


def test_text_is_typed_under_the_kitty_protocol_too(friend):
    player = friend().choose("Your name")
    player.type("\x1b[97:65;2u\x1b[97:65;2:3u\x1b[57441;2u\x1b[113u\x1b[113;1:2u\x1b[113;1:3u\x1b[127u")
    assert player.app.profile.settings.online.name == "Aq"


def test_a_terminal_and_a_bot_meet_by_the_join_command(tmp_path):
    with serving() as port:
        room = f"ws://127.0.0.1:{port}/friday"
        with on_a_pty("join", room, "--terminal", "--name", "Ana", "--mode", "sprint") as terminal:
            terminal.see("A race")
            flags = ["--bot", "hard", "--pieces", "1", "--save", str(tmp_path / "saved"), "--json"]
            command = [sys.executable, "-m", "game", "join", room, *flags]
            with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as bot:
                terminal.see("Hard")
                terminal.send(ENTER)
                wait_for(lambda: terminal.send(" ") or "Ana wins" in terminal.text)
                outcome = json.loads(bot.communicate(timeout=60)[0])
    assert outcome == {"seat": 1, "winner": 0, "replay": str(next((tmp_path / "saved").iterdir()))}


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--json"], "--json: it needs --bot."), (["--bot", "hard", "--watch"], "a bot takes a seat")],
)
def test_flags_that_do_not_go_together(cli, flags, words):
    code, _, error = cli("join", "127.0.0.1:1", *flags)
    assert code == 1
    assert words in error
