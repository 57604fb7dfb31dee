"""`python -m game` as a process of its own, on a pty and in tmux."""

import signal

import pytest

from game.profile.records import Records
from tests.support.desktop import wait_for
from tests.support.terminal import in_tmux, on_a_pty

GHOST = "░░"


def scoring(terminal):
    terminal.see(GHOST)
    terminal.send(" ")
    terminal.see(r"(?s)SCORE.{70,90} \d\d ")


def kept():
    (record,) = Records(print).results()
    return record


def test_in_tmux_a_game_is_played_suspended_resized_and_left():
    with in_tmux(40, 22) as tmux:
        tmux.play("--terminal")
        tmux.see("Play now")
        tmux.keys("Enter")
        tmux.see(GHOST)
        tmux.keys("Left", "Space", "C-z")
        tmux.see("Stopped")
        assert tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}") == "0 1\n"
        tmux.keys("fg; echo resumed=$?", "Enter")
        tmux.see("Paused")
        tmux.keys("Escape")
        tmux.see(GHOST)
        tmux.resize(30, 10)
        tmux.see("too small")
        tmux.resize(80, 24)
        tmux.see("Paused")
        tmux.keys("p", *["Space"] * 30)
        tmux.see("Game over")
        tmux.keys("q")
        tmux.see("resumed=0")
    assert kept().ending == "top_out"


def test_in_tmux_the_bot_plays_and_ctrl_c_restores_the_terminal():
    with in_tmux(80, 24) as tmux:
        tmux.play("--terminal", "--bot", "expert")
        tmux.see("You.*Expert")
        tmux.see(r"PPS.*PPS +[1-9]")
        tmux.keys("C-c")
        tmux.see("status=0")
        assert tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}") == "0 1 1\n"
    assert len(Records(print).recent(None, 5)) == 1


def test_a_kitty_terminal_reports_held_keys_and_gets_its_keyboard_back():
    with on_a_pty("--terminal", "--seed", "1", kitty=True) as terminal:
        terminal.see(GHOST)
        assert terminal.kitty_flags == [0, 15]
        terminal.send("\x1b[D")
        terminal.see("│░░")
        terminal.send("\x1b[1;1:3D\x1b[32u\x1b[32;1:2u\x1b[32;1:2u\x1b[32;1:3u\x1b[O")
        terminal.see("Paused")
        terminal.send("\x1b[99;5u")
        assert (terminal.exit_code(), terminal.restored) == (0, True)
    assert kept().pieces == 1


def test_sigterm_keeps_the_record_and_no_heavy_library_was_loaded():
    script = "import sys, game.cli; game.cli.main(); print('loaded', {'numba', 'arcade', 'pyglet'} & {*sys.modules})"
    with on_a_pty("--terminal", "--seed", "1", program=("-c", script), NO_COLOR="1") as terminal:
        scoring(terminal)
        terminal.process.send_signal(signal.SIGTERM)
        assert (terminal.exit_code(), terminal.restored) == (0, True)
        assert "loaded set()" in terminal.left_behind
        assert b"\x1b[38;" not in terminal.output
    assert kept().score > 0


def test_a_closed_terminal_keeps_the_record():
    with on_a_pty("--terminal", "--seed", "1") as terminal:
        terminal.send(b"\xff\xfe")
        scoring(terminal)
        assert b"\x1b[38;5;" in terminal.output
        terminal.hang_up()
        assert terminal.process.wait(30) == 0
    assert kept().score > 0


def test_a_crash_restores_the_terminal_before_it_is_reported():
    script = "import game.cli, game.terminal.app as app; app.App.key = lambda *_: 1 / 0; game.cli.main()"
    with on_a_pty("--terminal", program=("-c", script), kitty=True) as terminal:
        wait_for(lambda: "Play" in terminal.text and terminal.kitty_flags[-1])
        terminal.send("x")
        assert (terminal.exit_code(), terminal.restored) == (1, True)
        assert "ZeroDivisionError" in terminal.left_behind


def test_a_notice_is_shown_in_its_place_and_stays_readable_after_exit(home):
    (home / "records.sqlite3").mkdir()
    with on_a_pty("--terminal", LANG="C") as terminal:
        terminal.see(r"\| +The records")
        drawn = len(terminal.output)
        terminal.send("\x1b[B")
        terminal.see("> Mode")
        assert b"Learn" not in terminal.output[drawn:], "only changed lines are drawn again"
        terminal.send("q")
        assert terminal.exit_code() == 0
        assert "The records" in terminal.left_behind
        assert terminal.output.isascii()


@pytest.mark.skipif("not sys.platform.startswith('linux')")
def test_with_no_display_it_says_so_and_plays_here(write):
    write("home/settings.toml", "")
    with on_a_pty() as terminal:
        terminal.see("(?s)Start level.*No display")
        terminal.send("q")
        assert (terminal.exit_code(), terminal.restored) == (0, True)


def test_a_terminal_of_sixteen_colours_gets_their_codes(write):
    write("home/settings.toml", "")
    with on_a_pty("--terminal", TERM="xterm-16color") as terminal:
        terminal.see("Start level")
        assert all(code in terminal.output for code in (b"\x1b[31m", b"\x1b[96m"))
        assert b"\x1b[38;" not in terminal.output


def test_a_dumb_terminal_is_one_line():
    with on_a_pty("--terminal", TERM="dumb") as terminal:
        assert terminal.exit_code() == 1
        (line,) = terminal.output.decode().splitlines()
        assert "TERM=dumb" in line


def test_no_terminal_is_one_line(cli):
    code, out, err = cli("--terminal")
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert "needs a terminal" in err
