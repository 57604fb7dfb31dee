"""A walk through every screen of the window."""

import json

from components.commands import SendGarbage, SetBoard, SetPiece
from game.base.folders import user_data
from game.bots.entrant import Entrant, load_bot
from game.coach.grades import Kind, Reason, Verdict
from game.coach.reports.report import make_report
from game.coach.training.generated.drill import Topic
from game.loading.setup import load_setup
from game.profile.results import ACCURACY_SCALE
from game.ui.flows.report import ReportFlow
from game.ui.flows.waiting import Progress, WaitingFlow
from tests.support.learning import LONGEST_REASON
from tests.support.menus import open_row
from tests.support.packs import FIXTURE
from tests.support.records import record
from tests.support.reports import reviewed
from tests.support.tetrio import HANDLING, two_matches

STACK = ("LLZZ....OO", "LJJ...SSOO", "LJII.IIZSS", "IJ.JJJLLZS")


class _Stalled(WaitingFlow):
    progress = Progress("Importing", 0.4, "Round 2 of 5")


def tour(window):
    """Yields each screen's name, once it has settled."""

    def keys(words, frames=20):
        window.x(f"key --delay 0 {words}")
        window.frames(frames)

    def choose(*labels):
        open_row(window.app, *labels)
        window.frames(20)

    def reach(flow):
        window.until(lambda: type(window.screen.flow).__name__ == flow)
        window.frames(20)

    for leg in (_setting_up, _playing, _looking_back, _learning, _practising, _fighting, _online):
        yield from leg(window, keys, choose, reach)


def _setting_up(window, keys, choose, reach):
    window.picture()
    window.frames(20)
    yield "menu"
    keys("Down Return")
    yield "modes"
    keys("Escape Down Return")
    for page in range(3):
        yield f"rules {page + 1}"
        keys("Next")
    window.app.go.wait(_Stalled(window.app), window.app.go.show_home)
    window.frames(20)
    yield "waiting"
    window.drop(FIXTURE)
    window.frames(20)
    yield "pack"
    window.app.go.show_welcome(is_first=True)
    keys("Down Down Return")
    yield "set-up"
    keys("Escape")
    choose("Try it on the board")
    keys("Left Left space")
    yield "set-up's board"
    keys("Escape")
    choose("Use a TETR.IO settings file")
    (path := user_data() / "my.ttc").parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"handling": HANDLING}))
    window.screen.flow.paste(str(path))
    keys("Return")
    path.unlink()
    yield "imported settings"
    choose("Undo")
    keys("Escape", 200)
    choose("Settings")
    for page in ("display", "general", "handling", "keys", "coach keys", "gamepad", "player 1"):
        keys("Down")
        yield f"{page} settings"
        keys("Next")
    keys("Next Next Next Down Down Down 7 x Return")
    yield "number"
    keys("Escape Next Down Down Down Return")
    yield "asking for a key"
    keys("x")
    yield "conflict"


def _playing(window, keys, choose, reach):
    window.start(mode="sprint", countdown=20)
    yield "countdown"
    window.frames(70)
    window.match.send(SetBoard(STACK))
    window.match.send(SetPiece("T", 1, 4, 1))
    keys("x space c")
    yield "solo"
    keys("p")
    yield "pause"
    window.app.say("The rules were read again.")
    window.app.profile.notify('plus.toml:5: board.widht: unknown key. Did you mean "width"?')
    keys("p", 1)
    yield "notice"
    window.frames(400)
    for rules in ("classic", "master", "missions", "pentomino"):
        window.start(rules)
        yield rules
    window.start(mode="sprint", changes={"goal.lines": 2})
    window.frames(100)
    window.match.send(SetBoard(STACK))
    window.match.send(SetPiece("T", 1, 4, 1))
    keys("x space", 90)
    assert window.match.over
    yield "finish"
    _fill_records(window)
    window.start()
    for moves in ("Left " * 4, "Right " * 4, "", "x Left Left", "z Right Right") * 8:
        keys(f"{moves} space" if not window.match.over else "F1", 12)
    window.frames(30)
    yield "results"


def _fill_records(window):
    """Enough for every graph."""
    for day in range(1, 13):
        game = record(9000 * day + 40_000 * (day % 3), load_setup().group)._replace(
            date=f"2026-01-{day:02}T12:00:00+00:00", pieces=200 + 7 * day, ticks=9000, ending="topped_out"
        )
        reviewed_game = game._replace(accuracy=60 + 2 * day - 5 * (day % 3), accuracy_scale=ACCURACY_SCALE)
        duel = game._replace(id=f"duel-{day}", rules_group="duel", opponent="Normal", opponent_kind="bot")
        window.app.profile.records.add(reviewed_game)
        window.app.profile.records.add(duel._replace(won=day % 2, attack=40 + day * (day % 4)))


def _looking_back(window, keys, choose, reach):
    keys("v")
    window.until(lambda: type(window.screen).__name__ == "ReviewScreen" and window.screen.flow.review.finished)
    keys("2")
    yield "review"
    keys("Return")
    yield "review's menu"
    keys("Escape r h")
    window.until(window.screen.flow.marks)
    yield "retry"
    keys("space")
    yield "retried"
    keys("Escape Escape Down Down Return")
    window.until(lambda: type(window.screen).__name__ == "ViewerScreen")
    keys("8 space")
    yield "viewer"
    window.app.go.show_records()
    window.frames(20)
    yield "records"
    for name, text in two_matches().items():
        (user_data() / name).write_text(text)
    window.app.go.show_home()
    choose("My games")
    yield "my games"
    choose("Import from TETR.IO")
    yield "import's path"
    window.drop(user_data())
    window.until(lambda: type(window.screen).__name__ == "OfferScreen")
    window.frames(20)
    yield "import's result"
    keys("Return")
    yield "which is you"
    keys("Return Right")
    yield "imported"
    keys("Return")
    reach("ViewerFlow")
    keys("7 space")
    yield "versus viewer"
    keys("v")
    reach("ReviewFlow")
    window.until(lambda: window.screen.flow.review.finished)
    window.frames(2)
    yield "versus review"


def _learning(window, keys, choose, reach):
    window.app.go.show_learn()
    window.frames(20)
    yield "learn"
    keys("Return")
    yield "report's games"
    keys("Return")
    reach("ReportFlow")
    for number in range(len(window.screen.flow.pages)):
        yield f"report {number + 1}"
        keys("Right")
    wordy = Verdict(20, 30, reason=Reason(LONGEST_REASON, Kind.CANCEL))
    games = [reviewed(dict.fromkeys(range(13 - day), wordy), day=day) for day in range(1, 13)]
    window.app.go.show_report(ReportFlow(window.app, make_report(games), window.app.go.show_home))
    for page in ("examples", "trend"):
        keys("Right")
        yield f"long report's {page}"
    window.app.go.show_learn("My mistakes")
    keys("Return space")
    yield "mistake"
    window.app.go.show_learn("Openers")
    keys("Return")
    yield "openers"
    keys("Return")
    yield "opener"
    window.app.go.show_learn()
    choose(Topic.DIGGING)
    reach("DrillFlow")
    keys("h")
    yield "drill"
    while not window.match.over:
        keys("space", 5)
    window.frames(20)
    yield "drill's result"


def _practising(window, keys, choose, reach):
    window.start(mode="practice", countdown=0)
    keys("Left Left space e t")
    yield "pieces"
    choose("Type a queue")
    yield "queue"
    keys("Escape p")
    yield "practice menu"
    choose("Garbage")
    yield "garbage"
    keys("Escape p")
    choose("Board and fumen")
    yield "board tools"
    choose("Paint cells")
    keys("Up Return Up")
    yield "painting"
    keys("ctrl+s")
    yield "saving a puzzle"
    window.start(mode="finesse", countdown=0)
    keys("Left Right Left Right Left Right space")
    yield "finesse"
    window.app.go.show_puzzles()
    window.frames(20)
    yield "puzzles"
    keys("Return h")
    yield "puzzle"


def _fighting(window, keys, choose, reach):
    window.app.go.show_versus_menu()
    window.frames(20)
    yield "versus menu"
    keys("Down Right Right")
    yield "menu for four"
    keys("Right Right Right Right")
    yield "menu for eight"
    window.start(mode="versus", bots=(None, Entrant(load_bot("hard"))), countdown=0)
    window.until(lambda: hasattr(window.screen, "session") and window.match.tick > 0)
    window.match.send(SetBoard(("#########.",) * 9 + STACK))
    window.match.send(SendGarbage(3, 0))
    window.frames(40)
    window.match.send(SendGarbage(2, 0))
    window.frames(2)
    yield "versus"
    keys("space " * 9, 60)
    yield "round"
    window.app.go.show_records()
    keys("Down Down Left Down")
    yield "opponents"
    window.start(mode="versus", changes={"versus.seats": 5}, bots=(None, *[Entrant(load_bot("easy"))] * 4), countdown=0)
    window.until(lambda: hasattr(window.screen, "session") and window.match.tick > 60)
    yield "crowd"
    keys("space " * 20, 60)
    yield "knocked out"


def _online(window, keys, choose, reach):
    window.app.go.show_online()
    window.frames(20)
    yield "online"
    keys("Up Return")
    yield "entry"
    keys("Escape Return")
    window.until(lambda: type(window.screen).__name__ == "LobbyScreen")
    window.frames(20)
    yield "lobby"
    for page in ("Game", "Players"):
        choose(page)
        yield f"room's {page.lower()}"
        keys("Escape")
    choose("Add a bot")
    yield "room's bots"
    choose("Easy")
    window.until(lambda: len(window.screen.flow.seats) == 2)
    choose("Ready")
    reach("RoundFlow")
    window.until(lambda: window.match.tick > 0)
    yield "online round"
    keys("p")
    yield "online menu"
    choose("Give up")
    window.until(lambda: window.match.over and window.screen.menu)
    window.frames(20)
    yield "online result"
