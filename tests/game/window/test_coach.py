"""The review and practice, with real keys, mouse and clipboard."""

import contextlib
import subprocess

import pytest

from game.coach.grades import Verdict
from game.formats import fumen
from game.profile.profile import Profile
from tests.support.games import corner
from tests.support.learning import blunder
from tests.support.menus import open_row
from tests.support.reports import stored

STAIRS = fumen.encode([fumen.Page(("IJLO#.....", "SZ........"), comment="#Q=[](T)I")])


def shows(window, name):
    return lambda: type(window.screen).__name__ == name


def lose_and_review(window, seed=1):
    window.start(seed=seed)
    window.x("key --delay 0" + " space" * 14)
    window.frames(60)
    window.x("key v")
    window.until(shows(window, "ReviewScreen"))
    flow = window.screen.flow
    window.until(lambda: len(flow.verdicts) == len(flow.review.placements))
    return flow


def test_a_review_opens_at_the_costliest_move_and_jumps_between_mistakes(window):
    flow = lose_and_review(window, seed=3)
    assert flow.verdict.loss == max(verdict.loss for verdict in flow.verdicts)
    mistakes = [index for index, verdict in enumerate(flow.verdicts) if verdict.grade in ("mistake", "blunder")]
    window.x("key End Right" + " Up" * 20)
    assert flow.index == mistakes[0]
    window.x("key Down")
    assert flow.index == mistakes[1]
    window.x("key Escape")
    assert window.match.over


def test_a_report_and_its_example_are_reached_with_the_mouse(window):
    window.start()
    window.x("key --delay 0" + " space" * 14)
    window.frames(60)
    praised = Verdict(0, 60, praise="A hard find.")
    stored(window.screen.session.recorder.replay(), lambda at: {4: blunder(at[4]), 7: praised})
    window.app.go.show_learn()
    for _ in range(2):
        window.picture()
        window.click(400, 110)
    window.until(shows(window, "ReportScreen"))
    report = window.screen
    window.picture()
    window.click(100, 150)
    window.picture()
    window.click(500, report._rows[0].center_y)
    window.until(shows(window, "ReviewScreen"))
    window.picture()
    assert (report.flow.number, window.screen.flow.index) == (1, 4)
    window.click(720, 495)
    assert window.screen.flow.index == 7
    window.x("key Escape")
    assert window.screen is report


def test_the_line_is_played_out_on_both_boards(window):
    flow = lose_and_review(window)
    assert not flow.verdicts[0].reason  # which would bring lines of its own
    window.x("key Home space")
    window.until(lambda: flow.sides()[1].caption.startswith("+2"))
    own, bots = flow.sides()
    assert (own.outcome.move, bots.outcome.observation.pieces) == (flow.review.placements[2].move, 2)


def test_early_moves_show_while_later_ones_wait_and_leaving_stops_the_work(window, monkeypatch):
    import threading

    from game.coach.review import Review

    gate, judge_next = threading.Semaphore(2), Review._judge_next
    monkeypatch.setattr(Review, "_judge_next", lambda review: gate.acquire(timeout=0.01) and judge_next(review))
    window.start()
    window.x("key --delay 0" + " space" * 14)
    window.frames(60)
    window.x("key v")
    window.until(lambda: shows(window, "ReviewScreen")() and len(window.screen.flow.verdicts) == 2)
    flow = window.screen.flow
    window.x("key Right")
    assert len(flow.sides()) == 2
    window.x("key Right")
    window.picture()
    assert (len(flow.sides()), flow.comment) == (1, "The bot has not got this far yet.")
    window.x("key Escape")
    flow.review._job.result(timeout=20)  # the gate stays shut, so only being stopped ends it
    assert Profile().records.results()[0].accuracy is None


def test_accuracy_goes_into_the_records_as_a_trend(window):
    flows = [lose_and_review(window, seed) for seed in (1, 2)]
    assert flows[1].trend == pytest.approx([flow.summary.accuracy for flow in flows])
    window.x("key Escape Escape")
    open_row(window.app, "My games", "Records")
    window.x("key Up v")
    window.until(shows(window, "ReviewScreen"))


def test_a_mistake_is_served_again_and_the_new_answer_graded(window):
    flow = lose_and_review(window)
    window.x("key Home Down")
    placement, verdict = flow.placement, flow.verdict
    window.x("key r space")
    window.frames(40)
    assert (window.screen._overlay.title, window.screen.session.answer.move) == (
        verdict.grade.capitalize(),
        placement.move,
    )
    window.x("key r h")
    assert window.screen.session.position == placement.position
    window.until(window.screen.flow.marks)
    follow_hint(window)
    assert window.screen._overlay.title in ("Best", "Good")
    window.x("key Escape")
    assert (window.screen.flow, len(Profile().records.recent(None, 9))) == (flow, 1)


def follow_hint(window):
    """By the bot's own route."""
    from game.bots.seating import tables_for
    from systems.bot.router import Router

    session, move = window.screen.session, window.screen.flow._hinter.outcome.move
    session.waiting = False
    if move.held:
        window.x("key c")
        window.frames(1)
    for button in Router(tables_for(session.book, "score")).presses(session.seat.observation(), move):
        if button:
            session.match.tap(button)
        window.frames(1)
    window.frames(2)


def test_play_from_a_replays_piece_and_go_back(window):
    window.start()
    window.x("key --delay 0" + " space" * 14)
    window.frames(60)
    window.x("key Down Down Return")
    window.until(shows(window, "ViewerScreen"))
    viewer = window.screen
    window.x("key Right Right Right Right")
    seat = viewer.playback.match.seats[0]
    window.x("key f")
    assert (window.match.seats[0].board, window.match.seats[0].next, seat.pieces) == (seat.board, seat.next, 3)
    window.x("key p Up Up Up Return")
    assert window.screen is viewer


def test_the_viewer_copies_a_position_or_a_span(window):
    window.start()
    for _ in range(14):
        window.x("key space")
        window.frames(5)
    window.frames(60)
    window.x("key Down Down Return")
    window.until(shows(window, "ViewerScreen"))
    window.x("key Right Right ctrl+c")
    (page,) = fumen.decode(window.app.clipboard.paste())
    assert page.quiz[1][0] == window.screen.playback.match.seats[0].piece
    window.x("key bracketleft Right Right bracketright ctrl+c")
    assert [len("".join(each.rows).replace(".", "")) for each in fumen.decode(window.app.clipboard.paste())] == [
        4,
        8,
        12,
    ]


@pytest.mark.parametrize("keys", ["", 'hard_drop = ["Space", "J"]\nflip = "S"'])
def test_ctrl_z_only_undoes(open_window, write, keys):
    write("home/settings.toml", "[keys]\n" + keys)
    window = open_window()
    window.start(mode="practice", countdown=0)
    window.x("key space")
    window.frames(2)
    session, after_one = window.screen.session, window.screen.session.position
    window.x("key space keydown Control_L")
    window.frames(30)
    window.x("key z")
    window.frames(5)
    window.x("keyup Control_L")
    window.frames(5)
    assert (window.screen.session, session.position, session.seat.presses) == (session, after_one, 0)
    assert (window.screen.menu, window.app.leaving) == (None, False)


def test_ctrl_alone_still_turns_in_practice_and_in_order(window):
    window.start(mode="practice", countdown=0, changes={"randomizer.pieces": ["T"]})
    window.x("key Control_L keydown Control_L key Control_R space keyup Control_L")
    window.frames(2)
    assert window.match.seats[0].board == ["...###....", "....#....."]


def test_ctrl_z_goes_by_the_letter_on_the_key(window):
    window.start(mode="practice", countdown=0)
    window.x("key space")
    subprocess.run(["setxkbmap", "de"], check=True)
    try:
        window.x("key F1")
        window.app.on_activate()
        window.x("keydown 37 key 29 keyup 37")
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    assert window.match.seats[0].board == []


def test_a_stroke_paints_and_is_one_undo(window):
    window.start(mode="practice", countdown=0)
    window.picture()
    (well,) = window.screen.scene.wells(window.app.easel)

    def at(x, y):
        left, top = well.corners([(x, y)])[0]
        return f"mousemove --window {window.app._window} {left - window.app.easel.window.x + 9:.0f} {top + 9:.0f}"

    window.x(f"{at(0, 0)} mousedown 1 {at(1, 0)} {at(9, 0)} {at(9, 1)} mouseup 1")
    assert window.match.seats[0].board == [".........#", "#########."]
    assert window.app.message == "That is not allowed: a row is full."
    window.x(f"{at(2, 0)} click 1")
    assert window.match.seats[0].board[1] == "##.######."
    window.x("key u u")
    assert window.match.seats[0].board == []


def test_typing_the_queue_and_choosing_the_hold(window):
    window.start(mode="practice", countdown=0)
    window.x("key e t z z i o o l Right Escape")
    seat = window.match.seats[0]
    assert (seat.piece, seat.next, seat.hold, window.app.profile.theme.name) == ("T", list("ZZIOO"), "I", "Dark")
    window.x("key g Left")
    window.frames(61)
    assert corner(window.match) == (2, 18)


def test_pasting_at_the_menu_opens_practice_and_saves_as_a_puzzle(window, home):
    window.app.clipboard.copy("nonsense")
    window.x("key ctrl+v")
    assert window.app.profile.notices == ["The clipboard: this is not a fumen, which starts with v115@."]
    window.app.clipboard.copy(f"https://example.invalid/?{STAIRS}")
    window.x("key ctrl+v")
    seat = window.match.seats[0]
    assert (seat.board, seat.piece, seat.weightless) == (["##........", "#####....."], "T", True)
    window.x("key ctrl+s Down Right Right Down Return")
    assert [path.name for path in (home / "puzzles").iterdir()] == ["my-puzzle-1.toml"]
    window.app.go.show_puzzles()
    window.x("key Up Return")
    window.frames(2)
    window.picture()
    assert (window.match.seats[0].board, window.match.rules.goal.within_pieces) == (seat.board, 3)


def test_a_clipboard_whose_owner_never_answers_does_not_hang_the_game(window):
    from Xlib import X, display

    with contextlib.closing(display.Display()) as silent:
        owner = silent.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        owner.set_selection_owner(silent.get_atom("CLIPBOARD"), X.CurrentTime)
        silent.sync()
        window.x("key ctrl+v")
    assert window.app.profile.notices == ["The clipboard: this is not a fumen, which starts with v115@."]
    window.x("key Return")
    assert window.match
