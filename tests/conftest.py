import contextlib
import errno
import os
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from game.bots.compiler import prepare_for_command

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_sessionstart(session):
    """The workers start later, and find it in the cache."""
    prepare_for_command()
    # A shell's background job ignores Ctrl+C, and so would the programs that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # For what runs outside any one test, such as listing the rulesets: it must not use a developer's own folder.
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    session.config.add_cleanup(folder.cleanup)
    os.environ["STACKWRIGHT_HOME"] = folder.name


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder for every test."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("STACKWRIGHT_HOME", str(folder))
    monkeypatch.setenv("STACKWRIGHT_NETWORK", "127.0.0.1")  # no test may reach a real network, even by mDNS
    return folder


@pytest.fixture(autouse=True)
def fair_threads(monkeypatch):
    """On a busy machine, a thread of the lowest priority would not finish while a test waits for it."""
    monkeypatch.setattr(os, "setpriority", lambda *_: None, raising=False)


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder and returns its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def matches(write):
    """The paths of `two_matches`, in a folder of their own."""
    from tests.support.tetrio import two_matches

    return [write(f"matches/{name}", text) for name, text in two_matches().items()]


@pytest.fixture
def full_disk(monkeypatch):
    """Within it, no file can be written to its end."""

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextlib.contextmanager
    def filled():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return filled


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and returns its exit code, stdout and stderr."""
    from game.cli import main

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run
