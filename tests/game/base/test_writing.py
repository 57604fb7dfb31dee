import os
import stat
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.base.files import write_atomically
from tests.support import ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def umask():
    before = os.umask(0o027)
    yield
    os.umask(before)


@posix
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(umask, tmp_path, write):
    write("old", "").chmod(0o604)
    for name, mode in (("new", 0o640), ("old", 0o604)):
        write_atomically(tmp_path / name, b"text")
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == mode


@posix
def test_a_gif_follows_the_umask(umask, cli, tmp_path):
    cli("replay", ROOT / "tests/fixtures/replays/modern-sprint.swr", "--gif", tmp_path / "a.gif", "--to", 1)
    assert stat.S_IMODE((tmp_path / "a.gif").stat().st_mode) == 0o640


def hold_open(monkeypatch, tries):
    """As Windows refuses while a scanner has the file."""
    replace, left = Path.replace, iter(range(tries))

    def refuse(source, target):
        if next(left, None) is None:
            return replace(source, target)
        error = PermissionError(13, "The file is in use")
        error.winerror = 32
        raise error

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(time, "sleep", lambda _: None)


def test_a_file_that_is_held_for_a_moment_is_written(write, monkeypatch):
    path = write("folder/file", "old")
    hold_open(monkeypatch, 3)
    write_atomically(path, b"new")
    assert path.read_text() == "new"


def test_a_file_that_stays_held_is_left_whole_and_alone(write, monkeypatch):
    path = write("folder/file", "old")
    hold_open(monkeypatch, 1000)
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_folder_that_cannot_be_written_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def denied(*_, **__):
        tries.append(1)
        raise PermissionError(13, "Access is denied")

    # On Windows, tempfile takes that error for a name that is in use.
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt", "open": denied}))
    monkeypatch.setattr(tempfile, "TMP_MAX", 50)
    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(PermissionError):
        write_atomically(tmp_path / "file", b"")
    assert len(tries) == 1
