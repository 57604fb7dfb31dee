import contextlib

import pytest

from tests.support.server import Program, Served


@pytest.fixture
def serve():
    """Starts a server on a thread, with these limits."""
    with contextlib.ExitStack() as stack:
        yield lambda **limits: stack.enter_context(contextlib.closing(Served(**limits)))


@pytest.fixture
def door(serve):
    return serve()


@pytest.fixture
def program():
    """Starts `serve` with these flags."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(contextlib.closing(Program(*flags, **options)))
