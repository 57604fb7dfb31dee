from components.commands import SetBoard, SetPiece
from game.formats.replay.playback import read_playback
from game.profile.profile import Profile
from game.profile.replays import own_replays
from game.session.tally import Tally
from game.ui.panel import Panel
from game.ui.settings.options import GENERAL
from game.ui.statistics import MEANINGS, statistics, streaks
from tests.support.games import play, staged
from tests.support.terminal import Player

WELL = ("....#.....", *["#########."] * 4)


def quad(match):
    match.send(SetBoard(WELL))
    match.send(SetPiece("I", 1, 9, 0))
    play(match, "hard_drop")


def texts(readings):
    return {title: text for _, title, text in readings}


def test_the_rates_as_players_reckon_them():
    match, hands = staged(), Tally()
    quad(match)
    play(match, "hard_drop")
    play(match, f"wait:{120 - match.tick}")
    hands.presses = 5
    assert texts(statistics(MEANINGS, match.seats[0], hands)) == {
        "PPS": "1.00",
        "APM": "120.0",
        "APP": "2.00",
        "VS": "400.0",
        "Keys/piece": "2.50",
        "Faults": "0",
    }
    assert list(texts(statistics(["kpp", "vs", "vs"], match.seats[0]))) == ["VS"]


def test_streaks_show_while_they_run():
    match = staged(rules="league")
    quad(match)
    assert streaks(match.seats[0]) == []
    for _ in range(4):
        quad(match)
    assert texts([*streaks(match.seats[0]), *Panel(match).passing(match.seats[0])]) == {
        "B2B": "×4",
        "Combo": "×4",
        "Surge": "4",
    }
    play(match, "hard_drop")
    assert texts(streaks(match.seats[0])) == {"B2B": "×4"}


def sprint(player, quads, frames_each):
    for _ in range(quads):
        player.frames(frames_each)
        player.session.match.send(SetBoard(WELL))
        player.session.match.send(SetPiece("I", 1, 9, 0))
        player.send(" ")


def test_a_sprint_races_the_best_run_or_any_replay():
    player = Player((80, 24)).start(mode="sprint")
    assert "Ghost" not in player.text
    sprint(player, 10, 20)
    sprint(player.start(mode="sprint"), 1, 70)
    assert "8 ahead" in player.text
    sprint(player, 9, 70)
    slower = max(map(read_playback, own_replays()), key=lambda playback: playback.length)
    player.app.go.watch(slower)
    player.frames(30)
    player.send("g")
    player.frames(90)
    sprint(player, 2, 10)
    assert "8 behind" in player.text


def test_the_ghost_can_be_switched_off_and_a_lost_replay_spoils_no_game():
    player = Player((80, 24)).start(mode="sprint")
    sprint(player, 10, 20)
    player.app.profile.change("display", "ghost", False)
    assert not player.start(mode="sprint").session.ghost
    player.app.profile.change("display", "ghost", True)
    assert player.start(mode="sprint").session.ghost
    own_replays()[0].write_bytes(b"no replay")
    assert not player.start(mode="sprint").session.ghost


def test_the_choice_of_statistics_is_remembered():
    profile, rows = Profile(), {option.label: option for option in GENERAL}
    rows["Show APM"].step(profile, 1)
    rows["Show VS"].step(profile, 1)
    profile.save()
    assert Profile().settings.display.statistics == ("pps", "vs")
