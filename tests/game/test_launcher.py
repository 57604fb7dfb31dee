import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from PIL import Image

from assets.icon.make_icons import SIDES, render
from game.base.folders import ASSETS
from game.cli.desktop_entry import entry_text
from tests.support import ROOT
from tests.support.desktop import require, wait_for

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="menu entries are for Linux")
FILES = [
    "applications/stackwright.desktop",
    "icons/hicolor/256x256/apps/stackwright.png",
    "icons/hicolor/scalable/apps/stackwright.svg",
]


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "my share"))
    return tmp_path / "my share"


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def validate_and_launch(entry):
    require(shutil.which("desktop-file-validate"), "desktop-file-utils")
    require(shutil.which("gio"), "libglib2.0-bin")
    verdict = subprocess.run(["desktop-file-validate", entry], capture_output=True, text=True)
    assert (verdict.returncode, verdict.stdout, verdict.stderr) == (0, "", "")
    subprocess.run(["gio", "launch", entry], cwd="/", check=True, timeout=30)


@linux_only
def test_install_and_remove_can_be_repeated_and_spare_other_files(cli, share, write):
    write("my share/applications/other.desktop", "")
    assert cli("launcher", "install")[1].count("Wrote") == 3
    assert cli("launcher", "install")[1].count("Already up to date") == 3
    assert files_in(share) == ["applications/other.desktop", *FILES]
    assert cli("launcher", "remove")[1].count("Removed") == 3
    assert cli("launcher", "remove") == (0, f"Nothing to remove: Stackwright has no launcher in {share}\n", "")
    assert files_in(share) == ["applications/other.desktop"]


@linux_only
@pytest.mark.parametrize("value", ["", "relative"])
def test_an_unusable_data_home_means_the_default(cli, tmp_path, monkeypatch, value):
    monkeypatch.setenv("XDG_DATA_HOME", value)
    cli("launcher", "install")
    assert files_in(tmp_path / "user/.local/share") == FILES


@linux_only
def test_a_folder_that_cannot_be_written_is_named(cli, share):
    share.write_text("a file")
    assert cli("launcher", "install") == (1, "", f"{share / FILES[2]}: cannot be written: Not a directory.\n")


@linux_only
@pytest.mark.parametrize("program", ["/bell\a/python", "/latin\udce9/python"])
def test_a_path_that_no_entry_can_hold_is_refused(cli, share, monkeypatch, program):
    monkeypatch.setattr(sys, "executable", program)
    code, _, err = cli("launcher", "install")
    assert (code, share.exists()) == (1, False)
    assert "a menu entry cannot hold" in err


@pytest.mark.parametrize(("platform", "name"), [("win32", "Windows"), ("darwin", "macOS")])
def test_other_systems_are_told_what_to_do(cli, share, monkeypatch, platform, name):
    cli("launcher", "--help")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        code, _, err = cli("launcher", "install")
    assert (code, share.exists()) == (1, False)
    assert f"On {name}," in err


@linux_only
@pytest.mark.parametrize(
    "name",
    ["plain", "two words", 'it\'s "so"', "100% %f", "$HOME `id`", "back\\slash\\s", "a=b", "é;#&(*)~", "a\tb\nc"],
)
def test_an_entry_starts_its_program_from_any_path(write, tmp_path, name):
    program = write(f"{name}/game", '#!/bin/sh\nprintf %s "$1" > part && mv part started\n')
    program.chmod(0o755)
    validate_and_launch(write("test.desktop", entry_text([str(program), name], program.parent)))
    wait_for((program.parent / "started").exists, 10)
    assert (program.parent / "started").read_text("utf-8") == name


@linux_only
def test_the_entry_starts_the_checkout_and_the_venv_that_wrote_it(share, tmp_path):
    checkout, environment = tmp_path / "my checkout", tmp_path / "my venv"
    for folder in ("game", "systems", "components", "assets/icon"):
        shutil.copytree(ROOT / folder, checkout / folder)
    venv.create(environment, symlinks=True)
    next(environment.glob("lib/*/site-packages")).joinpath("libraries.pth").write_text(sysconfig.get_path("purelib"))
    (checkout / "game/cli/play.py").write_text(
        "import pathlib, sys\n"
        "def add_arguments(parser): pass\n"
        "def run(options): pathlib.Path(sys.prefix, 'started').touch(); return 0\n"
    )
    subprocess.run([environment / "bin/python", "-m", "game", "launcher", "install"], cwd=checkout, check=True)
    validate_and_launch(share / FILES[0])
    assert wait_for((environment / "started").exists, 30)


def test_the_icons_are_made_from_the_svg():
    with Image.open(ASSETS / "icon/stackwright.png") as png, Image.open(ASSETS / "icon/stackwright.ico") as ico:
        assert ico.info["sizes"] == {(side, side) for side in SIDES}
        differences = [abs(old - new) for old, new in zip(png.tobytes(), render(256).tobytes(), strict=True)]
    assert sum(differences) / len(differences) < 0.5, "run: python assets/icon/make_icons.py"
