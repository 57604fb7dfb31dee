"""Practice's fumen pages, typed queues, garbage and review."""

import pytest

from game.coach.positions import read_queue
from game.coach.training.practice import Barrage
from game.coach.training.puzzle_file import save_puzzle
from game.formats import fumen
from game.formats.replay.playback import read_playback
from game.profile.replays import replay_path
from game.terminal.keyboard import Key, Keyboard, Paste, Stroke
from game.ui.flows.review import ReviewFlow
from tests.support.desktop import wait_for
from tests.support.practice import place, played_back, practising
from tests.support.sessions import run
from tests.support.terminal import ENTER, ESC, LEFT, RIGHT, Player, on_a_pty

_FLAT_I = frozenset((x, 0) for x in range(3, 7))
_O = frozenset({(0, 0), (1, 0), (0, 1), (1, 1)})
PAGES = fumen.encode(
    [
        fumen.Page((), "I", _FLAT_I, "Lay it flat"),
        fumen.Page(("...IIII...",), "O", _O, "Red\x1b[31m"),
        fumen.Page(("#" * 10, "....#....."), "I", frozenset((x, 1) for x in range(4))),
    ]
)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def practice(rules="modern"):
    player = Player((80, 24)).start(rules, "practice")
    return player, player.app.current.flow


def choose(player, label):
    menu = player.app.current.menu
    menu.focus = [row.label for row in menu.items].index(label)
    player.send(ENTER)


def test_a_paste_is_one_event_wherever_it_is_cut():
    text = f"a{pasted('q v115@')}b"
    for cut in range(len(text)):
        keyboard = Keyboard()
        events = keyboard.feed(text[:cut]) + keyboard.feed(text[cut:])
        assert events == [Key("A", Stroke.TAP), Paste("q v115@"), Key("B", Stroke.TAP)]


def test_a_paste_that_never_ends_gives_the_keys_back():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b[200~cut short") == []
    assert keyboard.feed("", 3) + keyboard.feed("b") == [Paste("cut short"), Key("B", Stroke.TAP)]


def test_the_real_program_takes_a_paste():
    with on_a_pty("--terminal", "--mode", "practice") as terminal:
        terminal.see("GRAVITY")
        assert b"?2004h" in terminal.output
        terminal.send(pasted(PAGES))
        terminal.see("1 of 3")


def test_a_fumen_pasted_on_the_menu_is_practised():
    player = Player()
    player.send(pasted(PAGES))
    assert "1 of 3" in player.text


def test_pages_turn_with_their_comments_and_pieces():
    player, flow = practice()
    player.send(pasted(PAGES))
    assert (flow.notes()["Page"], set(flow.marks()), player.seat.piece) == ("1 of 3\nLay it flat", _FLAT_I, "I")
    player.send("]")
    assert (flow.notes()["Page"], set(flow.marks()), player.seat.piece) == ("2 of 3\nRed\\x1b[31m", _O, "O")
    player.send("]]")
    assert (player.seat.board, flow.marks()) == (["....#....."], [(x, 0) for x in range(4)])
    player.send("[[[")
    assert (player.seat.board, flow.notes()["Page"][:6]) == ([], "1 of 3")
    player.send("p")
    choose(player, "Board and fumen")
    choose(player, "Page")
    assert set(flow.marks()) == _O
    assert played_back(player.session).seat_hash() == player.session.match.seat_hash()


def test_the_page_follows_a_piece_and_an_undo():
    player, flow = practice()
    player.send(pasted(PAGES) + " ")
    assert (flow.notes()["Page"][:6], set(flow.marks())) == ("2 of 3", _O)
    player.send(" ")
    assert not flow.marks()
    player.send("u")
    player.send("u")
    assert flow.notes()["Page"][:6] == "1 of 3"


def test_a_bad_paste_changes_nothing():
    player, flow = practice()
    player.send(pasted(PAGES) + pasted("qq"))
    assert "this is not a fumen" in player.app.profile.notices[-1]
    assert (player.app.leaving, set(flow.marks())) == (False, _FLAT_I)


def test_a_typed_queue_is_dealt_and_a_wrong_one_is_explained():
    player, flow = practice()
    before = player.session.position
    player.send("e")
    choose(player, "Type a queue")
    player.send(ENTER)
    assert flow.dialog.lines[1][0] == "A queue has from 1 to 1,000 pieces."
    player.send("tioq" + ENTER)
    assert flow.dialog.lines[1][0].startswith("These rules have no piece 'Q'; they have ")
    assert player.session.position == before
    player.send("\x7fl j" + pasted("szii") + ENTER)
    position = player.session.position
    assert "".join((position.piece, *position.previews, *position.dealer.pinned)) == "TIOLJSZII"
    player.send("u")
    assert player.session.position == before


@pytest.mark.parametrize("text", ["ff2 y2,t", "F F2 Y2 T", "FF2Y2T"])
def test_long_names_need_no_spaces(text):
    assert read_queue(practising("pentomino").book, text) == ["F", "F2", "Y2", "T"]


def test_garbage_that_is_sent_now_can_be_cancelled_and_undone():
    player, flow = practice()
    well = fumen.encode([fumen.Page(("###....###", "#........."), "I", _FLAT_I)])
    player.send(pasted(well) + "p")
    choose(player, "Garbage")
    choose(player, "Rows each")
    choose(player, "Send one now")
    assert flow.notes()["Incoming"] == "5 rows"
    player.session.change(player.session.position._replace(combo=3), same_step=True)
    player.send(" ")
    assert player.seat.incoming == 5 - player.seat.attack < 5
    player.send("u")
    assert player.seat.incoming == 5
    player.send("u")
    assert "Incoming" not in flow.notes()


def test_the_rate_is_chosen_in_the_dialog_and_outlasts_a_restart():
    player, _ = practice()
    player.send("p")
    choose(player, "Garbage")
    choose(player, "A minute")
    player.send(RIGHT + ESC + "r")
    assert player.session.barrage == Barrage(4, 10)


def test_steady_garbage_keeps_its_rate_and_the_replay_verifies():
    session = practising()
    session.barrage = Barrage(2, 60)
    place(session, "Left")
    run(session, 6 * 60)
    assert session.seat.incoming == 6
    place(session)
    risen = session.position
    assert len(risen.rows) > 4
    assert session.undo()
    run(session, 600)
    assert (session.seat.incoming, session.seat.pieces) == (0, 1), "time waits"
    assert session.redo()
    assert session.position.rows == risen.rows
    place(session)
    session.barrage = Barrage(20, 200)
    run(session, 60 * 60)
    assert session.seat.incoming < session.seat.grid.height + 20
    assert played_back(session).seat_hash() == session.match.seat_hash()


def test_undo_takes_back_rows_that_rose_under_the_piece_first():
    session = practising(garbage__rise="at_once", garbage__delay_ms=0)
    place(session)
    board = session.seat.board
    session.barrage = Barrage(2, 120)
    run(session, 70)
    assert len(session.seat.board) == len(board) + 2
    assert session.undo()
    assert session.seat.board == board


def test_a_review_leads_back_to_the_game_which_goes_on_and_is_kept():
    player, flow = practice()
    player.send("v")
    assert player.app.message == "There is nothing to review yet."
    player.send(" ")
    player.send(" ")
    position = player.session.position
    player.send("v")
    wait_for(lambda: player.frames(1) or isinstance(player.app.current.flow, ReviewFlow), 30)
    assert len(player.app.current.flow.review.placements) == 2
    while isinstance(player.app.current.flow, ReviewFlow):
        player.send(ESC)
    assert (player.app.current.flow, player.session.position) == (flow, position)
    player.send("h")
    wait_for(lambda: player.frames(1) or flow.marks(), 30)
    player.send("u")
    player.send(" ")
    player.send(" ")
    player.app.wind_up()
    playback = read_playback(replay_path(flow.session.game_id))
    list(playback.play(10**6))
    assert playback.match.seats[0].pieces == 3


def test_a_puzzle_does_not_extend_rules_that_could_lose_it(home):
    (home / "rules").mkdir()
    (home / "rules" / "strict.toml").write_text('extends = "modern"\ngoal.lost_when = "height > 1"\n')
    session = practising("strict")
    assert "extends" not in save_puzzle(session.book, "strict", session.position, "1 line", 3).read_text()


def test_the_keys_paint_with_a_cursor_that_stays_on_the_board():
    player, flow = practice()
    player.send("p")
    choose(player, "Board and fumen")
    choose(player, "Paint cells")
    player.send(LEFT + ENTER + RIGHT + RIGHT + ENTER + RIGHT * 20 + ENTER)
    assert (player.seat.board, "><" in player.text) == (["#.#......#"], True)
    player.app.current.act("undo")
    player.send(LEFT * 7 + ENTER + ESC)
    assert (player.seat.board, flow.cursor, flow.dialog) == (["#........."], None, None)
