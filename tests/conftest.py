import os

import pytest
from hypothesis import settings

from hosted import Nursery, Process

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QUACKS_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def nursery():
    if not hasattr(os, "fork"):
        pytest.skip("these servers are forked")
    nursery = Nursery()
    yield nursery
    nursery.close()


@pytest.fixture
def start(nursery, home):
    """Starts `quacks-mcp ARGUMENTS`, after running the Python in `first` in its process."""
    started = []

    def start(*arguments, home=home, first=""):
        for ended in [process for process in started[:-20] if process.status is not None]:
            started.remove(ended)  # some tests start hundreds
            ended.close()
        started.append(Process(nursery, arguments, home, first))
        return started[-1]

    yield start
    for process in started:
        process.close()


@pytest.fixture
def serve(start):
    """The same for an HTTP server, on a free port of loopback."""
    return lambda *arguments, **options: start("serve", "--http", "--port", "0", *arguments, **options)
