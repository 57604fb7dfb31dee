import os
import subprocess
import sys
import tomllib

import pytest

from game import cli
from game.base import processes
from game.desktop import failure, windowed
from tests.support import ROOT
from tests.support.desktop import require_desktop, virtual_screen, wait_for, xdotool


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(failure, "show_error", shown.append)
    return shown


def run_without_console(*arguments):
    """The gui-script, with its streams as pythonw leaves them."""
    script = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["gui-scripts"]["stackwright-gui"]
    module, function = script.split(":")
    code = f"import sys; sys.stdin = sys.stdout = sys.stderr = None; import {module} as m; sys.exit(m.{function}())"
    return subprocess.Popen([sys.executable, "-c", code, *arguments], cwd=ROOT)


@pytest.mark.parametrize("words", ["--help", "list", "scores --csv", "tbp", "simulate --games 2 --jobs 2 --pieces 3"])
def test_commands_work_without_streams(words):
    assert run_without_console(*words.split()).wait(120) == 0


def test_the_window_opens_without_streams_and_has_the_class_that_the_menu_entry_names(monkeypatch, home):
    require_desktop()
    with virtual_screen() as display:
        monkeypatch.setenv("DISPLAY", display)
        game = run_without_console("--mute")
        try:
            window = wait_for(lambda: xdotool("search --onlyvisible --class ^Stackwright$"))
            wait_for(lambda: xdotool(f"windowfocus {window} key q") or game.poll() is not None)
        finally:
            game.kill()
    assert (game.wait(), (home / "last-error.txt").exists()) == (0, False)


@pytest.mark.parametrize(("words", "cause"), [("--rules candi", 'Did you mean "candy"?'), ("--nope", "--nope")])
def test_an_error_is_shown_in_a_box_and_kept_in_a_file(boxes, home, monkeypatch, words, cause):
    monkeypatch.setattr(sys, "stderr", None)
    assert windowed.main(words.split()) == 1
    (text,) = boxes
    assert cause in text
    assert text.endswith(str(home / "last-error.txt"))
    assert cause in (home / "last-error.txt").read_text("utf-8")


def test_a_crash_is_shown_even_if_no_file_can_be_written(boxes, write, monkeypatch, capsys):
    monkeypatch.setenv("STACKWRIGHT_HOME", str(write("file", "")))
    monkeypatch.setattr(cli, "main", lambda arguments: 1 // 0)
    assert windowed.main([]) == 1
    assert boxes[0].splitlines()[-1].startswith("ZeroDivisionError")
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_success_shows_no_box(boxes):
    assert (windowed.main(["--version"]), boxes) == (0, [])


@pytest.mark.skipif(sys.platform != "linux", reason="the programs are those of Linux desktops")
def test_the_box_is_shown_by_the_first_program_that_is_installed(write, tmp_path, monkeypatch):
    for name in ("kdialog", "xmessage"):
        write(f"bin/{name}", '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.said"\n').chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    failure.show_error("--level: no")
    said = {path.stem: path.read_text() for path in tmp_path.glob("bin/*.said")}
    assert said == {"kdialog": "--title=Stackwright\n--error=--level: no\n"}


@pytest.mark.parametrize("original", [None, "/theirs"])
def test_outside_programs_do_not_load_the_builds_libraries(monkeypatch, original):
    monkeypatch.setattr(processes, "FROZEN", True)
    theirs = {"LD_LIBRARY_PATH_ORIG": original} if original else {}
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/ours", **theirs})
        environment = processes.outside_environment()
    assert environment.get("LD_LIBRARY_PATH") == original


@pytest.mark.skipif(sys.platform != "linux", reason="the programs are those of Linux desktops")
def test_the_module_that_a_checkouts_menu_entry_runs_shows_the_box(write, tmp_path):
    write("bin/zenity", '#!/bin/sh\necho "$@" > "$0.said"\n').chmod(0o755)
    command, environment = [sys.executable, "-m", "game.desktop.windowed", "--nope"], {"PATH": str(tmp_path / "bin")}
    subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True)
    assert "--nope" in (tmp_path / "bin/zenity.said").read_text()
