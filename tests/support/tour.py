"""A walk through every screen of the window."""

from components.commands import SendGarbage, SetBoard, SetPiece
from game.base.folders import user_data
from game.bots.entrant import Entrant, load_bot
from tests.support.menus import open_row
from tests.support.tetrio import two_matches

STACK = ("LLZZ....OO", "LJJ...SSOO", "LJII.IIZSS", "IJ.JJJLLZS")


def tour(window):
    """Yields each screen's name, once it has settled."""

    def keys(words, frames=20):
        window.x(f"key --delay 0 {words}")
        window.frames(frames)

    window.frames(20)
    yield "menu"
    keys("Down Down Return")
    yield "cards"
    window.app.go.show_welcome(is_first=True)
    keys("Down Down Return")
    yield "set-up"
    keys("Escape Escape")
    open_row(window.app, "Settings")
    keys("Down")
    yield "settings"
    keys("Next Next Down Down Down 7 x Return")
    yield "number"
    keys("Escape Prior Prior Down")
    keys("Next Next Next Down Down Down")
    yield "keys"
    keys("Return x")
    yield "conflict"
    window.start(mode="sprint", countdown=20)
    yield "countdown"
    window.frames(70)
    window.match.send(SetBoard(STACK))
    window.match.send(SetPiece("T", 1, 4, 1))
    keys("x space c")
    yield "solo"
    keys("p")
    yield "pause"
    window.start()
    for moves in ("Left " * 4, "Right " * 4, "", "x Left Left", "z Right Right") * 8:
        keys(f"{moves} space" if not window.match.over else "F1", 12)
    window.frames(30)
    yield "results"
    keys("v")
    window.until(lambda: type(window.screen).__name__ == "ReviewScreen" and window.screen.flow.review.finished)
    keys("2")
    yield "review"
    keys("r h")
    window.until(window.screen.flow.marks)
    yield "retry"
    keys("space")
    yield "retried"
    keys("Escape Escape Down Down Return")
    window.until(lambda: type(window.screen).__name__ == "ViewerScreen")
    keys("8 space")
    yield "viewer"
    window.app.go.show_records()
    keys("Left Down Down Left Down")
    yield "records"
    for name, text in two_matches().items():
        (user_data() / name).write_text(text)
    window.drop(user_data())
    window.until(lambda: window.screen.menu)
    keys("Return Return Right")
    yield "imported"
    window.app.go.show_learn()
    window.frames(20)
    yield "learn"
    keys("Return Return")
    window.until(lambda: type(window.screen).__name__ == "ReportScreen")
    window.frames(20)
    yield "report"
    window.app.go.show_learn("My mistakes")
    keys("Return space")
    yield "mistake"
    window.app.go.show_learn("Openers")
    keys("Return")
    yield "openers"
    keys("Return")
    yield "opener"
    window.start(mode="practice", countdown=0)
    keys("Left Left space e t")
    yield "pieces"
    keys("Escape p")
    yield "practice menu"
    window.start(mode="finesse", countdown=0)
    keys("Left Right Left Right Left Right space")
    yield "finesse"
    window.app.go.show_puzzles()
    window.frames(20)
    yield "puzzles"
    keys("Return h")
    yield "puzzle"
    window.app.go.show_versus_menu()
    window.frames(20)
    yield "versus menu"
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
    window.app.go.show_online()
    window.frames(20)
    yield "online"
    keys("Up Return")
    yield "entry"
    keys("Escape Return")
    window.until(lambda: type(window.screen).__name__ == "LobbyScreen")
    window.frames(20)
    yield "lobby"
